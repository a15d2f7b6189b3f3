#pragma once

#include "base/result.hpp"
#include "talk/talk.hpp"

// Lines that are named by their id or their subtitle.
namespace troupe::talk {

/// A line of the story, ready to say. Away from where it is written, its placeholders can only be global names.
[[nodiscard]] Result<script::Value> recallLine(Talk& talk, script::TextId id);

void addSpeakCommands(script::Vocabulary& vocabulary);

} // namespace troupe::talk
