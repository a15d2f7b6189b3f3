#include "tools/explore/origins.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace troupe::tools::explore {

namespace {

/// A set that grows past this is given up as unknown, which keeps the analysis quick.
constexpr std::size_t mostOrigins = 48;
constexpr std::uint32_t longestPeriod = 1000;

std::optional<std::int64_t> smallWhole(const Origin& origin) {
    const double x = origin.constant().asNumber();
    if (!(std::fabs(x) <= 1e9) || x != std::floor(x)) return std::nullopt;
    return static_cast<std::int64_t>(x);
}

bool addPeriod(Use& use, std::int64_t period) {
    const std::int64_t both = std::lcm(std::int64_t{use.period}, period);
    if (both <= longestPeriod) use.period = static_cast<std::uint32_t>(both);
    return both <= longestPeriod;
}

/// Makes whatever matters in `copy` matter in `source`, and says whether that changed anything.
bool inheritUse(Use& source, const Use& copy) {
    const auto summary = [&] {
        return std::tuple(source.exact, source.thresholds.size(), source.period, source.rises, source.falls,
                          source.shifted);
    };
    const auto before = summary();
    if (copy.exact || !copy.rivals.empty() || !copy.parts.empty() || !addPeriod(source, copy.period))
        source.exact = true;
    source.thresholds.insert(copy.thresholds.begin(), copy.thresholds.end());
    source.rises = source.rises || copy.rises;
    source.falls = source.falls || copy.falls;
    source.shifted = source.shifted || copy.shifted;
    return summary() != before;
}

} // namespace

Origins::Origins(const Program& program, Flow& flow) : program_(program), flow_(flow) {
    flow.uses.resize(program.globals.size() + 1);
    of({});
    of({Origin{}});
}

OriginSet Origins::of(std::vector<Origin> origins) {
    std::sort(origins.begin(), origins.end());
    origins.erase(std::unique(origins.begin(), origins.end()), origins.end());
    // Once a value may be anything, knowing what else it may be is of no use, and this way sets only ever grow.
    if (origins.size() > mostOrigins || (origins.size() > 1 && origins[0].kind == Origin::Kind::Unknown)) {
        const auto lost = [&](const Origin& each) { return origins.size() > mostOrigins || !each.isRead(); };
        std::vector<Origin> kept{Origin{}};
        for (const Origin& each : origins)
            if (lost(each))
                escape(each);
            else if (!flow_.uses[each.global].exact)
                kept.push_back(each);
        origins = std::move(kept);
    }
    const auto [entry, added] = ids_.emplace(origins, sets_.size());
    if (added) sets_.push_back(std::move(origins));
    return entry->second;
}

OriginSet Origins::join(OriginSet a, OriginSet b) {
    if (a == b || b == nothing) return a;
    if (a == nothing) return b;
    std::vector<Origin> both = sets_[a];
    both.insert(both.end(), sets_[b].begin(), sets_[b].end());
    return of(std::move(both));
}

OriginSet Origins::staled(OriginSet set) {
    if (set <= unknown || sets_[set].back().kind == Origin::Kind::Constant) return set;
    std::vector<Origin> origins = sets_[set];
    for (Origin& each : origins) each.stale = each.isRead() || each.kind == Origin::Kind::Difference;
    return of(std::move(origins));
}

Value Origins::onlyConstant(OriginSet set) const {
    return sets_[set].size() == 1 ? sets_[set][0].constant() : Value::undefined();
}

void Origins::escape(OriginSet set) {
    for (const Origin& each : sets_[set]) escape(each);
}

void Origins::escape(const Origin& origin) {
    if (origin.constant().isFunction() || origin.constant().isBuiltin()) escapedCallables.push_back(origin.constant());
    if (origin.isRead() || origin.kind == Origin::Kind::Difference) flow_.uses[origin.global].exact = true;
    if (origin.kind == Origin::Kind::Difference) flow_.uses[origin.other].exact = true;
}

