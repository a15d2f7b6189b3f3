#include "tools/watchdog.hpp"

#include "base/text.hpp"

#include <algorithm>
#include <utility>

namespace troupe::tools {

Diagnostic whereFibersStand(const script::Runtime& runtime, std::string message, std::string hint) {
    constexpr std::size_t mostFibers = 10, mostFrames = 8;
    std::vector<script::FiberId> fibers = runtime.liveFibers();
    std::stable_partition(fibers.begin(), fibers.end(), [&](script::FiberId id) {
        return runtime.fibers[id.index].state == script::Fiber::State::Running;
    });
    script::Position first;
    for (std::size_t i = 0; i < std::min(fibers.size(), mostFibers); ++i) {
        const bool runs = runtime.fibers[fibers[i].index].state == script::Fiber::State::Running;
        hint += cat("\n  fiber ", i + 1, runs ? " is running" : " is waiting");
        const std::vector<script::StackEntry> stack = runtime.stackOf(fibers[i]);
        for (std::size_t frame = 0; frame < std::min(stack.size(), mostFrames); ++frame) {
            if (!first) first = stack[frame].position;
            hint += cat("\n    in ", stack[frame].function, " at ",
                        describe(runtime.program.sources.placeOf(stack[frame].position)));
        }
    }
    if (fibers.size() > mostFibers) hint += cat("\n  and ", counted(fibers.size() - mostFibers, "more fiber"));
    return runtime.program.sources.diagnostic(first, std::move(message), std::move(hint));
}

Status Watchdog::check(const world::World& world, std::size_t inputs) {
    const script::Runtime& runtime = world.systems().runtime;
    if (timeout_) {
        if (*timeout_ == Millis{0} || std::chrono::steady_clock::now() - started_ < *timeout_) return Done{};
        return whereFibersStand(runtime, cat("timed out after ", toSeconds(*timeout_), " s"),
                                "a story that goes on for ever needs --until");
    }
    if (const std::pair now(world.now(), inputs); std::exchange(progress_, now) != now) {
        stalledSince_.reset();
        return Done{};
    }
    if (!stalledSince_) stalledSince_ = std::clock();
    if (static_cast<double>(std::clock() - *stalledSince_) / CLOCKS_PER_SEC < toSeconds(longestStall)) return Done{};
    return whereFibersStand(runtime,
                            cat("gave up after ", toSeconds(longestStall), " s in which the story never waited"),
                            "this looks like an endless loop; --timeout allows a long calculation more time");
}

} // namespace troupe::tools
