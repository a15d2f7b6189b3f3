#pragma once

#include "formats/art/animation.hpp"

namespace troupe::formats {

/// Makes each tag a pose, or one view of a pose: `walk_left`, `walk NE`, `walk@96`. A view that has no opposite is
/// mirrored to make one. With no tags, all the frames are the pose `stand`. The figure stands `height` tall.
[[nodiscard]] Result<stage::Sprite> makeSprite(const std::filesystem::path& file, const Animation& animation,
                                               stage::Millimetres height);

} // namespace troupe::formats
