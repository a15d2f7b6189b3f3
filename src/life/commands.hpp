#pragma once

#include "life/life.hpp"

// The parts of life's vocabulary.
namespace troupe::life {

/// plan_kinds.cpp
void addPlanKinds(script::Vocabulary& vocabulary);
/// resident_members.cpp
void addResidentMembers(script::Vocabulary& vocabulary);
/// resident_commands.cpp
void addResidentCommands(script::Vocabulary& vocabulary);
/// house_group.cpp
void addHouseGroup(script::Vocabulary& vocabulary);

/// The error for asking of a character what only one who lives can do.
script::Outcome doesNotLive(const Life& life, ThingId character);

} // namespace troupe::life
