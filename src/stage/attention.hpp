#pragma once

#include "stage/stage.hpp"

// Who can be seen, and who speaks first.
namespace troupe::stage {

/// The player's character, else the camera. Nothing while the character is off stage.
[[nodiscard]] std::optional<Spot> spotOfPlayer(const Stage& stage);

/// Along the ground. Nothing when the two are not in one set.
[[nodiscard]] std::optional<Millimetres> distanceToPlayer(const Stage& stage, Spot spot);

/// Whether it would be drawn now.
[[nodiscard]] bool isInSight(const Stage& stage, ActorId who);
[[nodiscard]] bool isInSight(const Stage& stage, PropId prop);

/// Asks for a review once the running fiber waits, and for a frame. It costs nothing with no watchers and no rig.
void requestReview(Stage& stage);

/// Raises `sight` where it has changed, and settles who has the claim. Unless the whole picture may have changed, it
/// looks only at those who have `moved`.
void review(Stage& stage, std::span<const ActorId> moved);

/// Gives the claimant its `click`, if that is due.
void accost(Stage& stage);

} // namespace troupe::stage
