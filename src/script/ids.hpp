#pragma once

#include "base/id.hpp"

namespace troupe::script {

using ThingId = Id<struct ThingTag>;
using KindId = Id<struct KindTag>;
using FunctionId = Id<struct FunctionTag>;
using GlobalId = Id<struct GlobalTag>;
using ShapeId = Id<struct ShapeTag>;
using TextId = Id<struct TextTag>;
using SystemId = Id<struct SystemTag, std::uint8_t>;

/// Names one fiber and never a later one. The numbers change when a world is restored, so only compare them.
struct FiberId {
    std::uint32_t index = ~0U;
    std::uint32_t generation = 0;

    explicit operator bool() const { return index != ~0U; }
    bool operator==(const FiberId&) const = default;
};

/// The wait record: names one wait of one fiber. It goes stale when the wait is over or the fiber is stopped, and
/// finishing a stale or default one does nothing.
struct Waiter {
    std::uint32_t fiber = ~0U;
    std::uint32_t ticket = 0;

    explicit operator bool() const { return fiber != ~0U; }
    bool operator==(const Waiter&) const = default;
};

} // namespace troupe::script
