#pragma once

#include "formats/story/load.hpp"

namespace troupe::formats {

struct BuildOptions {
    /// Backdrops' colours may be this many levels out, from 0 to `world::pack::highestTolerance`.
    int tolerance = 0;
    /// Where a story from another format starts.
    std::string start;
};

struct BuiltPack {
    /// Empty when there is an error.
    std::string bytes;
    Diagnostics diagnostics;
    /// As the pack gives it back.
    std::unique_ptr<world::Story> story;
};

/// Bakes whatever `loadStory` takes into a pack, and makes sure that it loads. A pack is given back as it is.
[[nodiscard]] BuiltPack buildPack(const std::filesystem::path& path, const BuildOptions& options = {});

} // namespace troupe::formats
