#include "tools/explore/draw_formula.hpp"

#include "base/maths.hpp"

#include <algorithm>
#include <cmath>

namespace troupe::tools::explore {

namespace {

constexpr Ticket sampledCells = 6;

double fractionOf(Ticket ticket) {
    return static_cast<double>(ticket) * 0x1p-53;
}

} // namespace

double DrawFormulas::valueOf(Formula formula, Ticket ticket) const {
    const Link& link = links_[formula];
    if (link.step == Step::Draw) return fractionOf(ticket);
    const double x = valueOf(link.before, ticket);
    switch (link.step) {
    case Step::Add: return x + link.operand;
    case Step::Multiply: return x * link.operand;
    case Step::Divide: return x / link.operand;
    case Step::Least: return std::min(x, link.operand);
    case Step::Greatest: return std::max(x, link.operand);
    case Step::Floor: return std::floor(x);
    case Step::Ceiling: return std::ceil(x);
    case Step::Round: return maths::round(x);
    case Step::Truncate: return std::trunc(x);
    default: return std::sqrt(x);
    }
}

std::optional<DrawFormulas::Formula> DrawFormulas::apply(Formula before, Step step, double operand) {
    if (!std::isfinite(operand)) return std::nullopt;
    const Link link{before, step, operand};
    const auto made = static_cast<Formula>(std::find(links_.begin(), links_.end(), link) - links_.begin());
    if (made == links_.size()) links_.push_back(link);
    if (!std::isfinite(valueOf(made, 0)) || !std::isfinite(valueOf(made, last_))) return std::nullopt;
    return made;
}

std::optional<DrawFormulas::Formula> DrawFormulas::between(double from, double to) {
    const std::optional<Formula> scaled = apply(theDraw, Step::Multiply, to - from);
    const std::optional<Formula> made = scaled ? apply(*scaled, Step::Add, from) : std::nullopt;
    // The few draws that round to the upper end give the lower one, as the least draw does.
    if (made && from != to) last_ = crossing(*made, to, to < from) - 1;
    return made;
}

Ticket DrawFormulas::crossing(Formula formula, double number, bool inclusive) const {
    const auto isBelow = [&](Ticket ticket) {
        const double x = valueOf(formula, ticket);
        return inclusive ? x <= number : x < number;
    };
    const bool first = isBelow(0);
    if (isBelow(last_) == first) return last_ + 1;
    Ticket low = 0;
    Ticket high = last_;
    while (high - low > 1) {
        const Ticket middle = low + (high - low) / 2;
        (isBelow(middle) == first ? low : high) = middle;
    }
    return high;
}

void DrawFormulas::cutAt(Formula formula, double number, bool inclusive) {
    if (const Ticket cut = crossing(formula, number, inclusive); cut <= last_) cuts_.insert(cut);
}

void DrawFormulas::cutEverywhere(Formula formula) {
    if (!cutEverywhere_.insert(formula).second || valueOf(formula, 0) == valueOf(formula, last_)) return;
    for (Formula at = formula; at != theDraw; at = links_[at].before) {
        if (links_[at].step < Step::Floor || links_[at].step > Step::Truncate) continue;
        const double least = std::min(valueOf(at, 0), valueOf(at, last_));
        const double span = std::fabs(valueOf(at, 0) - valueOf(at, last_));
        if (span >= mostOutcomes) continue;
        for (int i = 0; i < span; ++i) cutAt(at, least + i, true);
        return;
    }
    coversAll_ = false;
    cutEnds();
    for (Ticket i = 1; i < sampledCells; ++i) cuts_.insert(last_ / sampledCells * i);
}

void DrawFormulas::cutEnds() {
    cuts_.insert({std::min(Ticket{1}, last_), last_});
}

std::vector<double> DrawFormulas::fractions() const {
    std::vector<double> found;
    for (auto cut = cuts_.begin(); cut != cuts_.end(); ++cut) {
        const auto next = std::next(cut);
        found.push_back(plainFraction(fractionOf(*cut), fractionOf(next == cuts_.end() ? last_ : *next - 1)));
    }
    return found;
}

double plainFraction(double least, double most) {
    constexpr int mostDigits = 12;
    double scale = 1;
    for (int digits = 1; digits <= mostDigits; ++digits) {
        scale *= 10;
        const double rounded = std::round((least + most) / 2 * scale) / scale;
        if (rounded > least && rounded < most) return rounded;
    }
    return least;
}

} // namespace troupe::tools::explore
