#pragma once

#include "talk/talk.hpp"

namespace troupe::talk {

/// Starts a line, and holds the caller until it has been said.
script::Outcome say(Talk& talk, const script::Call& call, script::Value speaker, script::Value addressee,
                    script::Value line);

/// If the option that was picked has a voice, says it, and holds the choice's fiber until then.
bool sayAnswer(Talk& talk, const Prompt& prompt, script::Value option, script::Value answer);

enum class SpeechEnd : std::uint8_t { Said, Cut };

/// Ends one of `Talk::speeches` and lets its fiber go on.
void endSpeech(Talk& talk, std::size_t index, SpeechEnd how);

/// Raises the `line` event of a speech. `again` marks one that a loaded save was in the middle of.
void announce(Talk& talk, const Speech& speech, bool again = false);

void addSpeechCommands(script::Vocabulary& vocabulary);

} // namespace troupe::talk
