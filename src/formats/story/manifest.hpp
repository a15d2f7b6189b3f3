#pragma once

#include "world/story.hpp"

namespace troupe::formats {

/// Reads `troupe.toml`. An unknown key is a warning, and a wrong value an error.
[[nodiscard]] world::Manifest readManifest(const std::string& text, const std::string& file, Diagnostics& found);

} // namespace troupe::formats
