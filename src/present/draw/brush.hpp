#pragma once

#include "present/draw/mask.hpp"

#include <functional>

namespace troupe::present {

/// Paints shapes that lie at one depth. At depth 0 nothing hides them.
struct Brush {
    Target target;
    float depth = 0;

    [[nodiscard]] Mask mask(const Path& path) const { return maskOf(path, target); }

    void fill(const Mask& shape, Colour colour) const;
    void fill(const Path& shape, Colour colour) const { fill(mask(shape), colour); }

    /// Shows what is there through a coloured filter, whose alpha is its strength.
    void shade(const Mask& shape, Colour filter) const;

    /// An ellipse that is `colour` in the middle and fades to nothing at its edge.
    void glow(ScreenPoint centre, double radiusX, double radiusY, Colour colour) const;

    /// Fills with a colour that changes slowly across the screen, and ignores depth. The vector holds red, green and
    /// blue, from 0 to 255.
    void wash(const Mask& shape, const std::function<stage::Vector(double x, double y)>& colourAt) const;
};

} // namespace troupe::present
