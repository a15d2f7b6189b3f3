#pragma once

#include "tools/explore/explore.hpp"

namespace troupe::tools::explore {

struct ReplayText {
    /// As `troupe run --input` reads it.
    std::string text;
    /// Each input in words: an option's text, or the replay's line.
    std::vector<std::string> path;
};

/// Plays the route from `start` to learn the words of the options that it picks. `title` heads it as a comment.
[[nodiscard]] ReplayText replayTextOf(const world::World& start, const Route& route, std::string_view title);

} // namespace troupe::tools::explore
