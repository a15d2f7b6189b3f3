#include "stage/approach.hpp"

#include "stage/attention.hpp"
#include "stage/camera.hpp"
#include "stage/moves.hpp"
#include "stage/poses.hpp"

#include <algorithm>

namespace troupe::stage {
namespace {

/// The way to stand before the player. A camera that the engine steers is not a person to walk up to.
std::optional<Route> routeToPlayer(const Stage& stage, ActorId who, Spot player) {
    if (stage.state.player) {
        const std::optional<Route> route = routeFor(stage, who, {&player, 1});
        if (!route) return std::nullopt;
        return stoppingShort(*route, talkingDistance);
    }
    const CameraWork::Mode mode = stage.state.camera.mode;
    const Camera camera = cameraNow(stage, Motion::Exact);
    if (mode == CameraWork::Mode::Auto || mode == CameraWork::Mode::Follow || camera.flat) return std::nullopt;
    constexpr Millimetres beforeCamera = 2000;
    const Point here = stage.actor(who).spot.at;
    if (groundDistance(here, player.at) <= beforeCamera) return std::nullopt;
    const Facing gaze = nearestFacing((180 + camera.yaw) * Facing::fullTurn / 360);
    const Point ideal = ahead({player.at.x, here.y, player.at.z}, gaze, beforeCamera);
    const Spot goal{player.set, nearestOnFloor(stage.set(), ideal)};
    return routeFor(stage, who, {&goal, 1});
}

void takeUp(Stage& stage, ActorId who, Journey journey) {
    Actor& actor = stage.actor(who);
    const Spot end = journey.walk.route.end();
    const WalkKind kind = journey.walk.kind;
    std::optional<Route> route;
    if (kind == WalkKind::Route || end.set != actor.spot.set) {
        route = routeFor(stage, who, {&end, 1});
    } else if (kind == WalkKind::Path) {
        route = remainderFrom(journey.walk.route, actor.spot.at, journey.walk.progress);
    } else if (kind == WalkKind::Straight) {
        route = routeThrough(end.set, std::array{actor.spot.at, end.at});
    }
    if (!route && kind != WalkKind::Turn) return stage.runtime.finish(journey.waiter, script::Value::boolean(false));
    journey.walk =
        route ? startWalk(kind, std::move(*route), actor.facing) : startTurn(actor.spot, journey.walk.heading);
    journey.leave = Journey::Leave::NotAsked;
    const script::ThingId mark = journey.mark ? stage.staging.marks[journey.mark.index] : script::ThingId{};
    startJourney(stage, who, std::move(journey), script::Value::of(mark));
}

} // namespace

bool beginApproach(Stage& stage, ActorId who, script::Waiter waiter) {
    Actor& actor = stage.actor(who);
    if (actor.interlude) {
        ++actor.interlude->depth;
    } else {
        ++stage.state.interludes;
        actor.interlude.emplace({.journey = actor.journey});
        if (actor.journey) actor.journey->waiter = {};
        if (actor.playback && actor.playback->until >= endOfTime) actor.interlude->playback = actor.playback;
    }
    endJourney(stage, who, false);
    stopPose(stage, who);
    const ActorId player = stage.state.player;
    const std::optional<Spot> target = spotOfPlayer(stage);
    if (!target || player == who || !actor.isIn(target->set)) return false;

    const std::optional<Route> route = routeToPlayer(stage, who, *target);
    const Point stand = route ? route->end().at : actor.spot.at;
    const bool flat = !player && cameraNow(stage, Motion::Exact).flat;
    const Facing towards = flat ? Facing{} : bearing(stand, target->at);
    if (player) {
        endJourney(stage, player, false);
        setFacing(stage, player, turned(towards, Facing::fullTurn / 2));
    }
    const bool walks = route && route->total > 0;
    startJourney(stage, who,
                 {.walk = walks ? startWalk(WalkKind::Route, *route, actor.facing) : startTurn(actor.spot, towards),
                  .waiter = waiter,
                  .finalFacing = towards,
                  .purpose = Journey::Purpose::Approach},
                 script::Value::of(stage.thingOf(player)));
    return true;
}

void endApproach(Stage& stage, ActorId who) {
    Actor& actor = stage.actor(who);
    if (!actor.interlude || --actor.interlude->depth > 0) return;
    if (actor.journey && actor.journey->purpose == Journey::Purpose::Approach) endJourney(stage, who, false);
    // A walk that the block started, and left running, is the newer order.
    if (actor.journey) forgetInterruptedWalk(stage, who);
    Interlude interlude = std::move(*actor.interlude);
    actor.interlude.reset();
    --stage.state.interludes;
    if (interlude.journey) takeUp(stage, who, std::move(*interlude.journey));
    if (interlude.playback && !actor.playback) startPose(stage, who, std::move(*interlude.playback));
}

void forgetInterruptedWalk(Stage& stage, ActorId who) {
    Boxed<Interlude>& interlude = stage.actor(who).interlude;
    if (!interlude) return;
    if (interlude->journey) stage.runtime.finish(interlude->journey->waiter, script::Value::boolean(false));
    interlude->journey.reset();
    interlude->playback.reset();
}

} // namespace troupe::stage
