#include "screenplay/sections.hpp"

#include "base/text.hpp"
#include "script/archive.hpp"

#include <algorithm>

namespace troupe::screenplay {

using script::Call;
using script::FiberId;
using script::Outcome;
using script::Value;

namespace {

enum SectionArgument : std::uint8_t {
    TableIndex,
    FixedLength,
    TailLength,
    Needed,
    EntryTimes,
    EntryFibers,
    LastSpeaker
};

FiberId fiberOfHandle(Value handle) {
    return handle.isHandle() ? handle.as<script::Handle>()->fiber : FiberId{};
}

Data sectionName(const std::string& name) {
    return name.empty() ? Data() : Data(name);
}

} // namespace

void Sections::addVocabulary(script::Vocabulary& vocabulary) {
    using namespace script;
    const auto add = [&](std::string_view name, const std::vector<Parameter>& parameters, auto run) {
        vocabulary.add("", Command{.name = std::string(name), .parameters = parameters, .run = run, .traced = false});
    };
    add(cueCommand, {{"speaker"}}, bound<&Sections::cue>);
    add(sectionCommand, {{"index", types::number}, {"lasts"}, {"tail"}, {"needs"}, {"times"}, {"fibers"}, {"speaker"}},
        bound<&Sections::play>);
    add(cancelSectionCommand, {{"name", types::string}, {"scene", types::string}}, bound<&Sections::cancel>);
    vocabulary.add("character",
                   Field{"alive", types::boolean, "A section that needs it is cancelled when this is false.", true,
                         true, bound<&Sections::lifeChanged>});
}

Sections::Entry* Sections::entryOf(FiberId fiber, Playing*& section) {
    for (Playing& each : playing_) {
        section = &each;
        for (Entry& entry : each.entries)
            if (entry.fiber == fiber) return &entry;
    }
    return nullptr;
}

Outcome Sections::cue(Call& call) {
    script::Fiber& fiber = runtime_.fibers[call.fiber.index];
    if (!call[0].isNull()) fiber.speaker = call[0];
    // After an edit, the fiber of an entry that has begun may come by here again.
    Playing* section = nullptr;
    const Entry* entry = fiber.watcher == id ? entryOf(call.fiber, section) : nullptr;
    fiber.watcher = id;
    return entry && entry->state == Entry::State::Playing ? Outcome::done() : Outcome::waiting();
}

std::string Sections::problemWith(const Call& call) const {
    const script::Program& program = runtime_.program;
    const script::Section& table = program.sections[static_cast<std::size_t>(call[TableIndex].asNumber())];
    const auto wrongTime = [&](std::string_view word, Value time, bool mayBeNegative = false) {
        if (program.accepts(script::types::number, time) && (mayBeNegative || time.asNumber() >= 0))
            return std::string();
        return cat("'", word, "' needs a number of seconds", mayBeNegative ? "" : " from 0 up", ", not ",
                   time.isNumber() ? cat(time.asNumber()) : runtime_.described(time));
    };
    const std::span<const Value> times = call[EntryTimes].asItems();
    if (times.size() != table.entries.size() || call[EntryFibers].asItems().size() != times.size())
        return "this section was edited as it was starting";
    std::string problem = table.fixed ? wrongTime("lasts", call[FixedLength]) : "";
    if (problem.empty()) problem = wrongTime("tail", call[TailLength]);
    for (std::size_t i = 0; i < times.size() && problem.empty(); ++i)
        problem = wrongTime(table.entries[i].follows ? "then" : "at", times[i], table.entries[i].follows);
    for (const Value actor : call[Needed].asItems())
        if (!program.isA(actor.asThing(), "character"))
            return cat("a section can need only characters, not ", runtime_.described(actor));
    return problem;
}

bool Sections::canGoOn(const Playing& section) const {
    return std::all_of(section.needs.begin(), section.needs.end(),
                       [&](script::ThingId actor) { return runtime_.field(actor, "alive").isTrue(); });
}

void Sections::announce(const Playing& section, std::optional<Millis> duration) {
    runtime_.emit("section", Data::Record{{"name", sectionName(section.name)},
                                          {"duration", duration ? Data(duration->count()) : Data()}});
}

Outcome Sections::play(Call& call) {
    const std::span<const Value> handles = call[EntryFibers].asItems();
    if (std::string problem = problemWith(call); !problem.empty()) {
        for (const Value handle : handles) runtime_.stop(fiberOfHandle(handle));
        return Outcome::failed(std::move(problem));
    }
    const script::Section& table = runtime_.program.sections[static_cast<std::size_t>(call[TableIndex].asNumber())];
    Playing section{table.name, table.scene, call.waiter, {}, runtime_.now()};
    if (table.fixed) section.length = fromSeconds(call[FixedLength].asNumber());
    section.tail = fromSeconds(call[TailLength].asNumber());
    for (const Value actor : call[Needed].asItems()) section.needs.push_back(actor.asThing());
    std::vector<Millis> offsets;
    for (const Value time : call[EntryTimes].asItems()) offsets.push_back(offsetFromSeconds(time.asNumber()));

    const Timetable forecast = timetableOf(runtime_, table, offsets, timer_);
    for (std::size_t i = 0; i < handles.size(); ++i) {
        const FiberId fiber = fiberOfHandle(handles[i]);
        const bool alive = runtime_.isAlive(fiber);
        const Forecast& when = forecast.entries[i];
        section.entries.push_back({alive ? Entry::State::Waiting : Entry::State::Over, fiber, table.entries[i].follows,
                                   offsets[i], table.entries[i].openEnded ? endOfTime : when.end - when.start});
        if (alive) runtime_.fibers[fiber.index].tied().leader = call.fiber;
    }
    if (!call[LastSpeaker].isNull()) runtime_.fibers[call.fiber.index].speaker = call[LastSpeaker];
    announce(section, table.fixed      ? std::optional(section.length)
                      : forecast.known ? std::optional(forecast.latestEnd + section.tail)
                                       : std::nullopt);
    playing_.push_back(std::move(section));
    if (!canGoOn(playing_.back())) end(playing_.size() - 1, true);
    setAlarm();
    return Outcome::waiting();
}

void Sections::end(std::size_t index, bool cancelled) {
    const Playing section = std::move(playing_[index]);
    playing_.erase(playing_.begin() + static_cast<std::ptrdiff_t>(index));
    for (const Entry& entry : section.entries) runtime_.stop(entry.fiber);
    runtime_.emit("sectionEnd", Data::Record{{"name", sectionName(section.name)},
                                             {"cancelled", cancelled},
                                             {"duration", (runtime_.now() - section.started).count()}});
    runtime_.finish(section.waiter, Value::boolean(!cancelled));
}

// Ending one section ends those inside it, so the search starts again each time.
void Sections::cancelEach(const std::function<bool(const Playing&)>& chosen) {
    for (;;) {
        const auto found = std::find_if(playing_.begin(), playing_.end(), chosen);
        if (found == playing_.end()) return setAlarm();
        end(static_cast<std::size_t>(found - playing_.begin()), true);
    }
}

Outcome Sections::cancel(Call& call) {
    const auto named = [&](const auto& section) { return section.name == call[0].asText(); };
    const auto near = [&](const auto& section) { return named(section) && section.scene == call[1].asText(); };
    const std::vector<script::Section>& all = runtime_.program.sections;
    const bool sceneHasOne = std::any_of(all.begin(), all.end(), near);
    cancelEach([&](const Playing& section) { return sceneHasOne ? near(section) : named(section); });
    return Outcome::done();
}

void Sections::lifeChanged(script::ThingId) {
    cancelEach([&](const Playing& section) { return !canGoOn(section); });
}

void Sections::abandoned(script::Waiter waiter) {
    cancelEach([&](const Playing& section) { return section.waiter == waiter; });
}

void Sections::fiberEnded(FiberId fiber, const script::Ending&) {
    Playing* section = nullptr;
    Entry* entry = entryOf(fiber, section);
    if (!entry) return;
    *entry = {Entry::State::Over, {}, false, {}, {}, runtime_.now() - section->started};
    setAlarm();
}

Sections::Turn Sections::nextTurn(const Playing& section) {
    Turn next;
    Millis latestEnd{0};
    const Entry first{Entry::State::Over};
    for (std::size_t i = 0; i < section.entries.size(); ++i) {
        const Entry& entry = section.entries[i];
        const Entry& above = i == 0 ? first : section.entries[i - 1];
        latestEnd = std::max(latestEnd, entry.state == Entry::State::Over ? entry.time : endOfTime);
        if (entry.state != Entry::State::Waiting) continue;
        Millis at = endOfTime;
        if (!entry.follows)
            at = entry.offset;
        else if (above.state == Entry::State::Over)
            at = above.time + std::max(entry.offset, Millis{0});
        else if (above.state == Entry::State::Playing && entry.offset < Millis{0} && above.expected < endOfTime)
            at = above.time + std::max(above.expected + entry.offset, Millis{0});
        if (at < next.at) next = {at, i};
    }
    const Millis ends = section.length < endOfTime ? section.length : latestEnd + section.tail;
    if (ends < next.at) next = {ends};
    next.at = std::min(section.started + next.at, endOfTime);
    return next;
}

void Sections::setAlarm() {
    runtime_.cancel(alarmAt_, {id});
    alarmAt_ = endOfTime;
    for (const Playing& section : playing_) {
        alarmAt_ = std::min(alarmAt_, std::max(nextTurn(section).at, runtime_.now()));
        runtime_.extraWork += std::ssize(section.entries);
    }
    if (alarmAt_ < endOfTime) runtime_.schedule(alarmAt_, {id});
}

// It takes one turn at a time, and only when all else that is due has been done. So a line that ends now is over before
// the next starts or `lasts` cuts it, and entries that start together run in the order written.
void Sections::ring(const script::Alarm&) {
    const bool settled = runtime_.nextDue() > runtime_.now();
    for (std::size_t i = 0; settled && i < playing_.size(); ++i) {
        Playing& section = playing_[i];
        const Turn turn = nextTurn(section);
        if (turn.at > runtime_.now()) continue;
        if (turn.entry >= section.entries.size()) {
            end(i, false);
            break;
        }
        Entry& entry = section.entries[turn.entry];
        entry.state = Entry::State::Playing;
        entry.time = runtime_.now() - section.started;
        if (const script::Fiber& fiber = runtime_.fibers[entry.fiber.index]; fiber.waitsFor == id)
            runtime_.finish({entry.fiber.index, fiber.ticket});
        break;
    }
    setAlarm();
}

void Sections::describe(script::Archive& archive) {
    archive.list("playing", playing_, [&](Playing& section) {
        archive.field("name", section.name);
        archive.field("scene", section.scene);
        archive.field("waiter", section.waiter);
        archive.list("needs", section.needs);
        archive.instant("started", section.started);
        archive.field("length", section.length);
        archive.field("tail", section.tail);
        archive.list("entries", section.entries, [&](Entry& entry) {
            archive.choice("state", entry.state, {"waiting", "playing", "over"});
            archive.field("fiber", entry.fiber);
            archive.field("follows", entry.follows);
            archive.field("offset", entry.offset);
            archive.field("expected", entry.expected);
            archive.field("time", entry.time);
        });
    });
    bool alarmed = alarmAt_ < endOfTime;
    archive.field("alarmed", alarmed);
    if (alarmed)
        archive.instant("alarm", alarmAt_);
    else
        alarmAt_ = endOfTime;
}

// An edit may have taken away an actor, an entry or the whole section.
void Sections::restored() {
    bool mended = false;
    for (Playing& section : playing_) {
        std::erase_if(section.needs, [&](script::ThingId actor) { return !runtime_.program.isA(actor, "character"); });
        for (Entry& entry : section.entries) {
            if (entry.state == Entry::State::Over || runtime_.isAlive(entry.fiber)) continue;
            entry = {Entry::State::Over, {}, false, {}, {}, runtime_.now() - section.started};
            mended = true;
        }
    }
    const auto isOrphan = [&](const Playing& section) { return !runtime_.isWaiting(section.waiter); };
    if (mended || std::any_of(playing_.begin(), playing_.end(), isOrphan)) cancelEach(isOrphan);
}

} // namespace troupe::screenplay
