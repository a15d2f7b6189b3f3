#pragma once

#include "base/diagnostic.hpp"
#include "screenplay/voices.hpp"

#include <filesystem>

namespace troupe::formats {

/// Finds and measures `voice/<locale>/<line id>.<extension>`, decoding nothing. Folders inside a locale's are only
/// for tidiness. Where a line has several files, a recording wins over a scratch voice, then the best format does.
[[nodiscard]] screenplay::Voices indexVoices(const std::filesystem::path& storyFolder, Diagnostics& diagnostics);

} // namespace troupe::formats
