#pragma once

#include "rig/armature.hpp"
#include "stage/state.hpp"

// All of the rig that changes as a story runs. A frame records what each pose depends on, and the pose is worked out
// from that record and the frame's time. So a clip that only loops needs no frames, and keeps no story from ending.
namespace troupe::rig {

using stage::ActorId;
using stage::PropId;

/// Angles are in 4096ths of a turn, so a facing has 16 to each of its steps.
constexpr int anglePerStep = 4096 / stage::Facing::fullTurn;

/// A clip that is playing, or is being faded from.
struct Layer {
    /// `Halted` is standing, for a model that has walked and has no clip to stand with.
    enum class Cause : std::uint8_t { Story, Engine, Halted };

    stage::Playback play;
    Cause cause = Cause::Story;
    /// How long it takes to cover what lies under it.
    Millis fade{0};
    /// The ground that a walk has covered, in sixteenths of a millimetre.
    std::int64_t covered = 0;
};

/// A clip on one branch, over all the others.
struct Overlay {
    stage::Playback play;
    std::string joint;
    Millis fade{0};
    /// When it begins to fade out, which is before its own end if it was stopped.
    Millis ends = endOfTime;
};

/// Where a body was when it was last drawn.
struct Stance {
    Long3 at{};
    std::int16_t facing = 0;
    /// Millimetres, with its scale.
    double height = 0;
    bool walking = false;
    /// Sixteenths of a millimetre along the present walk.
    std::int64_t walked = 0;
    /// To the left and downwards.
    std::int16_t headTurn = 0;
    std::int16_t headNod = 0;
    Millis speaksUntil = stage::longAgo;
};

struct Body {
    /// Nothing until it has been drawn in the set that is showing.
    std::optional<Stance> drawn;
    /// It has been put somewhere else since then.
    bool jumped = false;
    /// From the bottom up.
    std::vector<Layer> layers;
    std::vector<Overlay> overlays;
    /// What the clips that are over left behind, as `Armature::rest` is laid out. Empty for the rest pose.
    std::vector<Key> kept;
    /// What `.blend` asked of the pose that the next frame will take up.
    std::optional<Millis> nextFade;

    /// What `lookAt` chose: a thing, or a point.
    script::ThingId watches;
    std::optional<stage::Point> watchesPoint;

    /// A stand-in's arm was `lift` 4096ths raised at `liftedAt`. It rises from there while it holds something.
    std::int32_t lift = 0;
    Millis liftedAt = stage::longAgo;
};

struct Hold {
    PropId prop;
    ActorId holder;
    Millis since{0};
    /// From the hand to the middle of the prop, in the body's frame: as it was grabbed, and with any gap closed.
    Long3 grip{};
    Long3 closedGrip{};
    /// The prop's facing less the body's.
    std::int16_t turn = 0;
};

struct Flight {
    PropId prop;
    Millis since{0};
    /// The middle of its base, in sixteenths of a millimetre, and those a second.
    Long3 at{};
    Long3 velocity{};
    /// The height of the ground where there is no floor.
    stage::Millimetres level = 0;
    /// It passes through whoever let it go until then.
    ActorId thrower;
    Millis sparesUntil{0};
    /// Those whom it has hit, and has yet to leave.
    std::vector<ActorId> contacts;
};

struct PropTurn {
    PropId prop;
    std::int16_t facing = 0;
};

struct RigState {
    /// A command has asked for frames in a story that did not seem to need them.
    bool woken = false;
    Millis frameDue = endOfTime;
    Millis stirredAt = stage::longAgo;
    /// By actor, once frames are needed.
    std::vector<Body> bodies;
    std::vector<Hold> holds;
    std::vector<Flight> flights;
    std::vector<PropTurn> turns;
};

} // namespace troupe::rig
