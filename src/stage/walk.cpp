#include "stage/walk.hpp"

#include "base/time.hpp"

#include <algorithm>

namespace troupe::stage {

Walk startWalk(WalkKind kind, Route route, Facing facing) {
    const Facing heading = placementAlong(route, 0, facing).facing;
    return {.kind = kind, .route = std::move(route), .heading = heading};
}

Walk startTurn(Spot spot, Facing heading) {
    Walk walk{.heading = heading};
    walk.route.extendTo(spot);
    return walk;
}

Stride advanceWalk(Walk& walk, Facing facing, Millimetres speed) {
    const bool wasTurning = walk.turning;
    if (walk.turning) {
        const int left = turnBetween(facing, walk.heading);
        facing = turned(facing, std::clamp(left, -turnPerPass, turnPerPass));
        walk.turning = facing != walk.heading;
        // A walker who already faces the right way has no turn to wait for.
        if (left != 0 || walk.kind == WalkKind::Turn) {
            return {.placement = {walk.route.points.front().spot, facing}, .turned = !walk.turning};
        }
    }
    walk.progress = std::min(walk.route.total, walk.progress + speed * servicePeriod.count());
    return {placementAlong(walk.route, walk.progress, facing), wasTurning, walk.progress == walk.route.total};
}

} // namespace troupe::stage
