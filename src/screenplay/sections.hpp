#pragma once

#include "screenplay/timetable.hpp"

namespace troupe::screenplay {

/// Plays sections. Each entry is a fiber that waits here for its time.
class Sections final : public script::System {
public:
    Sections(script::Runtime& running, LineTimer timer) : runtime_(running), timer_(std::move(timer)) {}

    [[nodiscard]] const LineTimer& timer() const { return timer_; }

    static void addVocabulary(script::Vocabulary& vocabulary);

    void describe(script::Archive& archive) override;
    void restored() override;
    void ring(const script::Alarm& rung) override;
    void abandoned(script::Waiter waiter) override;
    void fiberEnded(script::FiberId fiber, const script::Ending& ending) override;

private:
    struct Entry {
        enum class State : std::uint8_t { Waiting, Playing, Over };
        State state = State::Waiting;
        script::FiberId fiber;
        bool follows = false;
        Millis offset{0};
        /// How long it should take, so that the next can overlap its end. `endOfTime` when that is not known.
        Millis expected = endOfTime;
        /// When it started; then when it ended. Both count from the start of the section.
        Millis time{0};
    };
    struct Playing {
        std::string name;
        std::string scene;
        script::Waiter waiter;
        std::vector<script::ThingId> needs;
        Millis started{0};
        /// `endOfTime` when it has no `lasts`.
        Millis length = endOfTime;
        Millis tail{0};
        std::vector<Entry> entries;
    };
    /// The next thing that a section does: it starts that entry, or ends when there is no such entry.
    struct Turn {
        Millis at = endOfTime;
        std::size_t entry = ~std::size_t{0};
    };

    script::Outcome cue(script::Call& call);
    script::Outcome play(script::Call& call);
    script::Outcome cancel(script::Call& call);
    void lifeChanged(script::ThingId actor);

    [[nodiscard]] std::string problemWith(const script::Call& call) const;
    [[nodiscard]] bool canGoOn(const Playing& section) const;
    [[nodiscard]] Entry* entryOf(script::FiberId fiber, Playing*& section);
    [[nodiscard]] static Turn nextTurn(const Playing& section);
    void announce(const Playing& section, std::optional<Millis> duration);
    void end(std::size_t index, bool cancelled);
    void cancelEach(const std::function<bool(const Playing&)>& chosen);
    void setAlarm();

    script::Runtime& runtime_;
    LineTimer timer_;
    /// Oldest first.
    std::vector<Playing> playing_;
    Millis alarmAt_ = endOfTime;
};

} // namespace troupe::screenplay
