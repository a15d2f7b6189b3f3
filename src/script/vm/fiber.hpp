#pragma once

#include "script/instruction.hpp"
#include "script/system.hpp"

#include <memory>

namespace troupe::script {

/// The slot below a frame's first register says where to go back to. Its bits look like a small number, so the
/// collector passes over it. The result of the call replaces it.
[[nodiscard]] inline Value frameLink(Address returnTo, std::uint32_t distance) {
    return Value::fromBits(std::uint64_t{distance} << 32 | returnTo);
}
[[nodiscard]] inline Address returnAddress(Value link) {
    return link.index();
}
/// How far the caller's registers lie below the callee's.
[[nodiscard]] inline std::uint32_t linkDistance(Value link) {
    return static_cast<std::uint32_t>(link.bits() >> 32);
}

struct Fiber {
    enum class State : std::uint8_t { Free, Running, Waiting };
    /// What few fibers have, kept apart so that the rest stay small.
    struct Ties {
        std::vector<Scope> scopes;
        std::vector<Waiter> joiners;
        /// The `send` that waits for its result.
        Waiter sender;
        /// For an entry of a section, the fiber that plays the section.
        FiberId leader;
    };

    std::vector<Value> stack;
    /// The first register of the innermost frame.
    std::uint32_t base = 1;
    /// The next instruction to run.
    Address next = 0;
    /// Its number of frames.
    std::uint32_t depth = 1;
    std::uint32_t generation = 0;
    std::uint32_t ticket = 0;
    State state = State::Free;
    /// `next` is the start of a node. Otherwise it follows a site, whose result is `result`.
    bool atNode = true;
    SystemId waitsFor;
    SystemId watcher;
    /// Orders fibers by age.
    std::uint64_t serial = 0;
    Value result;
    /// For `_`.
    Value speaker;
    std::unique_ptr<Ties> ties;

    Ties& tied() {
        if (!ties) ties = std::make_unique<Ties>();
        return *ties;
    }
};

} // namespace troupe::script
