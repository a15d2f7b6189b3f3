#include "stage/units.hpp"

#include "base/maths.hpp"

#include <algorithm>
#include <cmath>

namespace troupe::stage {

constexpr double radiansPerFacingStep = 2 * maths::pi / Facing::fullTurn;

double lengthOf(Vector v) {
    return std::sqrt(dot(v, v));
}

Millimetres wholeMillimetres(double millimetres) {
    constexpr double limit = farthestCoordinate;
    if (std::isnan(millimetres)) return 0;
    return static_cast<Millimetres>(maths::round(std::clamp(millimetres, -limit, limit)));
}

Point toPoint(Vector v) {
    return {wholeMillimetres(v.x), wholeMillimetres(v.y), wholeMillimetres(v.z)};
}

Millimetres distanceBetween(Point a, Point b) {
    return static_cast<Millimetres>(maths::round(lengthOf(toVector(a) - toVector(b))));
}

Millimetres groundDistance(Point a, Point b) {
    return distanceBetween({a.x, 0, a.z}, {b.x, 0, b.z});
}

Facing nearestFacing(double steps) {
    if (!std::isfinite(steps)) return {};
    return turned({}, static_cast<int>(maths::modulo(maths::round(steps), Facing::fullTurn)));
}

Facing bearing(Vector from, Vector to) {
    return nearestFacing(maths::atan2(to.x - from.x, to.z - from.z) / radiansPerFacingStep);
}

Facing bearing(Point from, Point to) {
    return bearing(toVector(from), toVector(to));
}

Vector directionOf(double steps) {
    return {maths::sin(steps * radiansPerFacingStep), 0, maths::cos(steps * radiansPerFacingStep)};
}

Vector fromBodyFrame(Vector local, double steps) {
    const Vector forwards = directionOf(steps);
    return Axes{{}, {forwards.z, 0, -forwards.x}, {0, 1, 0}, forwards}.along(local);
}

Point ahead(Point from, Facing facing, Millimetres distance) {
    return toPoint(toVector(from) + directionOf(facing.steps) * distance);
}

} // namespace troupe::stage
