#pragma once

#include "rig/pose.hpp"
#include "stage/units.hpp"

// What things are met by. Lengths are millimetres, and only operations that IEEE 754 defines exactly are used.
namespace troupe::rig {

[[nodiscard]] stage::Vector placeOf(Long3 fine);
/// To the nearest sixteenth of a millimetre, within the stage.
[[nodiscard]] Long3 fineOf(stage::Vector place);

/// All that is within `radius` of an upright line. With no length, it is a ball.
struct Capsule {
    stage::Vector bottom;
    double length = 0;
    double radius = 0;
};

/// A box is its middle, and three axes that each reach the middle of a side. The part must have a volume.
[[nodiscard]] stage::Axes boxOf(const Pose& pose, std::size_t part);
/// Leaves out a part that has no volume or is scaled away to nothing.
[[nodiscard]] std::vector<stage::Axes> boxesOf(const Pose& pose);
/// How far the box goes from its middle along x, y and z.
[[nodiscard]] stage::Vector reachOf(const stage::Axes& box);

struct Shape {
    std::vector<stage::Axes> boxes;
    std::optional<Capsule> capsule;
};

[[nodiscard]] bool overlap(const Shape& a, const Shape& b);

/// For a ball that touches the shape, the direction away from it.
[[nodiscard]] std::optional<stage::Vector> contactOf(const Shape& shape, stage::Vector middle, double radius);

} // namespace troupe::rig
