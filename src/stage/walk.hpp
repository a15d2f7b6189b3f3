#pragma once

#include "stage/route.hpp"

#include <optional>

namespace troupe::stage {

/// Half a turn takes 0.4 s.
constexpr int turnPerPass = 16;

/// A `Turn` is a walk that goes nowhere, which is what `face` starts.
enum class WalkKind : std::uint8_t { Turn, Straight, Path, Route };

/// The straight stretch of a route that a walker is on, with all that a pass along it needs.
struct Leg {
    Point from;
    Point to;
    Micrometres start = 0;
    Micrometres end = 0;
    /// Millimetres a second.
    Millimetres speed = 0;
    Facing facing;
};

/// A walk is one number running along the whole route, so corners raise no events.
struct Walk {
    WalkKind kind = WalkKind::Turn;
    Route route;
    Micrometres progress = 0;
    /// The facing that the opening turn ends at.
    Facing heading;
    bool turning = true;
    /// Derived, so that most passes look at neither the route nor the walker's traits. Empty when it is not known.
    Leg leg;
};

/// What one service pass of a walk did.
struct Stride {
    Placement placement;
    bool turned = false;
    bool arrived = false;
};

[[nodiscard]] Walk startWalk(WalkKind kind, Route route, Facing facing);
[[nodiscard]] Walk startTurn(Spot spot, Facing heading);

/// One service pass for a walker who faces `facing` and covers `speed` millimetres a second.
[[nodiscard]] Stride advanceWalk(Walk& walk, Facing facing, Millimetres speed);

/// The same, for a pass that stays within `walk.leg`. For any other it does nothing and gives nothing.
[[nodiscard]] std::optional<Point> advanceWithinLeg(Walk& walk);

} // namespace troupe::stage
