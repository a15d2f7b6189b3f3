#pragma once

#include "script/system.hpp"
#include "stage/camera.hpp"

namespace troupe::stage {

/// What a model makes of a character's size.
struct Stature {
    Millimetres height = usualHeight;
    /// In the body's frame, as shares of the height.
    Vector eyes;
};

/// What the stage asks of the system that poses jointed bodies and carries props, and what it tells it.
class Bodies {
public:
    virtual ~Bodies() = default;

    /// Nothing for a character with no model.
    [[nodiscard]] virtual std::optional<Stature> statureOf(ActorId who) const = 0;
    /// How long one play of a model's clip lasts.
    [[nodiscard]] virtual Result<Millis> lengthOfClip(ActorId who, std::string_view clip) const = 0;
    /// Sees each `play` before it starts. It gives an outcome when it has dealt with the command itself.
    [[nodiscard]] virtual std::optional<script::Outcome> intercept(const script::Call& call, const Playback& play) = 0;

    [[nodiscard]] virtual bool isHeld(PropId prop) const = 0;
    /// For a prop that is held. Nothing while its holder is off stage.
    [[nodiscard]] virtual std::optional<Spot> spotOfHeld(PropId prop) const = 0;

    /// Both add what they know of the pose, and say whether it is changing.
    virtual bool dress(Figure& figure, Motion motion) const = 0;
    virtual bool dress(PlacedProp& prop) const = 0;

    /// Something has happened that the next frame may have to show.
    virtual void stirred() = 0;
    virtual void placed(ActorId who) = 0;
    virtual void stopped(ActorId who) = 0;
    /// The story is about to put the prop somewhere itself.
    virtual void reclaimed(PropId prop) = 0;
};

} // namespace troupe::stage
