#pragma once

#include "talk/talk.hpp"

// Playing the last exchange again. It is all on play time, so no script runs and the hash stays as it is.
namespace troupe::talk {

/// Starts a new exchange. `picked` counts among the options offered, and is -1 for none.
void rememberChoice(Talk& talk, const Prompt& prompt, int picked);
void rememberReply(Talk& talk, const Speech& speech);

/// Starts a repeat, or stops the one that is playing.
void toggleRepeat(Talk& talk);
[[nodiscard]] bool isRepeating(const Talk& talk);

/// Silences a repeat or an idle line.
void stopAsides(Talk& talk);

} // namespace troupe::talk
