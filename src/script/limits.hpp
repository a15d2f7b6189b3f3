#pragma once

#include <cstddef>
#include <cstdint>

namespace troupe::script {

/// The limits that a story's `troupe.toml` can change.
struct Limits {
    std::size_t scriptBytes = std::size_t{64} << 20;
    std::size_t nesting = 200;
    std::size_t callDepth = 10'000;
    std::size_t fibers = 1'000'000;
    std::size_t heapBytes = std::size_t{1} << 30;
};

/// The most that each can be raised to: positions and sizes are 32 bits, and the parser recurses.
constexpr Limits highestLimits{std::size_t{1} << 30, 500, 1'000'000, 100'000'000, 0xFFFF'FFFF};

constexpr std::size_t mostParameters = 255;
constexpr std::size_t mostMembers = 255;
constexpr std::size_t mostOptions = 64;

} // namespace troupe::script
