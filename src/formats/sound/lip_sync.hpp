#pragma once

#include "formats/sound/spectrum.hpp"

namespace troupe::formats {

/// Lip sync from a recording of `text`. Where the recording plainly says something else, the sound alone is used.
[[nodiscard]] screenplay::MouthTrack mouthsFromSound(std::span<const Slice> spectrum, std::string_view text,
                                                     std::string_view locale);

} // namespace troupe::formats
