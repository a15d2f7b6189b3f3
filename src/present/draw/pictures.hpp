#pragma once

#include "present/draw/canvas.hpp"

namespace troupe::present {

/// Gives each screen pixel exactly the colour that `stage::shownAt` reports.
void drawSharp(const Target& target, const stage::Picture& picture, const stage::PicturePlacement& placement);

/// Blends neighbouring pixels when enlarging, and averages them when reducing.
void drawSmooth(const Target& target, const stage::Picture& picture, const stage::PicturePlacement& placement);

/// Stretches an image over `rect`, in front of all scenery.
void drawImage(const Target& target, const stage::Image& image, const ScreenRect& rect, bool smooth);

/// Fills in the depths of a painted backdrop whose layer lies in `rect`.
void writeDepthLayer(DepthBuffer& buffer, const PixelRect& rows, const stage::DepthLayer& layer,
                     const ScreenRect& rect);

} // namespace troupe::present
