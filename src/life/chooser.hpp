#pragma once

#include "life/life.hpp"

// Going through a character's options until one is free and ready.
namespace troupe::life {

/// Has the character look at what it should be doing, once the rest of this moment's work is done. By then a script
/// has finished whatever it was arranging. It does nothing to one who is simply busy.
void reconsider(Life& life, ResidentId who);
void makeChoices(Life& life);
void readyAnswered(Life& life, ResidentId who, const script::Ending& ending);
/// Drops a choice that is half made.
void abandonChoice(Life& life, ResidentId who);

/// why.cpp
[[nodiscard]] std::string_view nameOf(Rule rule);
/// What the character is doing and why, and what the last choice passed over.
[[nodiscard]] std::string explain(const Life& life, ResidentId who);

} // namespace troupe::life
