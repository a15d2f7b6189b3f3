#pragma once

#include "script/event.hpp"

namespace troupe::tools {

/// What an event adds to the transcript: whole lines, or nothing. A story's control characters are replaced.
[[nodiscard]] std::string transcriptOf(const script::Event& event);

} // namespace troupe::tools
