#pragma once

#include "present/text/typesetter.hpp"
#include "world/world.hpp"

namespace troupe::apps {

struct Cue {
    Millis start{0};
    Millis end{0};
    std::string id;
    /// Empty for narration.
    std::string speaker;
    present::StyledText text;
};

/// Adds a cue for a `line` event, and ends one early for a `lineEnd`.
void noteCue(std::vector<Cue>& cues, const world::Event& event);

enum class SubtitleFormat : std::uint8_t { SubRip, WebVtt };

[[nodiscard]] std::string formatSubtitles(const std::vector<Cue>& cues, SubtitleFormat format);

} // namespace troupe::apps
