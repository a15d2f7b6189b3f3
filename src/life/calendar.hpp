#pragma once

#include "life/life.hpp"

// Ticks, and what falls due on them.
namespace troupe::life {

[[nodiscard]] Clock clockNow(const Life& life);

/// Starts the clock if need be, alters it, and has everyone who is idle think again.
void changeClock(Life& life, const std::function<void(Clock&)>& change);
/// Starts the clock if need be, and makes sure that the present tick will end.
void keepTicking(Life& life);
void passTick(Life& life);

/// Call it whenever something of the character's may have come to be due sooner.
void book(Life& life, ResidentId who);
void rebuildCalendar(Life& life);

} // namespace troupe::life
