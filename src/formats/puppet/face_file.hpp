#pragma once

#include "base/result.hpp"
#include "talk/puppet.hpp"

namespace troupe::formats {

/// Reads authored face records. Each row is `SECONDS PICTURE [DX DY]`, where the picture is named as the puppet's art
/// is. `LAYER/*` leaves the picture to the face and only moves it, and `LAYER/-` hides the layer.
[[nodiscard]] Result<talk::FaceTrack> readFaceFile(std::string_view text, const std::string& file,
                                                   const talk::Puppet& puppet);

} // namespace troupe::formats
