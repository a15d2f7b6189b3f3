#pragma once

#include "rig/pose.hpp"
#include "stage/tableau.hpp"

// The stand-in figure as a rig. Its limbs are solved by the stage, and are kept here in the form of any other pose.
namespace troupe::rig {

/// Parts and volumes in thousandths of the height. It has no clips.
[[nodiscard]] Model standInParts();

/// The limbs that a pose moves when it is played on that part's branch.
[[nodiscard]] stage::Limbs limbsUnder(std::size_t part);

/// `parts` is what `standInParts` gave. The figure is taken as it stands, and not as it turns towards a camera.
[[nodiscard]] Pose poseStandIn(const Model& parts, const stage::Figure& figure);

/// A part's turn in its parent's frame, for a pose with no scale.
[[nodiscard]] Quaternion turnWithin(const Pose& pose, std::size_t part, const Matrix& bearing);

} // namespace troupe::rig
