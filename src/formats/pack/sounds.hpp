#pragma once

#include "formats/pack/writer.hpp"
#include "world/story.hpp"

#include <filesystem>

namespace troupe::formats {

/// Adds the story's voices with their lip sync, and the sounds that its script could name.
[[nodiscard]] Status addSounds(const world::Story& story, const std::filesystem::path& folder, PackWriter& writer,
                               Diagnostics& found);

} // namespace troupe::formats
