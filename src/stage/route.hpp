#pragma once

#include "stage/units.hpp"

#include <span>
#include <vector>

namespace troupe::stage {

/// Millimetres a second times milliseconds, so progress at any speed adds up without rounding.
using Micrometres = std::int64_t;
constexpr Micrometres micrometresPerMillimetre = 1000;

/// A point in a set.
struct Spot {
    SetId set;
    Point at;

    bool operator==(const Spot&) const = default;
};

struct Waypoint {
    Spot spot;
    /// The length of the leg that ends here. A door into another set is a leg of no length.
    Millimetres leg = 0;
};

/// Never empty once made.
struct Route {
    std::vector<Waypoint> points;
    Micrometres total = 0;

    void extendTo(Spot spot);
    [[nodiscard]] Spot end() const { return points.back().spot; }
};

[[nodiscard]] Route routeThrough(SetId set, std::span<const Point> points);

struct Placement {
    Spot spot;
    Facing facing;
};

/// Where `progress` along the route is, facing along that leg. A leg with no direction keeps `facing`.
[[nodiscard]] Placement placementAlong(const Route& route, Micrometres progress, Facing facing);

/// Drops the part of `route` that `here` has already passed. Where the route crosses or doubles back on itself, the
/// part nearest to `likely` progress is taken.
[[nodiscard]] Route remainderFrom(const Route& route, Point here, Micrometres likely = 0);

/// `route` without its last `length`, though never cut back through a door.
[[nodiscard]] Route stoppingShort(const Route& route, Millimetres length);

/// How far from `a` (0) to `b` (1) the point of that segment nearest to `point` lies.
[[nodiscard]] double shareNearest(Vector a, Vector b, Vector point);

} // namespace troupe::stage
