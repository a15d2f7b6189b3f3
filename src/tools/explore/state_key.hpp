#pragma once

#include "script/runtime.hpp"
#include "tools/explore/rivalries.hpp"

namespace troupe::tools::explore {

/// A hash of all that can still matter in a state. At 128 bits, a billion states collide once in 10^20 searches.
struct StateKey {
    std::uint64_t high = 0;
    std::uint64_t low = 0;

    bool operator==(const StateKey&) const = default;
    struct Hash {
        std::size_t operator()(const StateKey& key) const { return key.low; }
    };
};

/// Makes keys for one thread.
class KeyMaker {
public:
    explicit KeyMaker(const Analysis& analysis) : analysis_(analysis) {}

    [[nodiscard]] VariableSet liveIn(const script::Runtime& runtime);
    /// The runtime is left as it was. States with different `salt` are kept apart.
    [[nodiscard]] StateKey keyOf(script::Runtime& runtime, const Rivalries& rivalries, const VariableSet& live,
                                 std::uint64_t salt) const;
    /// A hash for each live global and its value, by which steering tells what is new.
    [[nodiscard]] std::vector<std::uint64_t> traitsOf(const script::Runtime& runtime, const VariableSet& live) const;

private:
    const Analysis& analysis_;
    std::unordered_map<Address, VariableSet> liveFrom_;
};

} // namespace troupe::tools::explore
