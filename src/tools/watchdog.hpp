#pragma once

#include "world/world.hpp"

#include <chrono>

namespace troupe::tools {

/// An error at the fiber that is running, whose hint goes on to list where each one stands.
[[nodiscard]] Diagnostic whereFibersStand(const script::Runtime& runtime, std::string message, std::string hint);

/// Gives up on a run that takes too long in real time.
class Watchdog {
public:
    /// With no `timeout`, it only objects when story time stands still for `longestStall`. A timeout of 0 is none.
    explicit Watchdog(std::optional<Millis> timeout) : timeout_(timeout) {}

    /// Call it after each step, with how many inputs have been given. Says where each running fiber stands.
    [[nodiscard]] Status check(const world::World& world, std::size_t inputs);

    /// Long enough for any sensible calculation, and short enough that an endless loop does not look like a hang.
    static constexpr Millis longestStall{10'000};

private:
    std::optional<Millis> timeout_;
    std::chrono::steady_clock::time_point started_ = std::chrono::steady_clock::now();
    std::pair<Millis, std::size_t> progress_{Millis{-1}, 0};
    /// Processor time, so that a busy machine or a slow reader is not taken for an endless loop.
    std::optional<std::clock_t> stalledSince_;
};

} // namespace troupe::tools
