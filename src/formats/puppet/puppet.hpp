#pragma once

#include "base/result.hpp"
#include "talk/puppet.hpp"

#include <filesystem>

namespace troupe::formats {

/// Reads a folder of images, an Aseprite file, a layered SVG or one picture, with any `.face` files that go with it.
/// `name` is as the story wrote it.
[[nodiscard]] Result<talk::Puppet> readPuppet(const std::filesystem::path& storyFolder, std::string_view name);

} // namespace troupe::formats
