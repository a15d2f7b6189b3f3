#pragma once

#include "life/music/tunebook.hpp"
#include "stage/stage.hpp"

namespace troupe::life {

/// A tune that has been started. When it started, how loud it is and whether it has been stopped are in the stage's
/// `Playing` of the same serial, as for a piece in a sound file.
struct Performance {
    std::uint64_t serial = 0;
    /// A declared tune; or else a MIDI file's name or a note string.
    script::ThingId thing;
    std::string text;
    Variation variation;
    /// Derived from the rest. The mixer may keep it while the tune fades. Null when an edit has removed the tune.
    std::shared_ptr<const Tune> tune;
};

/// Follows the tune that is playing, in story time. It wakes only for a `note` handler or a fiber that waits.
class Music final : public script::System {
public:
    Music(stage::Stage& stage, const Tunebook& book) : stage_(stage), runtime_(stage.runtime), book_(book) {}

    static void addVocabulary(script::Vocabulary& vocabulary);

    /// The last may be playing, and the others are fading out.
    [[nodiscard]] const std::vector<Performance>& performances() const { return performances_; }

    void describe(script::Archive& archive) override;
    void restored() override;
    void ring(const script::Alarm& rung) override;
    void abandoned(script::Waiter waiter) override;

private:
    struct Listener {
        script::Waiter waiter;
        Millis until{0};
    };
    struct Moment {
        const Performance* performance;
        const stage::Playing* playing;
        /// When this time through began.
        Millis passStart;
    };

    script::Outcome play(script::Call& call);
    script::Outcome stop(script::Call& call);
    void endPlaying(const script::Scope& scope);
    script::Outcome wait(script::Call& call);
    script::Outcome held(script::Call& call);
    [[nodiscard]] script::Value tuneNow(script::Value receiver) const;
    [[nodiscard]] script::Value length(script::Value receiver) const;
    [[nodiscard]] script::Value position(script::Value receiver) const;

    /// Nothing when no tune is playing.
    [[nodiscard]] std::optional<Moment> now() const;
    [[nodiscard]] Result<Tune> tuneOf(const Performance& performance) const;
    /// Lets go of the fibers whose wait is over, and sets the alarm for whatever is next.
    void settle();

    stage::Stage& stage_;
    script::Runtime& runtime_;
    const Tunebook& book_;
    std::vector<Performance> performances_;
    std::vector<Listener> listeners_;
    /// `note` has been raised for the notes that start before this.
    Millis raisedUntil_{0};
    Millis alarm_ = endOfTime;
    /// What was playing before a restore, so that rewinding need not work a tune out again.
    std::vector<Performance> former_;
};

} // namespace troupe::life
