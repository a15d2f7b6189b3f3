#pragma once

#include "life/life.hpp"

// What a character makes of a typed sentence: its score, and the queue.
namespace troupe::life {

constexpr std::size_t longestQueue = 16;

/// Gives "now", "later", "ignored" or "unknown".
std::string_view hear(Life& life, ResidentId who, std::string_view text);

/// Turns to the player if a request was put that nicely, and is true until that is over.
[[nodiscard]] bool isFacingPlayer(Life& life, ResidentId who);

} // namespace troupe::life
