#pragma once

#include "formats/art/image.hpp"

namespace troupe::formats {

[[nodiscard]] bool isSvg(const std::filesystem::path& file, std::string_view bytes);

/// A layer is any element, by its id or by the label that Inkscape shows.
[[nodiscard]] Result<stage::Image> drawSvg(const std::filesystem::path& file, const ImageWanted& wanted);

/// The names of the groups at the top of the drawing, from back to front.
[[nodiscard]] Result<std::vector<std::string>> svgLayers(const std::filesystem::path& file);

} // namespace troupe::formats
