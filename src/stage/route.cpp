#include "stage/route.hpp"

#include <algorithm>
#include <cstdlib>

namespace troupe::stage {
namespace {

/// Positions are rounded, so an actor on a leg can be this far from its true line.
constexpr double roundingSlack = 2;

Vector partWay(Point a, Point b, double share) {
    return toVector(a) + (toVector(b) - toVector(a)) * share;
}

Micrometres lengthOfLeg(const Waypoint& end) {
    return end.leg * micrometresPerMillimetre;
}

} // namespace

void Route::extendTo(Spot spot) {
    if (!points.empty() && end() == spot) return;
    const bool walked = !points.empty() && end().set == spot.set;
    points.push_back({spot, walked ? distanceBetween(end().at, spot.at) : 0});
    total += lengthOfLeg(points.back());
}

Route routeThrough(SetId set, std::span<const Point> points) {
    Route route;
    for (const Point point : points) route.extendTo({set, point});
    return route;
}

Placement placementAlong(const Route& route, Micrometres progress, Facing facing) {
    for (std::size_t i = 1; i < route.points.size(); ++i) {
        const Spot& from = route.points[i - 1].spot;
        const Spot& to = route.points[i].spot;
        const Micrometres length = lengthOfLeg(route.points[i]);
        const bool last = i + 1 == route.points.size();
        if (progress >= length && !last) {
            progress -= length;
            continue;
        }
        if (from.set == to.set && groundDistance(from.at, to.at) > 0) facing = bearing(from.at, to.at);
        if (progress >= length) break;
        const double share = static_cast<double>(progress) / static_cast<double>(length);
        return {{to.set, toPoint(partWay(from.at, to.at, share))}, facing};
    }
    return {route.end(), facing};
}

double shareNearest(Vector a, Vector b, Vector point) {
    const double squared = dot(b - a, b - a);
    return squared == 0 ? 0 : std::clamp(dot(point - a, b - a) / squared, 0.0, 1.0);
}

Route remainderFrom(const Route& route, Point here, Micrometres likely) {
    struct Nearest {
        double distance;
        Micrometres surprise;
        std::size_t next;
    };
    std::vector<Nearest> legs;
    Micrometres start = 0;
    double least = farthestCoordinate * 4.0;
    for (std::size_t i = 1; i < route.points.size(); ++i) {
        const Point from = route.points[i - 1].spot.at;
        const Point to = route.points[i].spot.at;
        const double share = shareNearest(toVector(from), toVector(to), toVector(here));
        const Micrometres length = lengthOfLeg(route.points[i]);
        const Micrometres along = start + static_cast<Micrometres>(share * static_cast<double>(length));
        // Someone who stands beyond the end of a leg has passed that corner.
        legs.push_back({lengthOf(partWay(from, to, share) - toVector(here)), std::abs(along - likely),
                        share < 1 ? i : std::min(i + 1, route.points.size() - 1)});
        least = std::min(least, legs.back().distance);
        start += length;
    }
    std::erase_if(legs, [&](const Nearest& leg) { return leg.distance > least + roundingSlack; });
    const auto best = std::min_element(legs.begin(), legs.end(),
                                       [](const Nearest& a, const Nearest& b) { return a.surprise < b.surprise; });
    Route rest;
    rest.extendTo({route.end().set, here});
    for (std::size_t i = legs.empty() ? 0 : best->next; i < route.points.size(); ++i) {
        rest.extendTo(route.points[i].spot);
    }
    return rest;
}

Route stoppingShort(const Route& route, Millimetres length) {
    Route kept = route;
    while (kept.points.size() > 1 && length > 0) {
        const Waypoint last = kept.points.back();
        if (kept.points[kept.points.size() - 2].spot.set != last.spot.set) break;
        kept.points.pop_back();
        kept.total -= lengthOfLeg(last);
        if (last.leg > length) {
            const double share = static_cast<double>(last.leg - length) / last.leg;
            kept.extendTo({last.spot.set, toPoint(partWay(kept.end().at, last.spot.at, share))});
        }
        length -= last.leg;
    }
    return kept;
}

} // namespace troupe::stage
