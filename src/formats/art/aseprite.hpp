#pragma once

#include "formats/art/animation.hpp"

namespace troupe::formats {

[[nodiscard]] bool isAseprite(std::string_view bytes);
[[nodiscard]] Result<Animation> decodeAseprite(const std::filesystem::path& file, std::string_view bytes);

/// Reads the JSON that Aseprite exports with a sprite sheet, as a hash or an array, and the image that it names.
[[nodiscard]] Result<Animation> readAsepriteSheet(const std::filesystem::path& storyFolder,
                                                  const std::filesystem::path& file);

} // namespace troupe::formats
