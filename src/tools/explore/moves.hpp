#pragma once

#include "tools/explore/explore.hpp"
#include "tools/explore/liveness.hpp"

namespace troupe::tools::explore {

/// What the player does in one state.
struct Move {
    enum class Kind : std::uint8_t {
        /// Nothing: the story runs on.
        Wait,
        /// The option `index`, from 1. 0 is Escape.
        Choose,
        /// Answers an `input` with the repertoire's input `index`.
        Answer,
        /// Gives the repertoire's input `index`, which nothing has asked for.
        Interrupt,
    };
    Kind kind = Kind::Wait;
    std::uint32_t index = 0;
};

/// The moves from one state, and what they leave out.
struct Moves {
    std::vector<Move> all;
    std::set<Gap> gaps;
    /// A handler that an input started is still running, so another input overlaps it.
    bool handling = false;
};

/// All the inputs that are worth trying on a story.
class Repertoire {
public:
    explicit Repertoire(const Analysis& analysis);

    /// For a settled world.
    [[nodiscard]] Moves movesIn(const world::World& world, bool idle) const;
    [[nodiscard]] std::optional<world::Input> inputFor(Move move) const;
    /// Whether the story takes any input that it has not asked for.
    [[nodiscard]] bool interrupts() const { return inputs_.size() > answers_; }
    /// It handles an event that only a host could raise, with arguments that are not known.
    [[nodiscard]] bool needsHost() const { return needsHost_; }

private:
    void addPointing(world::Input::Kind kind, std::string_view event);
    void addHandled(const script::Function& handler, std::set<std::string>& done);

    const Analysis& analysis_;
    /// The first are the answers to an `input`.
    std::vector<world::Input> inputs_;
    std::size_t answers_ = 0;
    std::set<Gap> interruptionGaps_;
    bool needsHost_ = false;
};

/// For each request, the first word of each concept that fires it, put as nicely as the story allows.
[[nodiscard]] std::vector<std::string> requestSentences(const Program& program);

} // namespace troupe::tools::explore
