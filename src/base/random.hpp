#pragma once

#include "base/hash.hpp"

namespace troupe {

/// SplitMix64. Its whole state is one number, so it saves and compares trivially.
struct Random {
    std::uint64_t state = 0;

    /// Streams made from one seed under different names are independent.
    [[nodiscard]] static Random stream(std::uint64_t seed, std::string_view name) { return {hashBytes(name, seed)}; }

    std::uint64_t next() { return scramble(state += goldenRatio); }

    /// From 0 up to, but never, 1.
    double fraction() { return static_cast<double>(next() >> 11) * 0x1p-53; }

    /// From 0 to `count` - 1. The bias of the remainder is under count / 2^64.
    std::uint64_t below(std::uint64_t count) { return next() % count; }
};

} // namespace troupe
