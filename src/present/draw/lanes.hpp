#pragma once

#include "base/hash.hpp"

// Four pixels at a time, in the compiler's own vector types, which become SSE2, NEON or WebAssembly SIMD.
namespace troupe::present {

using FourPixels = std::uint32_t __attribute__((vector_size(16)));
using FourFloats = float __attribute__((vector_size(16)));
/// Two channels of each of four pixels: the even ones, blue and red, or the odd ones, green and alpha.
using EightChannels = std::uint16_t __attribute__((vector_size(16)));

template <typename Lanes = FourPixels, typename Element>
[[nodiscard]] inline Lanes loadFour(const Element* from) {
    Lanes lanes;
    std::memcpy(&lanes, from, sizeof lanes);
    return lanes;
}

[[nodiscard]] inline FourPixels loadTwoPairs(const std::uint32_t* first, const std::uint32_t* second) {
    using TwoPairs = std::uint64_t __attribute__((vector_size(16)));
    return bitCast<FourPixels>(TwoPairs{loadFour<std::uint64_t>(first), loadFour<std::uint64_t>(second)});
}

/// For four pixels whose last byte is alpha.
template <typename Element>
[[nodiscard]] inline bool areOpaque(const Element* four) {
    constexpr std::uint64_t alphas = 0xFF000000'FF000000;
    return (loadFour<std::uint64_t>(four) & loadFour<std::uint64_t>(four + 2) & alphas) == alphas;
}

inline void storeFour(std::uint32_t* to, FourPixels pixels) {
    std::memcpy(to, &pixels, sizeof pixels);
}

/// Each pixel `shares` 256ths of the way from `a` to `b`.
[[nodiscard]] inline FourPixels mixFour(FourPixels a, FourPixels b, FourPixels shares) {
    const auto from = bitCast<EightChannels>(a);
    const auto to = bitCast<EightChannels>(b);
    const auto share = bitCast<EightChannels>(shares | shares << 16);
    const EightChannels rest = 256 - share;
    const EightChannels even = ((from & 0xFF) * rest + (to & 0xFF) * share) >> 8;
    const EightChannels odd = ((from >> 8) * rest + (to >> 8) * share) & 0xFF00;
    return bitCast<FourPixels>(even | odd);
}

} // namespace troupe::present
