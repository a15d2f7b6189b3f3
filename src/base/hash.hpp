#pragma once

#include <cstdint>
#include <cstring>
#include <string_view>

namespace troupe {

template <typename To, typename From>
[[nodiscard]] inline To bitCast(const From& from) {
    static_assert(sizeof(To) == sizeof(From));
    To to;
    std::memcpy(&to, &from, sizeof to);
    return to;
}

/// The SplitMix64 finaliser: each bit of the input changes about half of the output.
[[nodiscard]] constexpr std::uint64_t scramble(std::uint64_t x) {
    x = (x ^ (x >> 30)) * 0xBF58476D1CE4E5B9;
    x = (x ^ (x >> 27)) * 0x94D049BB133111EB;
    return x ^ (x >> 31);
}

constexpr std::uint64_t goldenRatio = 0x9E3779B97F4A7C15;

[[nodiscard]] constexpr std::uint64_t combine(std::uint64_t seed, std::uint64_t next) {
    return scramble(seed * goldenRatio + next + 1);
}

/// Line ids and saves store these hashes, so the function can never change. Words are read little-endian.
[[nodiscard]] inline std::uint64_t hashBytes(std::string_view bytes, std::uint64_t seed = 0) {
    std::uint64_t hash = seed * goldenRatio + bytes.size();
    for (; bytes.size() >= 8; bytes.remove_prefix(8)) {
        std::uint64_t word = 0;
        std::memcpy(&word, bytes.data(), 8);
        hash = combine(hash, word);
    }
    std::uint64_t tail = 0;
    for (const char byte : bytes) tail = tail << 8 | static_cast<unsigned char>(byte);
    return combine(hash, tail);
}

} // namespace troupe
