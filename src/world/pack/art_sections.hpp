#pragma once

#include "stage/art_source.hpp"
#include "talk/puppet.hpp"
#include "world/pack/fields.hpp"

// The sections that hold art.
namespace troupe::world::pack {

/// A sprite that is not yet of any height, so that actors of all heights share one section.
struct UnsizedSprite {
    stage::Sprite sprite;
    /// The rows of pixels that the standing figure covers.
    int figureHeight = 1;

    [[nodiscard]] stage::Sprite sized(stage::Millimetres height) && {
        sprite.millimetresPerPixel = static_cast<double>(height) / figureHeight;
        return std::move(sprite);
    }
};

/// The names of sections whose art depends on more than its file.
[[nodiscard]] std::string depthSectionName(std::string_view file, bool whiteIsNear);
[[nodiscard]] std::string mapSectionName(std::string_view file, stage::Millimetres tileWidth);

void describe(Fields& fields, stage::Image& image);
void describe(Fields& fields, stage::DepthLayer& depth);
void describe(Fields& fields, UnsizedSprite& unsized);
void describe(Fields& fields, stage::MapScenery& map);
void describe(Fields& fields, talk::Puppet& puppet);

} // namespace troupe::world::pack
