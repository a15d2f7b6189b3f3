#pragma once

#include "talk/voice.hpp"

// From a conversation's state to what is drawn. With no `recordings`, lips follow the text.
namespace troupe::talk {

/// The face of a character or a label, in or out of a close-up. `heard` is what `heardNow` gives.
[[nodiscard]] Face faceOf(const Talk& talk, script::Value who, std::span<const Heard> heard,
                          screenplay::Recordings* recordings);

/// The face of a label that is on the set and says nothing: it only blinks.
[[nodiscard]] Face silentFaceOf(const Talk& talk, std::string_view name);

[[nodiscard]] CloseUpView closeUpViewOf(const Talk& talk, std::span<const Heard> heard,
                                        screenplay::Recordings* recordings);

} // namespace troupe::talk
