#pragma once

#include "stage/routing.hpp"
#include "stage/stage.hpp"

// Putting actors on the set, and moving them over it.
namespace troupe::stage {

/// How far short of another a walker stops.
constexpr Millimetres talkingDistance = 1100;

/// Ends whatever the actor was doing.
void placeActor(Stage& stage, ActorId who, Spot spot, Facing facing, Presence presence = Presence::Placed);
void takeOff(Stage& stage, ActorId who, Presence presence);

/// Changes the facing at once. The drawing swings round to it.
void setFacing(Stage& stage, ActorId who, Facing facing);

/// Replaces any walk that the actor is on. `to` names the destination in the trace.
void startJourney(Stage& stage, ActorId who, Journey journey, script::Value to = {});
/// Does nothing to an actor who is standing. The command that started the walk returns `arrived`.
void endJourney(Stage& stage, ActorId who, bool arrived);
void advanceJourney(Stage& stage, ActorId who);

/// The shortest way as things now stand.
[[nodiscard]] std::optional<Route> routeFor(const Stage& stage, ActorId who, std::span<const Spot> goals);
[[nodiscard]] Barriers barriersOn(const Stage& stage);

/// What is left, for this actor, of the path in the direction of `towards`.
[[nodiscard]] Route remainderOfPath(const Stage& stage, ActorId who, PathId path, MarkId towards);
[[nodiscard]] Route wholePath(const Stage& stage, PathId path, MarkId towards);

/// Where the figure is drawn, and which way it is drawn facing, in steps.
[[nodiscard]] Vector shownPlace(const Actor& actor, Millis now);
[[nodiscard]] double shownFacing(const Actor& actor, Millis now);
/// How far along its walk a figure is that is drawn there.
[[nodiscard]] double shownWalked(const Actor& actor, Vector shown);

} // namespace troupe::stage
