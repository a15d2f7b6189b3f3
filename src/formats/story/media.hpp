#pragma once

#include "formats/pack/bakery.hpp"
#include "script/program.hpp"
#include "talk/media.hpp"

#include <filesystem>

namespace troupe::formats {

/// Measures a story's voices, and reads its puppets and the images that its overlays name.
[[nodiscard]] talk::Media loadMedia(Bakery& bakery, const script::Program& program, Diagnostics& diagnostics);

/// What only `check` has the time for: reads each lip-sync file, and looks for each stance in its puppet.
void checkMedia(const std::filesystem::path& folder, const script::Program& program, const talk::Media& media,
                Diagnostics& diagnostics);

} // namespace troupe::formats
