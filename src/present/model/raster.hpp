#pragma once

#include "present/model/facets.hpp"

namespace troupe::present {

/// The depths of an area as it is being drawn. Sprites and stand-ins are ordered among themselves by their feet, so
/// their depths hide only models.
struct SharedDepths {
    /// Scenery and models.
    DepthBuffer solid;
    DepthBuffer flat;
    ScreenSize size{0, 0};

    void resize(ScreenSize wanted) {
        if (size == wanted) return;
        size = wanted;
        solid.reset(size);
        flat.reset(size);
    }
};

/// Draws models that cut into one another, with eight samples to a pixel. With `depths`, they are hidden by what is
/// there and add their own. What lands inside the clip does not depend on the clip.
void drawFacets(Canvas& canvas, const PixelRect& clip, std::span<const Facets* const> models, SharedDepths* depths);

} // namespace troupe::present
