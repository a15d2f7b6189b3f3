#include "stage/ground.hpp"

#include <algorithm>
#include <cmath>

namespace troupe::stage {
namespace {

/// A point that was rounded off an edge still counts as on it.
constexpr double edgeSlack = 2;

/// A prop whose base is higher than this above the floor is walked under.
constexpr Millimetres headroom = 1800;

Vector flattened(Vector v) {
    return {v.x, 0, v.z};
}

double crossAlongGround(Vector a, Vector b) {
    return a.x * b.z - a.z * b.x;
}

template <typename Visit>
void forEachEdge(const Floor& floor, Visit visit) {
    for (std::size_t i = 0, before = floor.outline.size() - 1; i < floor.outline.size(); before = i++) {
        visit(flattened(toVector(floor.outline[before])), flattened(toVector(floor.outline[i])));
    }
}

Vector nearestOnEdge(Vector a, Vector b, Vector point) {
    return a + (b - a) * shareNearest(a, b, point);
}

/// How far along `from` to `to` it crosses the edge from `a` to `b`.
std::optional<double> crossingShare(Vector from, Vector to, Vector a, Vector b) {
    const double slant = crossAlongGround(to - from, b - a);
    if (slant == 0) return std::nullopt;
    const double share = crossAlongGround(a - from, b - a) / slant;
    const double alongEdge = crossAlongGround(a - from, to - from) / slant;
    if (share < 0 || share > 1 || alongEdge < 0 || alongEdge > 1) return std::nullopt;
    return share;
}

Millimetres levelOf(const Floor& floor) {
    return floor.outline.front().y;
}

bool anyFloorCovers(const Set& set, Millimetres y, Vector point) {
    return set.floors.empty() || std::any_of(set.floors.begin(), set.floors.end(), [&](const Floor& floor) {
               return onOneLevel(levelOf(floor), y) && covers(floor, point);
           });
}

} // namespace

bool onOneLevel(Millimetres a, Millimetres b) {
    return std::abs(a - b) <= highestStep;
}

Box Box::around(Point base, Point size) {
    return {{base.x - size.x / 2, base.y, base.z - size.z / 2},
            {base.x + size.x / 2, base.y + size.y, base.z + size.z / 2}};
}

Box Box::widened(Millimetres margin) const {
    return {{low.x - margin, low.y, low.z - margin}, {high.x + margin, high.y, high.z + margin}};
}

Box Box::including(Point point) const {
    return {{std::min(low.x, point.x), std::min(low.y, point.y), std::min(low.z, point.z)},
            {std::max(high.x, point.x), std::max(high.y, point.y), std::max(high.z, point.z)}};
}

bool Box::surrounds(Point point) const {
    return point.x > low.x && point.x < high.x && point.z > low.z && point.z < high.z;
}

bool Box::blocksLevel(Millimetres y) const {
    return high.y > y && low.y < y + headroom;
}

std::optional<double> depthOfHit(const Ray& ray, const Box& box) {
    double enters = 0;
    double leaves = infinitelyFar;
    const auto clip = [&](double origin, double direction, double low, double high) {
        if (direction == 0) {
            if (origin < low || origin > high) leaves = -1;
            return;
        }
        const double a = (low - origin) / direction;
        const double b = (high - origin) / direction;
        enters = std::max(enters, std::min(a, b));
        leaves = std::min(leaves, std::max(a, b));
    };
    clip(ray.origin.x, ray.direction.x, box.low.x, box.high.x);
    clip(ray.origin.y, ray.direction.y, box.low.y, box.high.y);
    clip(ray.origin.z, ray.direction.z, box.low.z, box.high.z);
    return enters <= leaves ? std::optional(enters) : std::nullopt;
}

std::optional<double> depthOfHit(const Ray& ray, const Floor& floor) {
    if (ray.direction.y == 0) return std::nullopt;
    const double depth = (levelOf(floor) - ray.origin.y) / ray.direction.y;
    if (depth < nearestDepth || !covers(floor, ray.origin + ray.direction * depth)) return std::nullopt;
    return depth;
}

bool covers(const Floor& floor, Vector point) {
    point = flattened(point);
    bool inside = false;
    forEachEdge(floor, [&](Vector a, Vector b) {
        const bool straddles = (a.z > point.z) != (b.z > point.z);
        if (straddles && point.x < a.x + (b.x - a.x) * (point.z - a.z) / (b.z - a.z)) inside = !inside;
    });
    if (inside) return true;
    forEachEdge(floor, [&](Vector a, Vector b) {
        const Vector gap = nearestOnEdge(a, b, point) - point;
        inside = inside || dot(gap, gap) <= edgeSlack * edgeSlack;
    });
    return inside;
}

bool isOnFloor(const Set& set, Point point) {
    return anyFloorCovers(set, point.y, toVector(point));
}

bool staysOnFloor(const Set& set, Point from, Point to) {
    const Vector start = flattened(toVector(from));
    const Vector end = flattened(toVector(to));
    // Between two crossings of an edge the line is wholly on the floor or wholly off it.
    std::vector<double> cuts{0, 1};
    for (const Floor& floor : set.floors) {
        if (!onOneLevel(levelOf(floor), from.y)) continue;
        forEachEdge(floor, [&](Vector a, Vector b) {
            if (const std::optional<double> share = crossingShare(start, end, a, b)) cuts.push_back(*share);
        });
    }
    std::sort(cuts.begin(), cuts.end());
    for (std::size_t i = 1; i < cuts.size(); ++i) {
        if (!anyFloorCovers(set, from.y, start + (end - start) * ((cuts[i - 1] + cuts[i]) / 2))) return false;
    }
    return true;
}

Point nearestOnFloor(const Set& set, Point point) {
    // A picture high on a wall is nearer to the floor above it, yet is reached from the one below.
    constexpr double aboveCounts = 10;
    const Vector under = flattened(toVector(point));
    Point best = point;
    double least = infinitelyFar;
    for (const Floor& floor : set.floors) {
        const double rise = levelOf(floor) - point.y;
        const auto offer = [&](Vector spot) {
            const double cost = lengthOf(spot - under) + (rise > highestStep ? rise * aboveCounts : std::abs(rise));
            if (cost >= least) return;
            least = cost;
            best = toPoint({spot.x, static_cast<double>(levelOf(floor)), spot.z});
        };
        if (covers(floor, under)) offer(under);
        forEachEdge(floor, [&](Vector a, Vector b) { offer(nearestOnEdge(a, b, under)); });
    }
    return best;
}

std::vector<Point> floorCorners(const Set& set, Millimetres y) {
    std::vector<Point> corners;
    for (std::size_t i = 0; i < set.floors.size(); ++i) {
        const Floor& floor = set.floors[i];
        if (!onOneLevel(levelOf(floor), y)) continue;
        corners.insert(corners.end(), floor.outline.begin(), floor.outline.end());
        // Floors that overlap make new corners where their edges cross.
        for (const Floor& earlier : std::span(set.floors).first(i)) {
            if (!onOneLevel(levelOf(earlier), y)) continue;
            forEachEdge(floor, [&](Vector a, Vector b) {
                forEachEdge(earlier, [&](Vector c, Vector d) {
                    const std::optional<double> share = crossingShare(a, b, c, d);
                    if (share) corners.push_back(toPoint(a + (b - a) * *share + toVector({0, levelOf(floor), 0})));
                });
            });
        }
    }
    return corners;
}

std::optional<Box> floorBounds(const Set& set) {
    if (set.floors.empty()) return std::nullopt;
    Box bounds{set.floors.front().outline.front(), set.floors.front().outline.front()};
    for (const Floor& floor : set.floors) {
        for (const Point corner : floor.outline) bounds = bounds.including(corner);
    }
    return bounds;
}

} // namespace troupe::stage
