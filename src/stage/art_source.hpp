#pragma once

#include "base/result.hpp"
#include "stage/scenery.hpp"

namespace troupe::stage {

/// A set as a map editor drew it. Its marks, paths and props do not yet belong to a set, and a path's ends are
/// indices into `marks`.
struct MapScenery {
    Image picture;
    /// Flat, and in register with the picture.
    Camera camera;
    /// With no levels when nothing on the map hides anyone.
    DepthLayer depth;
    std::vector<Floor> floors;
    std::vector<Mark> marks;
    std::vector<Path> paths;
    std::vector<Prop> props;
};

/// Where a story's art comes from, by the names that its fields give. It is asked only while the story is loaded.
class ArtSource {
public:
    virtual ~ArtSource() = default;

    [[nodiscard]] virtual Result<Image> image(std::string_view name) = 0;
    /// Only the size and the levels are filled in. Level 0 is black, or white if `whiteIsNear`.
    [[nodiscard]] virtual Result<DepthLayer> greyLevels(std::string_view name, bool whiteIsNear) = 0;
    [[nodiscard]] virtual Result<Sprite> sprite(std::string_view name, Millimetres height) = 0;
    [[nodiscard]] virtual Result<MapScenery> map(std::string_view name, Millimetres tileWidth) = 0;
};

} // namespace troupe::stage
