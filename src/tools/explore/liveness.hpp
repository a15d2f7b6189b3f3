#pragma once

#include "tools/explore/flow.hpp"

namespace troupe::tools::explore {

class VariableSet {
public:
    VariableSet() = default;
    explicit VariableSet(std::size_t variables) : words_((variables + 63) / 64) {}

    [[nodiscard]] bool has(Variable which) const { return (words_[which / 64] >> which % 64 & 1) != 0; }
    void add(Variable which) { words_[which / 64] |= std::uint64_t{1} << which % 64; }
    void remove(Variable which) { words_[which / 64] &= ~(std::uint64_t{1} << which % 64); }
    /// Says whether this set grew.
    bool add(const VariableSet& others);

private:
    std::vector<std::uint64_t> words_;
};

/// Which variables can still be read, through calls, `goto`s, function values, new fibers and handlers.
///
/// A fiber's own assignment hides the present value from that fiber whatever the others do, so what is live in a world
/// is the union over all its frames and `always`.
class Liveness {
public:
    Liveness(const Program& program, const Flow& flow);

    /// What a frame may read from there on, before it returns.
    [[nodiscard]] VariableSet from(Address address) const;
    [[nodiscard]] const VariableSet& always() const { return always_; }
    /// What any code reads.
    [[nodiscard]] const VariableSet& anywhere() const { return anywhere_; }

private:
    [[nodiscard]] std::size_t blockAt(Address address) const;
    [[nodiscard]] Address endOf(std::size_t block) const;
    void apply(const Effect& effect, VariableSet& live) const;
    void solve();

    const Program& program_;
    const Flow& flow_;
    std::vector<Address> starts_;
    /// For each block. Empty for a story so large that everything that is ever read counts as live.
    std::vector<VariableSet> atStart_;
    /// What the functions that are held as values read.
    VariableSet held_;
    VariableSet always_;
    VariableSet anywhere_;
};

/// All that is known of a story before it runs.
struct Analysis {
    Analysis(const Program& compiled, std::span<const Value> start)
        : program(compiled), registers(compiled), flow(followValues(compiled, registers, start)),
          liveness(compiled, flow) {}

    [[nodiscard]] bool everReads(Facet facet) const { return liveness.anywhere().has(variableOf(program, facet)); }
    /// How long anything takes can change nothing but the playing time.
    [[nodiscard]] bool timeless() const {
        return !flow.concurrent && !everReads(Facet::Clock) && !everReads(Facet::Stage);
    }

    const Program& program;
    LiveRegisters registers;
    Flow flow;
    Liveness liveness;
};

} // namespace troupe::tools::explore
