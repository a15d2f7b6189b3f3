#pragma once

#include "stage/route.hpp"
#include "stage/scenery.hpp"

// Where feet can go.
namespace troupe::stage {

/// Walkers keep this far from solid props.
constexpr Millimetres bodyRadius = 250;

/// Points whose heights differ by no more than this are on one level.
constexpr Millimetres highestStep = 300;

[[nodiscard]] bool onOneLevel(Millimetres a, Millimetres b);

/// A box with upright sides.
struct Box {
    Point low;
    Point high;

    [[nodiscard]] static Box around(Point base, Point size);
    [[nodiscard]] Box widened(Millimetres margin) const;
    [[nodiscard]] Box including(Point point) const;
    [[nodiscard]] Vector middle() const { return (toVector(low) + toVector(high)) * 0.5; }
    /// Whether the point is strictly within the sides, at any height.
    [[nodiscard]] bool surrounds(Point point) const;
    /// Whether it is in the way of someone who stands at height `y`.
    [[nodiscard]] bool blocksLevel(Millimetres y) const;

    bool operator==(const Box&) const = default;
};

/// The least depth from 0 up at which the ray is inside the box.
[[nodiscard]] std::optional<double> depthOfHit(const Ray& ray, const Box& box);
[[nodiscard]] std::optional<double> depthOfHit(const Ray& ray, const Floor& floor);

/// Whether the point is within the outline or on it, at any height.
[[nodiscard]] bool covers(const Floor& floor, Vector point);

[[nodiscard]] bool isOnFloor(const Set& set, Point point);

/// Whether the whole straight line is over the floors of the level of `from`.
[[nodiscard]] bool staysOnFloor(const Set& set, Point from, Point to);

/// The nearest point of any floor, with the floors at or below `point` preferred.
[[nodiscard]] Point nearestOnFloor(const Set& set, Point point);

/// Each place on that level where a way over the floor might have to bend.
[[nodiscard]] std::vector<Point> floorCorners(const Set& set, Millimetres y);

/// Nothing for a set whose ground has no edge.
[[nodiscard]] std::optional<Box> floorBounds(const Set& set);

} // namespace troupe::stage
