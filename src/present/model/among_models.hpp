#pragma once

#include "present/frame.hpp"
#include "present/model/raster.hpp"

namespace troupe::present {

/// Draws the items of a frame that has models in it, so that models, sprites and stand-ins hide one another pixel by
/// pixel. `depths` is scratch space of the canvas's size, of which only the rows of the clip are touched.
void drawAmongModels(const Target& target, std::span<const Item> items, SharedDepths& depths);

} // namespace troupe::present
