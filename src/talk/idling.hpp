#pragma once

#include "talk/talk.hpp"

// What characters do while the player reads a choice. It is all on play time and the ambient stream.
namespace troupe::talk {

/// Sets the idles going, as a choice opens.
void startIdles(Talk& talk);
void stopIdles(Talk& talk);

/// Brings the conversation up to the runtime's play time, firing the idles that have come due on the way.
void passPlayTime(Talk& talk);

/// Reports intervals that make no sense.
void checkIdles(const script::Program& program, Diagnostics& found);

void addIdleVocabulary(script::Vocabulary& vocabulary);

} // namespace troupe::talk
