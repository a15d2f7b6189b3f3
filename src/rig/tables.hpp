#pragma once

#include "rig/fixed.hpp"

// The tables behind the integer arithmetic, which the scalar and the vector versions share.
namespace troupe::rig {

/// Entry k is `isqrt(2^30 / (64 + k))`.
inline constexpr std::array<std::int16_t, 192> reciprocalRoots = [] {
    std::array<std::int16_t, 192> table{};
    std::int32_t root = one;
    for (std::size_t k = 0; k < table.size(); ++k) {
        while (root * root > (1 << 30) / static_cast<std::int32_t>(64 + k)) --root;
        table[k] = static_cast<std::int16_t>(root);
    }
    return table;
}();

/// An arc is in 4096ths of a quarter turn, and its sine has 15 bits of fraction.
constexpr std::int32_t quarterArc = 4096;
extern const std::array<std::int32_t, quarterArc + 1> arcSines;

/// For each dot product that is blended spherically: its arc, and from bit 13 up, 2^28 over the arc's sine.
constexpr int arcBits = 13;
extern const std::array<std::int32_t, linearFrom> arcsOfDots;

} // namespace troupe::rig
