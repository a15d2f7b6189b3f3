#pragma once

#include "tools/explore/liveness.hpp"

#include <functional>

namespace troupe::tools::explore {

/// Counts that only go up and are compared only with each other, such as those of one `pick`. Only their order and the
/// gaps between them matter, and all wide gaps count as the same.
///
/// That last step loses something: two wide gaps differ in how soon they close. So when a move narrows one,
/// `forEachVariant` gives the states that any other width would have led to, and the search checks that those show
/// nothing new.
class Rivalries {
public:
    /// `slack` is how far a count may move between two states without closing a wide gap on the way.
    Rivalries(const Flow& flow, double slack);

    [[nodiscard]] bool includes(Variable global) const { return member_[global]; }

    /// The live counts of one rivalry, lowest first.
    struct Standing {
        std::vector<std::pair<double, Variable>> counts;
        double widestExact = 0;
        /// False when one of them is not a whole number from 0 up, and so their values matter as they are.
        bool plain = true;

        [[nodiscard]] bool wideBelow(std::size_t i) const {
            return plain && i > 0 && counts[i].first - counts[i - 1].first > widestExact;
        }
    };
    [[nodiscard]] std::vector<Standing> standings(std::span<const Value> globals, const VariableSet& live) const;

    /// Calls `visit` with `globals` changed to each variant of the move from `before`, and then puts them back. False
    /// when the variants do not stand for every width.
    [[nodiscard]] bool forEachVariant(std::span<const Standing> before, std::span<Value> globals,
                                      const std::function<void()>& visit) const;

private:
    struct Rivalry {
        std::vector<Variable> members;
        double widestExact = 0;
    };

    std::vector<Rivalry> rivalries_;
    std::vector<bool> member_;
    double slack_;
};

} // namespace troupe::tools::explore
