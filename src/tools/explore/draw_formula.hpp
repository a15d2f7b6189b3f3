#pragma once

#include "tools/explore/code.hpp"

#include <set>

namespace troupe::tools::explore {

/// A draw as a whole number: the fraction times 2^53.
using Ticket = std::uint64_t;

/// The most outcomes of one draw that are all tried.
constexpr std::size_t mostOutcomes = 1000;

/// The values that are worked out from one draw. Each only ever rises or only ever falls as the draw does, so the
/// draws at which it crosses a number can be found by halving. Those draws cut the range into cells.
class DrawFormulas {
public:
    using Formula = std::uint32_t;
    enum class Step : std::uint8_t {
        Draw,
        Add,
        Multiply,
        Divide,
        Least,
        Greatest,
        Floor,
        Ceiling,
        Round,
        Truncate,
        Root
    };

    static constexpr Formula theDraw = 0;

    /// Nothing when the result is not finite throughout.
    [[nodiscard]] std::optional<Formula> apply(Formula before, Step step, double operand = 0);
    /// As `random(from, to)` works it out.
    [[nodiscard]] std::optional<Formula> between(double from, double to);

    /// Cuts where the value passes from below `number`, or from at most it.
    void cutAt(Formula formula, double number, bool inclusive);
    /// Cuts wherever the value changes at all, or else notes that the cells are only samples.
    void cutEverywhere(Formula formula);
    /// Cuts off the least and the greatest draw.
    void cutEnds();

    [[nodiscard]] bool coversAll() const { return coversAll_; }
    /// One fraction from each cell.
    [[nodiscard]] std::vector<double> fractions() const;

private:
    struct Link {
        Formula before = theDraw;
        Step step = Step::Draw;
        double operand = 0;
        auto operator<=>(const Link&) const = default;
    };

    [[nodiscard]] double valueOf(Formula formula, Ticket ticket) const;
    /// The first draw that falls on the other side from the least one, or one past the last.
    [[nodiscard]] Ticket crossing(Formula formula, double number, bool inclusive) const;

    std::vector<Link> links_{Link{}};
    Ticket last_ = (Ticket{1} << 53) - 1;
    /// The first draw of each cell.
    std::set<Ticket> cuts_{0};
    std::set<Formula> cutEverywhere_;
    bool coversAll_ = true;
};

/// A number from `least` to `most` with few digits, for a replay that people read.
[[nodiscard]] double plainFraction(double least, double most);

} // namespace troupe::tools::explore
