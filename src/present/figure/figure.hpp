#pragma once

#include "present/draw/canvas.hpp"
#include "present/figure/expression.hpp"

namespace troupe::present {

void drawStandIn(const Target& target, const stage::StandIn& standIn, const Expression& expression);

/// Holds the figure with its outline.
[[nodiscard]] PixelRect reachOf(const stage::StandIn& standIn);

} // namespace troupe::present
