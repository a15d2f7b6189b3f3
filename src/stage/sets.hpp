#pragma once

#include "stage/stage.hpp"

// Going from set to set.
namespace troupe::stage {

/// Changes the set on the screen, and raises nothing.
void showSet(Stage& stage, SetId set);

/// `stage.enter`: asks `leave` of the present set, then changes and waits for `enter`.
script::Outcome enterSet(Stage& stage, SetId set, script::Waiter waiter);
void finishLeaving(Stage& stage, const Pending& pending, bool allowed);

/// Whether the player, who has come to a door into `beyond`, can go through now. If not, `leave` is being asked.
[[nodiscard]] bool mayPassDoor(Stage& stage, SetId beyond);
void answerAtDoor(Stage& stage, bool allowed);
void followPlayerInto(Stage& stage, SetId set);

} // namespace troupe::stage
