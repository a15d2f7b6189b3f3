#pragma once

#include "present/frame.hpp"

namespace troupe::present {

/// Paints every pixel of the canvas, and notes the depth of whatever can hide an actor.
void drawSetting(const Setting& setting, Canvas& canvas, DepthBuffer& depths);

} // namespace troupe::present
