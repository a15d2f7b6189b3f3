#pragma once

#include "life/life.hpp"

// An activity from its start to its end.
namespace troupe::life {

void beginActivity(Life& life, ResidentId who, const Option& option);
/// The fiber of `run` or of `interrupted` has ended.
void activityFiberEnded(Life& life, ResidentId who, const script::Ending& ending);
/// Stops the activity now, or when it is no longer `undisturbed`. Does nothing between activities.
void interrupt(Life& life, ResidentId who, Interruption how);

/// Marks what the character's activity `uses` as its own.
void reserveProps(Life& life, ResidentId who);

} // namespace troupe::life
