#include "tools/explore/explore.hpp"

#include "base/text.hpp"
#include "base/unicode.hpp"
#include "tools/explore/search.hpp"

#include <algorithm>

namespace troupe::tools::explore {

namespace {

/// How much of the work the broad search has to itself, before a steered one takes turns with it.
constexpr std::size_t workBeforeSteering = 50'000;
/// When wide gaps between counts may have hidden something, the search starts again with more slack.
constexpr double slacks[] = {2, 8, 32, 128};
/// A steered search proves nothing, so it takes no gap as wide.
constexpr double endlessSlack = 1e15;

/// The limit that has been reached, if any.
std::optional<Gap> limitOf(const Expedition& expedition, const Options& options, const Search& broad,
                           const Search& steered) {
    if (expedition.discoveries.wanted) return Gap::Found;
    if (std::chrono::steady_clock::now() > expedition.deadline) return Gap::Time;
    if (broad.bytes() + steered.bytes() > options.bytes) return Gap::Memory;
    if (broad.states() + steered.states() > options.states) return Gap::States;
    return std::nullopt;
}

std::optional<Gap> runSearches(Expedition& expedition, const Options& options, Search& broad, Search& steered,
                               bool mayRetry) {
    // A life goes on for ever with no input, so the broad search would never come to the paths that have one.
    const bool anyoneLives = !life::readPlans(expedition.analysis.program).residents.empty();
    const std::size_t headStart = anyoneLives ? 0 : workBeforeSteering;
    bool steers = true;
    for (;;) {
        if (steers && steered.work() + headStart < broad.work())
            steers = steered.expandBatch();
        else if (!broad.expandBatch() || (mayRetry && broad.gaps().contains(Gap::Counts)))
            return std::nullopt;
        if (const std::optional<Gap> limit = limitOf(expedition, options, broad, steered)) return limit;
    }
}

bool hasUncalledScene(const Analysis& analysis) {
    const Program& program = analysis.program;
    std::set<std::uint32_t> called = analysis.flow.held;
    for (const auto& [address, effect] : analysis.flow.effects) {
        const script::FunctionId caller = program.functionAt(address);
        for (const std::uint32_t callee : effect.calls)
            if (callee != caller.index && !program[caller].name.starts_with('$')) called.insert(callee);
    }
    for (std::uint32_t i = 0; i < program.functions.size(); ++i)
        if (program.functions[i].visits && !called.contains(i)) return true;
    return false;
}

std::vector<std::string> assumptionsOf(const Analysis& analysis, const world::World& start) {
    const Program& program = analysis.program;
    const auto any = [](const auto& all, auto test) { return std::any_of(all.begin(), all.end(), test); };
    const std::string gender = toLower(start.settings().playerGender);
    const auto forOthers = [&](const std::string& tag) {
        return tag.starts_with("only:") && toLower(tag) != "only:" + gender;
    };
    const script::Runtime& runtime = start.systems().runtime;
    bool overridden = !runtime.assignedFields.empty() || program.functionAt(runtime.fibers[0].next) != program.main;
    for (std::size_t i = 0; i < program.globals.size(); ++i)
        overridden =
            overridden || runtime.globals[i].bits() !=
                              (program.globals[i].preset ? program.globals[i].initial : Value::undefined()).bits();
    std::vector<std::string> made;
    if (overridden) made.emplace_back("the story starts as --start and --set say");
    if (any(program.texts, [&](const script::Text& text) { return any(text.tags, forOthers); }))
        made.push_back(cat("the player's gender is ", gender));
    if (any(program.globals, [](const script::Global& global) { return global.persistent; }))
        made.emplace_back("this is a first playthrough, with nothing kept in persistent globals");
    if (any(program.functions, [](const auto& each) { return each.event == "load" || each.event == "lost"; }))
        made.emplace_back("no save is loaded");
    // A Yarn game starts nodes by name, which no script shows.
    const bool imported = any(program.sources.entries(), [](const auto& entry) { return !entry.file.origins.empty(); });
    if (imported && hasUncalledScene(analysis))
        made.emplace_back("the game starts no other node itself; explore each of those with --start");
    if (analysis.flow.usesHostResults) made.emplace_back("the game's own commands give null");
    if (analysis.everReads(Facet::Clock)) made.emplace_back("the player skips no line");
    return made;
}

/// An overlay's texts are worded only when they are drawn, so a search never sees them.
std::vector<bool> countedTexts(const Program& program, const std::vector<bool>& seen) {
    const bool draws = std::any_of(program.chains.begin(), program.chains.end(),
                                   [](const script::Chain& chain) { return chain.links[0].first == "overlay"; });
    std::vector<bool> counted = seen;
    for (std::size_t i = 0; i < counted.size(); ++i)
        if (!draws || program.texts[i].role != script::Text::Role::Kept) counted[i] = true;
    return counted;
}

void addTimes(const Search& search, Report& report) {
    if (const auto time = shortestTime(search.graph()))
        report.shortest = std::min(*time, report.shortest.value_or(*time));
    if (const auto time = longestTime(search.graph())) report.longest = std::max(*time, report.longest.value_or(*time));
}

} // namespace

Report explore(const world::World& start, const Options& options) {
    Expedition expedition(start, options);
    Search steered(expedition, Search::Order::Steered, endlessSlack);
    Report report;
    for (const double slack : slacks) {
        const bool mayRetry = slack != slacks[std::size(slacks) - 1];
        Search broad(expedition, Search::Order::Broad, slack);
        const std::optional<Gap> limit = runSearches(expedition, options, broad, steered, mayRetry);
        broad.findTraps();
        if (!limit && mayRetry && broad.gaps().contains(Gap::Counts)) continue;

        report.gaps = broad.gaps();
        report.states = broad.states();
        addTimes(broad, report);
        if (!limit) break;
        steered.findTraps();
        report.gaps.insert(steered.gaps().begin(), steered.gaps().end());
        report.gaps.insert(*limit);
        report.states += steered.states() - 1;
        addTimes(steered, report);
        break;
    }
    expedition.discoveries.fill(report);
    report.counted = countedTexts(expedition.analysis.program, report.reached);
    report.assumptions = assumptionsOf(expedition.analysis, start);
    return report;
}

} // namespace troupe::tools::explore
