#pragma once

#include "base/maths.hpp"
#include "capi/handles.hpp"

namespace troupe::capi {

constexpr double radiansInTurn = 2 * maths::pi;
constexpr double radiansInStep = radiansInTurn / stage::Facing::fullTurn;

/// Finds a character, or a label that is on a set.
[[nodiscard]] TroupeStatus takeActor(WorldBody& body, const char* name, stage::ActorId& who);

} // namespace troupe::capi
