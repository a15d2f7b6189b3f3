#pragma once

#include "stage/camera.hpp"

// From the stage's state to a tableau.
namespace troupe::stage {

/// The stage as it is to be drawn and clicked now.
[[nodiscard]] Tableau tableauOf(const Stage& stage);

/// The set, its camera and its props, with nobody on it.
[[nodiscard]] Tableau emptySet(const Stage& stage, Motion motion);

/// Whom the actor is talking or listening to, if anyone.
[[nodiscard]] ActorId attendedBy(const Stage& stage, ActorId who);

[[nodiscard]] Figure figureOf(const Stage& stage, ActorId who, const Projection& projection, Motion motion);

[[nodiscard]] Colour fadeAt(const ScreenEffects& effects, Millis now);

constexpr Millis letterboxTime{400};
[[nodiscard]] double letterboxAt(const StageState& state, Millis now);

} // namespace troupe::stage
