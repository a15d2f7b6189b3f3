#pragma once

#include "tools/replay.hpp"
#include "world/world.hpp"

namespace troupe::tools {

/// Where a run with no player gets its inputs, in the order that they are tried.
struct Plan {
    Replay replay;
    /// From 1, and 0 for Escape.
    std::vector<std::int64_t> answers;
    /// Picks by the seed, from a stream of its own.
    bool random = false;
    /// Gives nothing at its end.
    std::function<std::optional<std::string>()> readLine;
    Millis until = endOfTime;
};

/// Plays a world by a plan, one step at a time, so that the caller can look at every moment.
class Driver {
public:
    enum class State : std::uint8_t {
        Going,
        Ended,
        /// At a choice, or with nothing due, and there are no inputs left.
        Waiting,
        TimeUp,
        /// A run-time error, which is in the world's events.
        Failed,
        /// An input made no sense; see `problem`.
        Refused,
    };

    Driver(Plan plan, std::uint64_t seed);

    /// Gives one input, or does one moment's work. The world may be a different one each time, as when it was restored.
    State step(world::World& world, std::int64_t budget = world::usualBudget);
    /// Moves the plan's `until`, so that a film can go on a frame at a time.
    void stopAt(Millis time) { plan_.until = time; }
    /// Steps until it stops.
    State finish(world::World& world);

    [[nodiscard]] const Diagnostic& problem() const { return problem_; }
    /// The inputs given so far, with their times.
    [[nodiscard]] const std::vector<ReplayStep>& given() const { return given_; }
    /// The replay's draws that have been used, and then `given`: all that it takes to play the same again.
    [[nodiscard]] std::vector<ReplayStep> recording() const;

private:
    [[nodiscard]] const ReplayStep* nextScripted() const;
    std::optional<ReplayStep> answerTo(const talk::Prompt& prompt);
    State advance(world::World& world, std::int64_t budget);
    State give(world::World& world, const ReplayStep& step);

    Plan plan_;
    Random chance_;
    std::size_t scripted_ = 0;
    std::size_t answered_ = 0;
    std::vector<double> draws_;
    std::size_t drawn_ = 0;
    std::vector<ReplayStep> given_;
    Diagnostic problem_;
};

} // namespace troupe::tools
