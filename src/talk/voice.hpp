#pragma once

#include "talk/talk.hpp"

namespace troupe::talk {

/// The line's recording for the present locale and player, or null.
[[nodiscard]] const screenplay::Voice* voiceOf(const Talk& talk, const screenplay::Worded& line);

/// What `#lasts` says, else the length of its voice, else the time that its text takes to read.
[[nodiscard]] Millis timeToSay(const Talk& talk, const screenplay::Worded& line);

/// A line that can be heard now.
struct Heard {
    enum class Why : std::uint8_t { Said, Answered, Repeated, Idle };

    Why why = Why::Said;
    script::Value speaker;
    screenplay::Worded line;
    /// Its `elapsed` runs on while a choice holds story time, so that nobody stops in mid-word.
    screenplay::Utterance utterance;
    /// Whether its text is to be shown.
    bool captioned = true;
    /// Whether it belongs to the close-up or overlay in front, and so to the subtitle band.
    bool inFront = false;
};

/// Oldest first.
[[nodiscard]] std::vector<Heard> heardNow(const Talk& talk);

} // namespace troupe::talk
