#include "stage/inputs.hpp"

#include "stage/moves.hpp"
#include "stage/scene.hpp"
#include "stage/sight.hpp"

#include <algorithm>

namespace troupe::stage {
namespace {

using script::ThingId;
using script::Value;

constexpr Millimetres keyStep = 500;

bool playerCanMove(const Stage& stage) {
    const ActorId player = stage.state.player;
    return player && stage.actor(player).isIn(stage.state.set) && stage.state.cutscenes == 0 &&
           stage.state.interludes == 0 &&
           !(stage.actor(player).journey && stage.actor(player).journey->leave == Journey::Leave::Asked);
}

bool walkPlayerTo(Stage& stage, Spot goal, Micrometres longest = std::numeric_limits<Micrometres>::max()) {
    const ActorId player = stage.state.player;
    std::optional<Route> route = routeFor(stage, player, {&goal, 1});
    if (!route || route->total > longest) return false;
    startJourney(stage, player, {startWalk(WalkKind::Route, std::move(*route), stage.actor(player).facing)});
    return true;
}

/// The things under a pixel, in the order that they are offered a click. The plain set names nothing.
Pending targetsAt(const Stage& stage, int x, int y) {
    const Hits hits = hitTest(tableauOf(stage), stage.staging.screen, x, y);
    Pending found{.kind = Pending::Kind::Click, .set = stage.state.set, .ground = hits.ground};
    if (stage.thingOf(hits.actor)) found.targets.push_back(stage.thingOf(hits.actor));
    if (hits.prop && stage.staging.props[hits.prop.index])
        found.targets.push_back(stage.staging.props[hits.prop.index]);
    found.targets.push_back(stage.staging.sets[stage.state.set.index]);
    return found;
}

void offerHover(Stage& stage, std::span<const ThingId> targets) {
    if (stage.state.cutscenes > 0) return;
    for (const ThingId target : targets) {
        if (stage.runtime.raise(target, "hover")) return;
    }
    stage.state.cursor.clear();
}

bool takesPointer(const Stage& stage, ThingId thing) {
    return stage.staging.actorOf(thing) || stage.staging.propOf(thing) || stage.staging.setOf(thing);
}

/// Takes the stairs or the door that the player stands at, to whichever end lies more nearly along `direction`.
bool stepAlongLink(Stage& stage, Vector direction) {
    const Spot here = stage.actor(stage.state.player).spot;
    const Vector at = toVector(here.at);
    for (const Link& link : stage.staging.scenery.links) {
        const Spot first{link.set, link.points.front()};
        const Spot last{link.farSet, link.points.back()};
        for (const auto& [near, far] : {std::pair(first, last), std::pair(last, first)}) {
            if (near.set != here.set) continue;
            const Vector from = toVector(near.at);
            const Vector to = far.set == near.set ? toVector(far.at) : from;
            const bool beside =
                lengthOf(from + (to - from) * shareNearest(from, to, at) - at) <= link.width / 2.0 + keyStep;
            const bool leadsOn = far.set != near.set || dot(to - at, direction) > keyStep / 2.0;
            if (beside && leadsOn && walkPlayerTo(stage, far)) return true;
        }
    }
    return false;
}

} // namespace

void offerClick(Stage& stage, Pending click) {
    const script::Program& program = stage.runtime.program;
    const script::FunctionId topLevel = lookUp(program.handlers, "click");
    while (!click.targets.empty()) {
        const ThingId target = click.targets.front();
        click.targets.erase(click.targets.begin());
        std::vector<Value> arguments;
        if (click.ground && !stage.staging.actorOf(target) && !stage.staging.propOf(target)) {
            const auto [x, y, z] = *click.ground;
            arguments.push_back(stage.runtime.heap.array(
                std::array{Value::number(toMetres(x)), Value::number(toMetres(y)), Value::number(toMetres(z))}));
        }
        click.fiber = stage.runtime.raise(target, "click", arguments, stage.id);
        if (!click.fiber) continue;
        if (const ActorId who = stage.staging.actorOf(target)) stage.actor(who).heeded = stage.actor(who).seen;
        // If this chain passes, the top-level handler will have had its turn.
        std::erase_if(click.targets, [&](ThingId later) { return program.handlerFor(later, "click") == topLevel; });
        stage.state.pending.push_back(std::move(click));
        return;
    }
    if (click.ground && click.set == stage.state.set && playerCanMove(stage))
        walkPlayerTo(stage, {click.set, *click.ground});
}

void clickAt(Stage& stage, int x, int y) {
    if (stage.state.cutscenes == 0) offerClick(stage, targetsAt(stage, x, y));
}

void hoverAt(Stage& stage, int x, int y) {
    offerHover(stage, targetsAt(stage, x, y).targets);
}

bool clickOn(Stage& stage, ThingId thing) {
    Pending click{.kind = Pending::Kind::Click, .set = stage.state.set, .targets = {thing}};
    if (const MarkId id = stage.staging.markOf(thing)) {
        const Mark& mark = stage.staging.scenery.marks[id.index];
        if (mark.set != stage.state.set) return true;
        click.targets = {stage.staging.sets[mark.set.index]};
        click.ground = mark.at;
    } else if (!takesPointer(stage, thing)) {
        return false;
    }
    if (stage.state.cutscenes == 0) offerClick(stage, std::move(click));
    return true;
}

bool hoverOn(Stage& stage, ThingId thing) {
    if (!takesPointer(stage, thing)) return false;
    offerHover(stage, {&thing, 1});
    return true;
}

void pressKey(Stage& stage, std::string_view name) {
    if (stage.state.cutscenes > 0) return;
    const Value argument = stage.runtime.heap.string(name);
    const auto handler =
        stage.runtime.raise(stage.staging.sets[stage.state.set.index], "key", {&argument, 1}, stage.id);
    if (!handler) return stepPlayer(stage, name);
    stage.state.pending.push_back({.kind = Pending::Kind::Key, .fiber = handler, .key = std::string(name)});
}

void stepPlayer(Stage& stage, std::string_view key) {
    constexpr std::string_view arrows[] = {"down", "right", "up", "left"};
    const auto quarter = std::find(std::begin(arrows), std::end(arrows), key) - std::begin(arrows);
    if (quarter == std::ssize(arrows) || !playerCanMove(stage)) return;
    // The view's own camera gives the directions, so that a cut does not turn the player round.
    const Camera camera =
        stage.state.camera.mode == CameraWork::Mode::Auto ? viewOf(stage).camera : cameraNow(stage, Motion::Exact);
    const Facing heading = nearestFacing((camera.yaw + 90.0 * static_cast<double>(quarter)) * Facing::fullTurn / 360);
    const Spot here = stage.actor(stage.state.player).spot;
    const Point step = ahead(here.at, heading, keyStep);
    if (isOnFloor(stage.set(), step) && walkPlayerTo(stage, {here.set, step}, 2 * micrometresPerMillimetre * keyStep))
        return;
    const Vector upTheScreen{0, key == "up" ? 1.0 : (key == "down" ? -1.0 : 0.0), 0};
    if (stepAlongLink(stage, directionOf(heading.steps) + upTheScreen)) return;
    startJourney(stage, stage.state.player, {startTurn(here, heading)});
}

} // namespace troupe::stage
