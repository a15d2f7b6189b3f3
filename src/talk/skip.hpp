#pragma once

#include "talk/talk.hpp"

namespace troupe::talk {

/// Cuts what the conversation in front is saying. With `wholeSpeech`, its later lines take no time either, until the
/// next choice or its end. Gives false when it is saying nothing.
bool skip(Talk& talk, bool wholeSpeech);

/// Whether a skip takes the line that `fiber` is starting.
[[nodiscard]] bool skipsLine(Talk& talk, script::FiberId fiber);

void stopSkipping(Talk& talk);

} // namespace troupe::talk
