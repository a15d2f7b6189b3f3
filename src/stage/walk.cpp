#include "stage/walk.hpp"

#include "base/time.hpp"

#include <algorithm>

namespace troupe::stage {
namespace {

/// Empty for one that goes straight up or down, and so has no facing of its own.
Leg legAt(const Route& route, Micrometres progress, Facing facing, Millimetres speed) {
    Micrometres start = 0;
    for (std::size_t i = 1; i < route.points.size(); ++i) {
        const Spot& from = route.points[i - 1].spot;
        const Spot& to = route.points[i].spot;
        const Micrometres end = start + route.points[i].leg * micrometresPerMillimetre;
        if (progress < end) {
            const bool hasFacing = from.set == to.set && groundDistance(from.at, to.at) > 0;
            return hasFacing ? Leg{from.at, to.at, start, std::min(end, route.total), speed, facing} : Leg{};
        }
        start = end;
    }
    return {};
}

} // namespace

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
    const Placement placement = placementAlong(walk.route, walk.progress, facing);
    walk.leg = legAt(walk.route, walk.progress, placement.facing, speed);
    return {placement, wasTurning, walk.progress == walk.route.total};
}

std::optional<Point> advanceWithinLeg(Walk& walk) {
    const Leg& leg = walk.leg;
    const Micrometres progress = walk.progress + leg.speed * servicePeriod.count();
    if (progress >= leg.end) return std::nullopt;
    walk.progress = progress;
    const double share = static_cast<double>(progress - leg.start) / static_cast<double>(leg.end - leg.start);
    return toPoint(toVector(leg.from) + (toVector(leg.to) - toVector(leg.from)) * share);
}

} // namespace troupe::stage
