#pragma once

#include "script/vocabulary.hpp"

// The parts of the stage's vocabulary, each in the file of that name.
namespace troupe::stage {

void addActorCommands(script::Vocabulary& vocabulary);
void addActorFields(script::Vocabulary& vocabulary);
void addSetKinds(script::Vocabulary& vocabulary);
void addCameraCommands(script::Vocabulary& vocabulary);
void addScreenCommands(script::Vocabulary& vocabulary);

} // namespace troupe::stage
