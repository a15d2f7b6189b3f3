#pragma once

#include "stage/stand_in_posture.hpp"

namespace troupe::stage {

[[nodiscard]] constexpr Vector cross(Vector a, Vector b) {
    return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}
/// Straight up for a vector of no length.
[[nodiscard]] Vector unitOf(Vector v);

/// The radius of the skull, in thousandths of the height.
constexpr double standInHeadRadius = 114;

/// A stand-in's joints in the set. The axes measure in thousandths of its height.
struct Skeleton {
    struct Arm {
        Vector shoulder;
        Vector elbow;
        /// At the wrist: z runs along the fingers, y out of the palm and x towards the thumb.
        Axes hand;
    };
    struct Leg {
        Vector hip;
        Vector knee;
        /// At the ankle.
        Axes foot;
    };

    /// Millimetres for a thousandth of the height.
    double unit = 1;
    Axes pelvis;
    /// Also at the pelvis, but leaning and twisting with the shoulders.
    Axes chest;
    Axes head;
    /// Left, then right.
    std::array<Arm, 2> arms;
    std::array<Leg, 2> legs;
};

/// As an actor does, it keeps its face a little open to `viewer`, which is a direction.
[[nodiscard]] Skeleton skeletonOf(const Figure& figure, const Design& design, const Posture& posture,
                                  std::optional<Vector> looksAt, Vector viewer);

} // namespace troupe::stage
