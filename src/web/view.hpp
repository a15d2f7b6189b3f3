#pragma once

#include "present/layout/balloons.hpp"
#include "present/moment.hpp"
#include "world/world.hpp"

// What the page shows as its own elements. page/types.js describes each record.
namespace troupe::web {

/// What changes only with the story or the settings.
[[nodiscard]] Data aboutOf(const world::World& world);

/// Starts a view with all that the player can press.
[[nodiscard]] Data viewOf(const world::World& world, const present::Moment& moment);

/// Adds the lines and the title to a view.
void addWords(Data& view, const present::Moment& moment, const present::BalloonPlacer& placer);

} // namespace troupe::web
