#pragma once

#include "base/result.hpp"
#include "world/story.hpp"

#include <filesystem>

namespace troupe::tools {

struct VoicingOptions {
    /// Empty for the story's own.
    std::string locale;
    bool ogg = false;
    bool lips = false;
};

/// Counts of lines.
struct VoicingReport {
    std::size_t made = 0;
    std::size_t current = 0;
    std::size_t recorded = 0;
    std::size_t varying = 0;
    std::size_t untranslated = 0;
    std::size_t lipFiles = 0;
};

/// Gives each line that has no recording a synthetic voice, and makes again those whose text or speaker has changed.
/// It replaces no file but those that it made and nobody has touched since.
[[nodiscard]] Result<VoicingReport> makeScratchVoices(const world::Story& story, const std::filesystem::path& folder,
                                                      const VoicingOptions& options);

} // namespace troupe::tools
