#pragma once

#include "stage/art.hpp"

namespace troupe::formats {

/// The bytes of a PNG file, which has an alpha channel only if the image needs one.
[[nodiscard]] std::string encodePng(const stage::Image& image);

} // namespace troupe::formats
