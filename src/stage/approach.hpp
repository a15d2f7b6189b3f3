#pragma once

#include "stage/stage.hpp"

// `with Mara.approach() { }`.
namespace troupe::stage {

/// Sets aside the actor's walk, whose command goes on waiting, and brings the actor to the player. False when the
/// actor has nowhere to go, and so nothing to wait for.
bool beginApproach(Stage& stage, ActorId who, script::Waiter waiter);
void endApproach(Stage& stage, ActorId who);

/// Gives up what `beginApproach` set aside.
void forgetInterruptedWalk(Stage& stage, ActorId who);

} // namespace troupe::stage
