#include "tools/explore/rivalries.hpp"

#include <algorithm>
#include <cmath>

namespace troupe::tools::explore {

namespace {

constexpr double mostVariants = 256;

/// A wide gap that a move has narrowed.
struct Narrowing {
    /// The counts above it.
    std::span<const std::pair<double, Variable>> above;
    /// What takes it down to the narrowest wide gap, and how many widths from there on lead to different states.
    double toNarrowest = 0;
    double widths = 0;
};

void visitWidths(std::span<const Narrowing> gaps, std::span<Value> globals, const std::function<void()>& visit) {
    if (gaps.empty()) return visit();
    const auto shift = [&](double by) {
        for (const auto& [count, global] : gaps[0].above)
            globals[global] = Value::number(globals[global].asNumber() + by);
    };
    for (int width = 0; width < gaps[0].widths; ++width) {
        shift(gaps[0].toNarrowest + width);
        visitWidths(gaps.subspan(1), globals, visit);
        shift(-gaps[0].toNarrowest - width);
    }
}

} // namespace

Rivalries::Rivalries(const Flow& flow, double slack) : member_(flow.fixed.size()), slack_(slack) {
    for (Variable first = 0; first < member_.size(); ++first) {
        if (member_[first] || flow.uses[first].exact || flow.uses[first].rivals.empty()) continue;
        Rivalry found{{first}};
        member_[first] = true;
        for (std::size_t i = 0; i < found.members.size(); ++i) {
            const Use& use = flow.uses[found.members[i]];
            // A count above a wide gap is then above all its thresholds too.
            const double highest = use.thresholds.empty() ? 0 : *use.thresholds.rbegin() + (use.shifted ? 1 : 0);
            found.widestExact = std::max({found.widestExact, use.handicap, highest});
            for (const Variable rival : use.rivals) {
                if (!member_[rival]) found.members.push_back(rival);
                member_[rival] = true;
            }
        }
        found.widestExact = std::ceil(found.widestExact) + slack;
        rivalries_.push_back(std::move(found));
    }
}

std::vector<Rivalries::Standing> Rivalries::standings(std::span<const Value> globals, const VariableSet& live) const {
    std::vector<Standing> all;
    for (const Rivalry& rivalry : rivalries_) {
        Standing standing{{}, rivalry.widestExact};
        for (const Variable member : rivalry.members) {
            if (!live.has(member)) continue;
            const double count = globals[member].asNumber();
            standing.plain = standing.plain && count >= 0 && count < 0x1p50 && count == std::floor(count);
            standing.counts.emplace_back(count, member);
        }
        if (standing.plain) std::sort(standing.counts.begin(), standing.counts.end());
        if (!standing.counts.empty()) all.push_back(std::move(standing));
    }
    return all;
}

bool Rivalries::forEachVariant(std::span<const Standing> before, std::span<Value> globals,
                               const std::function<void()>& visit) const {
    std::vector<Narrowing> narrowed;
    double variants = 1;
    for (const Standing& standing : before) {
        const auto& counts = standing.counts;
        const auto gainOf = [&](std::size_t i) { return globals[counts[i].second].asNumber() - counts[i].first; };
        for (std::size_t gap = 1; gap < counts.size(); ++gap) {
            if (!standing.wideBelow(gap)) continue;
            double mostBelow = 0;
            double leastAbove = gainOf(gap);
            for (std::size_t i = 0; i < gap; ++i) mostBelow = std::max(mostBelow, gainOf(i));
            for (std::size_t i = gap; i < counts.size(); ++i) leastAbove = std::min(leastAbove, gainOf(i));
            if (mostBelow > slack_) return false;
            if (mostBelow <= leastAbove) continue;
            narrowed.push_back({std::span(counts).subspan(gap),
                                standing.widestExact + 1 - (counts[gap].first - counts[gap - 1].first),
                                mostBelow - leastAbove + 1});
            variants *= narrowed.back().widths;
        }
    }
    if (variants > mostVariants) return false;
    if (!narrowed.empty()) visitWidths(narrowed, globals, visit);
    return true;
}

} // namespace troupe::tools::explore
