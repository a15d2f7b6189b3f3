#pragma once

#include "script/runtime.hpp"

// The life of a fiber, and the frames on its stack.
namespace troupe::script {

[[nodiscard]] inline FiberId idOf(const Runtime& runtime, std::uint32_t index) {
    return {index, runtime.fibers[index].generation};
}

/// A fiber that is neither running nor queued yet. Names nothing, with `Runtime::problem` set, past a limit.
[[nodiscard]] FiberId makeFiber(Runtime& runtime, FunctionId function, std::span<const Value> arguments);
void runAtOnce(Runtime& runtime, FiberId fiber);
/// Takes a running fiber off the list of those that run.
void suspend(Runtime& runtime, std::uint32_t index);
void endFiber(Runtime& runtime, std::uint32_t index, const Ending& ending);
/// Ends a fiber with `Runtime::problem` as a run-time error. With no fiber, only reports it.
void failFiber(Runtime& runtime, FiberId fiber);
/// Makes the stack at least this many values long. It may move.
void growStack(Runtime& runtime, Fiber& fiber, std::size_t size);

/// Ends the `with` blocks of frames from that depth in.
void endScopes(Runtime& runtime, std::uint32_t index, std::uint32_t fromDepth);
/// Drops frames until the top one is the innermost scene, or with `all` or no scene the bottom one, and counts visits.
void leaveScenes(Runtime& runtime, std::uint32_t index, bool all);

/// When a `wait` of that many seconds, from 0 up, ends.
[[nodiscard]] inline Millis timeAfterWait(Millis now, double seconds) {
    const Millis length = fromSeconds(seconds);
    return std::min(length == Millis{0} ? frameAfter(now) : now + length, endOfTime);
}
/// For a length that is no number from 0 up.
[[nodiscard]] std::string waitProblem(const Runtime& runtime, Value seconds);

struct FrameView {
    std::uint32_t base = 0;
    Address next = 0;
    /// Null when the frame stands at the start of a node.
    const Site* site = nullptr;
};

/// Outermost first. The fiber must be waiting, or have handed control back.
[[nodiscard]] std::vector<FrameView> framesOf(const Program& program, const Fiber& fiber);
/// The node that a frame stands at or in.
[[nodiscard]] NodeId nodeOf(const Program& program, const FrameView& frame);
[[nodiscard]] SlotId scopeOf(const Program& program, const FrameView& frame);
/// Gives a fiber a stack of nulls for these frames, setting the `base` of each.
void layOutFrames(Runtime& runtime, Fiber& fiber, std::span<FrameView> frames);

/// interpreter.cpp: runs the last of the running fibers until it waits, ends, starts another or runs out of budget.
void interpret(Runtime& runtime, std::int64_t& budget);

} // namespace troupe::script
