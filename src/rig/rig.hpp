#pragma once

#include "rig/pose.hpp"
#include "rig/rigging.hpp"
#include "rig/state.hpp"
#include "stage/bodies.hpp"

namespace troupe::rig {

/// Saves store these numbers.
enum class RigAlarm : std::uint16_t { Frame, OverlayEnd };

/// Poses, holding and hitting as a system of a world. Its rules are the free functions of the files beside this one.
class Rig final : public script::System, public stage::Bodies {
public:
    Rig(script::Runtime& running, stage::Stage& staged, const Rigging& built);
    Rig(const Rig&) = delete;
    Rig& operator=(const Rig&) = delete;

    script::Runtime& runtime;
    stage::Stage& stage;
    const Rigging& rigging;
    RigState state;

    /// When the character's line ends, or a time that has passed. The system that says lines sets it.
    std::function<Millis(script::ThingId character)> speaksUntil;

    /// The pose that a body was last drawn in, and the time of that frame.
    struct Posed {
        std::shared_ptr<Pose> pose;
        Millis at = stage::longAgo;
    };
    /// Derived, and filled as it is asked for.
    mutable std::vector<Posed> posed;

    /// Until this is true, the system has no state and does no work.
    [[nodiscard]] bool awake() const { return rigging.used || state.woken; }
    void wake();

    [[nodiscard]] const Fitting& fittingOf(ActorId who) const { return rigging.characters[who.index]; }
    [[nodiscard]] Body& body(ActorId who) { return state.bodies[who.index]; }
    [[nodiscard]] const Body& body(ActorId who) const { return state.bodies[who.index]; }
    [[nodiscard]] script::Alarm alarm(RigAlarm what, script::ThingId thing = {}) const {
        return {id, static_cast<std::uint16_t>(what), thing};
    }

    /// The time of the last frame.
    [[nodiscard]] Millis drawnAt() const;
    /// Asks for the first frame after that time.
    void wantFrameAfter(Millis time);
    /// If a frame is due at this very moment, runs it now, so that the next frame is the first after the caller.
    void catchUp();

    void describe(script::Archive& archive) override;
    void begin() override;
    void restored() override;
    void ring(const script::Alarm& rung) override;
    void abandoned(script::Waiter waiter) override;

    [[nodiscard]] std::optional<stage::Stature> statureOf(ActorId who) const override;
    [[nodiscard]] Result<Millis> lengthOfClip(ActorId who, std::string_view clip) const override;
    [[nodiscard]] std::optional<script::Outcome> intercept(const script::Call& call,
                                                           const stage::Playback& play) override;
    [[nodiscard]] bool isHeld(PropId prop) const override;
    [[nodiscard]] std::optional<stage::Spot> spotOfHeld(PropId prop) const override;
    bool dress(stage::Figure& figure, stage::Motion motion) const override;
    bool dress(stage::PlacedProp& prop) const override;
    void stirred() override;
    void placed(ActorId who) override;
    void stopped(ActorId who) override;
    void reclaimed(PropId prop) override;

private:
    void runFrame();
};

/// Adds the rig's fields, commands and events to the stage's kinds.
void addVocabulary(script::Vocabulary& vocabulary);

} // namespace troupe::rig
