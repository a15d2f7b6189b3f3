#pragma once

#include "present/frame.hpp"

namespace troupe::present {

/// Paints every pixel of some whole rows, and notes in `depths`, which must be open there, whatever can hide an actor.
void drawSetting(const Setting& setting, Canvas& canvas, DepthBuffer& depths, const PixelRect& rows);

} // namespace troupe::present
