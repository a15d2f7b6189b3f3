#pragma once

#include "stage/stage.hpp"

// The automatic camera. It chooses a shot as each line starts, and frames it only when someone asks to see it.
namespace troupe::stage {

/// Cuts to a wide shot of everyone in the set.
void establish(Stage& stage);

/// The actor is at `spot`, or on the way there.
void keepInPicture(Stage& stage, ActorId who, Spot spot);
void dropFromPicture(Stage& stage, ActorId who);

/// Either may name nobody: a line with no speaker on the set is narration.
void cutForLine(Stage& stage, ActorId speaker, ActorId listener);

[[nodiscard]] Camera automaticCamera(const Stage& stage);
[[nodiscard]] Shot::Kind shotOnScreen(const Stage& stage);
[[nodiscard]] Millis shotSettlesAt(const Stage& stage);

} // namespace troupe::stage