std::optional<Origin> Origins::combined(Op op, const Origin& left, const Origin& right) {
    if (op == Op::Add && right.isRead() && !left.isRead()) return combined(op, right, left);
    if (!left.isRead()) return std::nullopt;
    Origin made = left;
    if (op == Op::Subtract && right.isRead() && !left.stale && !right.stale) {
        made.kind = Origin::Kind::Difference;
        made.other = right.global;
        made.offset -= right.offset;
        return made;
    }
    const std::optional<std::int64_t> amount = smallWhole(right);
    if (!amount) return std::nullopt;
    if (op == Op::Modulo && *amount > 0 && addPeriod(flow_.uses[left.global], *amount)) return Origin{};
    // Only one constant is followed, or a loop would add new ones for ever.
    if ((op != Op::Add && op != Op::Subtract) || left.offset != 0) return std::nullopt;
    made.offset = op == Op::Add ? *amount : -*amount;
    return made;
}

OriginSet Origins::arithmetic(Op op, OriginSet left, OriginSet right) {
    std::vector<Origin> results;
    for (const Origin& a : sets_[left]) {
        for (const Origin& b : sets_[right]) {
            const std::optional<Origin> made = combined(op, a, b);
            results.push_back(made.value_or(Origin{}));
            if (made) continue;
            escape(a);
            escape(b);
        }
    }
    return of(std::move(results));
}

void Origins::relate(Variable a, Variable b, double handicap) {
    for (const auto& [one, other] : {std::pair(a, b), std::pair(b, a)}) {
        flow_.uses[one].rivals.insert(other);
        flow_.uses[one].handicap = std::max(flow_.uses[one].handicap, std::fabs(handicap));
    }
}

void Origins::compare(const Origin& subject, const Origin& with) {
    if (!subject.isRead() && subject.kind != Origin::Kind::Difference) return;
    const auto offset = static_cast<double>(subject.offset);
    const double number = with.constant().asNumber();
    if (with.kind == Origin::Kind::Constant && !std::isfinite(number)) return;
    if (with.kind == Origin::Kind::Constant && subject.isRead()) {
        flow_.uses[subject.global].thresholds.insert(number - offset);
        if (subject.offset != 0) flow_.uses[subject.global].shifted = true;
    } else if (with.kind == Origin::Kind::Constant && !subject.stale) {
        relate(subject.global, subject.other, number - offset);
    } else if (subject.isRead() && with.isRead() && !subject.stale && !with.stale) {
        relate(subject.global, with.global, offset - static_cast<double>(with.offset));
    } else {
        escape(subject);
    }
}

void Origins::compare(OriginSet left, OriginSet right) {
    for (const Origin& a : sets_[left]) {
        for (const Origin& b : sets_[right]) {
            compare(a, b);
            compare(b, a);
        }
    }
}

void Origins::store(Variable global, OriginSet value) {
    Use& use = flow_.uses[global];
    for (const Origin& each : sets_[value]) {
        const bool steps = each.isRead() && each.global == global;
        if (!steps || each.stale) use.reset = true;
        if (steps) {
            use.rises = use.rises || each.offset > 0;
            use.falls = use.falls || each.offset < 0;
        } else if (each.isRead() && each.offset == 0) {
            flow_.uses[each.global].copies.insert(global);
        } else {
            escape(each);
        }
    }
}

void Origins::finish() {
    std::vector<Use>& uses = flow_.uses;
    for (const script::Function& function : program_.functions)
        if (function.visits) uses[function.visits.index].copies.insert(anyVisits());
    for (bool changed = true; changed;) {
        changed = false;
        for (Use& use : uses) {
            for (const Variable copy : use.copies) changed = inheritUse(use, uses[copy]) || changed;
            // Gaps between counts are enough only while all of them just go up.
            for (const Variable rival : use.rivals) {
                const Use& other = uses[rival];
                const bool plain = !other.exact && !other.falls && !other.reset && other.period == 1 && !use.falls &&
                                   !use.reset && use.period == 1 && rival != anyVisits();
                if (!plain && !use.exact) changed = use.exact = true;
            }
        }
    }
    for (Use& use : uses)
        use.isRecord = use.isRecord && !use.exact && !use.reset && use.rivals.empty() && use.copies.empty();
}

} // namespace troupe::tools::explore
