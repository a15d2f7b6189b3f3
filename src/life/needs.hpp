#pragma once

#include "life/life.hpp"

// Needs, and the illness that comes of neglecting them.
namespace troupe::life {

/// `need` is an index into the character's plan. Its count of ticks starts again.
void setNeed(Life& life, ResidentId who, std::size_t need, int level);
/// Raises whatever is due at this tick, illness included.
void raiseNeeds(Life& life, ResidentId who);
/// When `raiseNeeds` next has anything to do.
[[nodiscard]] std::optional<Ticks> nextTickOfNeeds(const Life& life, ResidentId who);
/// Begins or ends an illness, as the needs now stand.
void reviewIllness(Life& life, ResidentId who);

/// Whether it is bedtime, or the character is ill enough for bed.
[[nodiscard]] bool isSleepy(const Life& life, ResidentId who);

} // namespace troupe::life
