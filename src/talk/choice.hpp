#pragma once

#include "base/result.hpp"
#include "talk/talk.hpp"

namespace troupe::talk {

/// Opens a prompt, or queues it behind the one that is open, and holds the caller until it is answered.
script::Outcome offer(Talk& talk, const script::Call& call, Prompt prompt);

/// Answers the open choice with one of those offered, from 0. -1 is Escape, which does nothing to a choice that cannot
/// be cancelled.
[[nodiscard]] Status choose(Talk& talk, std::int64_t offered);
/// Answers an open `input`, or else raises `typed`.
void type(Talk& talk, std::string_view text);

void expireChoice(Talk& talk);
/// Takes down the prompt, if any, whose fiber no longer waits for it.
void withdrawPrompt(Talk& talk, script::Waiter waiter);

/// Raises the event of the open prompt. `again` marks one that a loaded save had open.
void announcePrompt(Talk& talk, bool again = false);

void addChoiceCommands(script::Vocabulary& vocabulary);

} // namespace troupe::talk
