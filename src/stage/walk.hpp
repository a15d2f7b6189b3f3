#pragma once

#include "stage/route.hpp"

namespace troupe::stage {

/// Half a turn takes 0.4 s.
constexpr int turnPerPass = 16;

/// A `Turn` is a walk that goes nowhere, which is what `face` starts.
enum class WalkKind : std::uint8_t { Turn, Straight, Path, Route };

/// A walk is one number running along the whole route, so corners raise no events.
struct Walk {
    WalkKind kind = WalkKind::Turn;
    Route route;
    Micrometres progress = 0;
    /// The facing that the opening turn ends at.
    Facing heading;
    bool turning = true;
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

} // namespace troupe::stage
