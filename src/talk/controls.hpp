#pragma once

#include "talk/talk.hpp"

// What keys and clicks do to a conversation. Each gives false for an input that should go on to the set and the story.
namespace troupe::talk {

[[nodiscard]] bool takesKey(Talk& talk, std::string_view name);

struct ClickPlace {
    double x = 0;
    double y = 0;
    stage::ScreenSize screen;
};

/// A click on a thing by its name has no place.
[[nodiscard]] bool takesClick(Talk& talk, const std::optional<ClickPlace>& place);

} // namespace troupe::talk
