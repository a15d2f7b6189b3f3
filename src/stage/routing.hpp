#pragma once

#include "stage/ground.hpp"

namespace troupe::stage {

/// The room that a solid prop takes up.
struct Obstacle {
    SetId set;
    Box box;
};

/// What is in a walker's way just now.
struct Barriers {
    std::vector<Obstacle> obstacles;
    std::vector<LinkId> locked;
};

/// The shortest way from `from` to any of `goals`: over the floor, round obstacles, and by stairs and doors. Someone
/// who stands off the floor first steps onto it.
[[nodiscard]] std::optional<Route> findRoute(const Scenery& scenery, const Barriers& barriers, Spot from,
                                             std::span<const Spot> goals);

/// Places on the floor from which someone can use a prop that fills `box`.
[[nodiscard]] std::vector<Spot> spotsBeside(const Scenery& scenery, SetId set, const Box& box);

} // namespace troupe::stage
