#pragma once

#include "stage/route.hpp"
#include "stage/tableau.hpp"

// What shows in a tableau, and what is under a pixel. Both use the shapes and the mapping that drawing uses.
namespace troupe::stage {

/// Whether any of the figure is in the picture and in front of the scenery. Other figures do not count as hiding it.
[[nodiscard]] bool isVisible(const Tableau& tableau, const Projection& projection, const Figure& figure);
[[nodiscard]] bool isVisible(const Tableau& tableau, const Projection& projection, const PlacedProp& prop);

/// Each is the nearest of its kind that shows at the pixel.
struct Hits {
    ActorId actor;
    PropId prop;
    /// The point of a floor or of stairs, whether or not something stands in front of it.
    std::optional<Point> ground;
};

[[nodiscard]] Hits hitTest(const Tableau& tableau, ScreenSize screen, int x, int y);

} // namespace troupe::stage
