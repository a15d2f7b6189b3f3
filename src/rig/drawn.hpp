#pragma once

#include "rig/rig.hpp"
#include "rig/shapes.hpp"

// The pose of a character, as it was last drawn or afresh.
namespace troupe::rig {

struct Sighting {
    std::shared_ptr<const Pose> pose;
    Stance stance;

    [[nodiscard]] Matrix bearing() const { return matrixOfAngles({0, stance.facing, 0}); }
};

/// A body never yet drawn is posed into scratch, which leaves its kept pose alone. The actor must be on stage.
[[nodiscard]] Sighting asLastDrawn(const Rig& rig, ActorId who);
/// The same, except that a body which has been placed or resized since is posed into scratch too.
[[nodiscard]] Sighting asNowShown(const Rig& rig, ActorId who);

/// The turn of each part of `asLastDrawn` in its parent's frame.
[[nodiscard]] std::vector<Quaternion> turnsOf(const Rig& rig, ActorId who);

/// Its posed parts or its capsule, as last drawn.
[[nodiscard]] Shape shapeOf(const Rig& rig, ActorId who);

/// How far a stand-in's arm is raised to carry something, in 4096ths.
[[nodiscard]] std::int32_t liftOf(const Rig& rig, ActorId who, Millis time);

} // namespace troupe::rig
