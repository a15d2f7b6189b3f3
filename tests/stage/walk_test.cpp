#include "base/random.hpp"
#include "stage/routing.hpp"
#include "stage/walk.hpp"

#include <gtest/gtest.h>

#include <algorithm>

namespace troupe::stage {
namespace {

constexpr SetId firstSet{0};

std::vector<Point> zigzag() {
    std::vector<Point> points;
    points.reserve(10);
    for (int i = 0; i < 10; ++i) points.push_back({i * 700, 0, i % 2 * 900});
    return points;
}

TEST(Walk, ATenPointPathTurnsOnceAndArrivesOnceInEitherDirection) {
    std::vector<Point> points = zigzag();
    for (int direction = 0; direction < 2; ++direction, std::reverse(points.begin(), points.end())) {
        Walk walk = startWalk(WalkKind::Path, routeThrough(firstSet, points), {128});
        Stride stride{{{}, {128}}};
        int turns = 0;
        int moves = 0;
        while (!stride.arrived) {
            stride = advanceWalk(walk, stride.placement.facing, 1200);
            turns += stride.turned ? 1 : 0;
            moves += stride.placement.spot.at != points.front() ? 1 : 0;
        }
        EXPECT_EQ(turns, 1);
        EXPECT_EQ(moves, 9 * 1140 / 60) << "no distance is lost at the corners";
        EXPECT_EQ(stride.placement.spot.at, points.back());
        EXPECT_EQ(stride.placement.facing, bearing(points[8], points[9]));
    }
}

TEST(Walk, TheOpeningTurnGoesTheShortWayAndMovesNobody) {
    Walk walk = startWalk(WalkKind::Straight, routeThrough(firstSet, std::array<Point, 2>{{{}, {-1000, 0, 1000}}}), {});
    const Stride first = advanceWalk(walk, {}, 1000);
    EXPECT_EQ(std::tuple(first.placement.facing, first.turned), std::tuple(Facing{240}, false));
    const Stride second = advanceWalk(walk, first.placement.facing, 1000);
    EXPECT_EQ(std::tuple(second.placement.spot.at, second.turned), std::tuple(Point{}, true));
    EXPECT_EQ(advanceWalk(walk, second.placement.facing, 1000).placement.spot.at, (Point{-35, 0, 35}));
}

TEST(Walk, ResumedAtAnyPassItNeverJumpsOrGoesBack) {
    const std::vector<Point> thereAndBack{{0, 0, 0},       {3000, 0, 0},     {3000, 0, 1000},
                                          {1000, 0, 1000}, {1000, 0, -1000}, {1000, 0, 500}};
    for (const std::vector<Point>& points : {zigzag(), thereAndBack}) {
        const Route whole = routeThrough(firstSet, points);
        for (Micrometres progress = 0; progress <= whole.total; progress += 50'000) {
            const Point here = placementAlong(whole, progress, {}).spot.at;
            const Route rest = remainderFrom(whole, here, progress);
            EXPECT_EQ(rest.points.front().spot.at, here);
            EXPECT_NEAR(rest.total, whole.total - progress, 2000) << progress;
        }
    }
}

TEST(Walk, ResumedFromBeyondACornerItDoesNotGoBackToTheCorner) {
    const Route corner = routeThrough(firstSet, std::array<Point, 3>{{{}, {2000, 0, 0}, {2000, 0, 2000}}});
    const Route rest = remainderFrom(corner, {2500, 0, -500});
    ASSERT_EQ(rest.points.size(), 2U);
    EXPECT_EQ(rest.end().at, (Point{2000, 0, 2000}));
}

Floor slab(Millimetres left, Millimetres back, Millimetres right, Millimetres front, Millimetres y = 0) {
    return {{{left, y, back}, {right, y, back}, {right, y, front}, {left, y, front}}};
}

std::vector<Point> wayFrom(const Scenery& scenery, Point from, Point to, const Barriers& barriers = {}) {
    const Spot goal{firstSet, to};
    std::vector<Point> points;
    for (const Waypoint& next : findRoute(scenery, barriers, {firstSet, from}, {&goal, 1}).value_or(Route{}).points) {
        points.push_back(next.spot.at);
    }
    return points;
}

TEST(Routing, BendsAtTheInsideCornerOfFloorsThatOverlap) {
    const Scenery scenery{.sets = {{.floors = {slab(0, 0, 5000, 1000), slab(4000, -500, 5000, 5000)}}}};
    EXPECT_EQ(wayFrom(scenery, {500, 0, 500}, {4500, 0, 4500}),
              (std::vector<Point>{{500, 0, 500}, {4000, 0, 1000}, {4500, 0, 4500}}));
}

TEST(Routing, GoesRoundTheNearerSideOfASolidProp) {
    const Barriers crate{{{firstSet, Box::around({0, 0, 200}, {1000, 1000, 1000})}}};
    EXPECT_EQ(wayFrom({.sets = {{}}}, {-2000, 0, 0}, {2000, 0, 0}, crate),
              (std::vector<Point>{{-2000, 0, 0}, {-750, 0, -550}, {750, 0, -550}, {2000, 0, 0}}));
}

TEST(Routing, FindsNoWayPastAWallOverAGapOrIntoAProp) {
    const Scenery corridor{.sets = {{.floors = {slab(0, 0, 5000, 1000), slab(5100, 0, 7000, 1000)}}}};
    const Barriers wall{{{firstSet, Box::around({2500, 0, 500}, {200, 2000, 1000})}}};
    EXPECT_TRUE(wayFrom(corridor, {500, 0, 500}, {4500, 0, 500}, wall).empty());
    EXPECT_TRUE(wayFrom(corridor, {500, 0, 500}, {2500, 0, 500}, wall).empty());
    EXPECT_TRUE(wayFrom(corridor, {500, 0, 500}, {6000, 0, 500}).empty());
    EXPECT_EQ(wayFrom(corridor, {500, 0, 500}, {2350, 0, 500}, wall).size(), 2U) << "but right up to it";
}

TEST(Routing, TakesTheStairsAndCanTurnBackOnThem) {
    const Scenery house{
        .sets = {{.floors = {slab(0, 0, 6000, 1000), slab(0, 0, 6000, 1000, 3000)}}},
        .links = {{.set = firstSet, .farSet = firstSet, .points = {{1000, 0, 500}, {5000, 3000, 500}}}}};
    EXPECT_EQ(wayFrom(house, {3000, 0, 500}, {3000, 3000, 500}),
              (std::vector<Point>{{3000, 0, 500}, {1000, 0, 500}, {5000, 3000, 500}, {3000, 3000, 500}}));
    EXPECT_EQ(wayFrom(house, {3000, 1500, 500}, {4000, 0, 500}),
              (std::vector<Point>{{3000, 1500, 500}, {1000, 0, 500}, {4000, 0, 500}}));
    EXPECT_TRUE(wayFrom(house, {3000, 0, 500}, {3000, 3000, 500}, {.locked = {{0}}}).empty());
}

TEST(Routing, NoWayThroughAFieldOfPropsTouchesOneAndEachIsAsLongBothWays) {
    const Scenery yard{.sets = {{.floors = {slab(0, 0, 20'000, 20'000)}}}};
    Random random{11};
    const auto anywhere = [&] { return static_cast<Millimetres>(2000 + random.below(16'000)); };
    for (int trial = 0; trial < 10; ++trial) {
        Barriers barriers;
        for (int i = 0; i < 40; ++i)
            barriers.obstacles.push_back({firstSet, Box::around({anywhere(), 0, anywhere()}, {1500, 500, 900})});
        const Point from{100, 0, anywhere()};
        const Point to{19'900, 0, anywhere()};
        const Route route = routeThrough(firstSet, wayFrom(yard, from, to, barriers));
        ASSERT_GT(route.total, 0);
        EXPECT_NEAR(route.total, routeThrough(firstSet, wayFrom(yard, to, from, barriers)).total, 5000);
        for (Micrometres progress = 0; progress < route.total; progress += 60'000) {
            const Point at = placementAlong(route, progress, {}).spot.at;
            for (const Obstacle& prop : barriers.obstacles)
                ASSERT_FALSE(prop.box.widened(bodyRadius - 3).surrounds(at));
        }
    }
}

} // namespace
} // namespace troupe::stage
