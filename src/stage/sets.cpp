#include "stage/sets.hpp"

#include "stage/attention.hpp"
#include "stage/camera.hpp"
#include "stage/director.hpp"
#include "stage/moves.hpp"
#include "stage/speakers.hpp"

namespace troupe::stage {
namespace {

using script::Outcome;
using script::Value;

/// False when nothing handles `leave`.
bool askToLeave(Stage& stage, Pending pending) {
    const Value to = Value::of(stage.staging.sets[pending.set.index]);
    pending.fiber = stage.runtime.raise(stage.staging.sets[stage.state.set.index], "leave", {&to, 1}, stage.id);
    if (pending.fiber) stage.state.pending.push_back(pending);
    return static_cast<bool>(pending.fiber);
}

/// False when nothing handles `enter`.
bool comeInto(Stage& stage, SetId set, script::Waiter waiter) {
    showSet(stage, set);
    stage.state.entered = true;
    const ActorId player = stage.state.player;
    if (player && stage.actor(player).presence == Presence::Absent) bringOn(stage, player, set, {});
    const script::FiberId handler = stage.runtime.raise(stage.staging.sets[set.index], "enter", {}, stage.id);
    if (handler) stage.state.pending.push_back({Pending::Kind::Enter, handler, waiter});
    return static_cast<bool>(handler);
}

} // namespace

void showSet(Stage& stage, SetId set) {
    if (set == stage.state.set) return;
    for (ActorId who{0}; who.index < stage.state.actors.size(); ++who.index) {
        const Actor& actor = stage.actor(who);
        if (actor.presence == Presence::Extra && actor.spot.set != set) takeOff(stage, who, Presence::Absent);
    }
    const CameraWork before = stage.state.camera;
    stage.state.set = set;
    stage.state.company.clear();
    resetCamera(stage);
    if (before.mode == CameraWork::Mode::Follow && stage.actor(before.followed).isIn(set)) {
        stage.state.camera.mode = before.mode;
        stage.state.camera.followed = before.followed;
    }
    establish(stage);
    requestReview(stage);
}

Outcome enterSet(Stage& stage, SetId set, script::Waiter waiter) {
    const bool leaves = stage.state.entered && set != stage.state.set;
    const bool asked = leaves && askToLeave(stage, {.kind = Pending::Kind::Leave, .waiter = waiter, .set = set});
    return asked || comeInto(stage, set, waiter) ? Outcome::waiting() : Outcome::done(Value::boolean(true));
}

void finishLeaving(Stage& stage, const Pending& pending, bool allowed) {
    allowed = allowed && pending.set;
    if (!allowed || !comeInto(stage, pending.set, pending.waiter)) {
        stage.runtime.finish(pending.waiter, Value::boolean(allowed));
    }
}

bool mayPassDoor(Stage& stage, SetId beyond) {
    Journey::Leave& leave = stage.actor(stage.state.player).journey->leave;
    if (leave == Journey::Leave::Asked) return false;
    const bool asked =
        leave == Journey::Leave::NotAsked && askToLeave(stage, {.kind = Pending::Kind::Door, .set = beyond});
    leave = asked ? Journey::Leave::Asked : Journey::Leave::NotAsked;
    return !asked;
}

void answerAtDoor(Stage& stage, bool allowed) {
    if (!stage.state.player) return;
    std::optional<Journey>& journey = stage.actor(stage.state.player).journey;
    if (!journey || journey->leave != Journey::Leave::Asked) return;
    journey->leave = Journey::Leave::Granted;
    if (!allowed) endJourney(stage, stage.state.player, false);
}

void followPlayerInto(Stage& stage, SetId set) {
    comeInto(stage, set, {});
}

} // namespace troupe::stage
