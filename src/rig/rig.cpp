#include "rig/rig.hpp"

#include "base/text.hpp"
#include "rig/animator.hpp"
#include "rig/holding.hpp"

#include <algorithm>

namespace troupe::rig {

Rig::Rig(script::Runtime& running, stage::Stage& staged, const Rigging& built)
    : runtime(running), stage(staged), rigging(built) {
    stage.bodies = this;
    if (awake()) state.bodies.resize(rigging.characters.size());
}

void Rig::wake() {
    if (awake()) return;
    state.woken = true;
    state.bodies.resize(rigging.characters.size());
    stirred();
}

Millis Rig::drawnAt() const {
    const Millis now = runtime.now();
    const std::int64_t time = (state.frameDue == now ? now - Millis{1} : now).count();
    const std::int64_t frame = std::max<std::int64_t>(0, ((time + 1) * framesPerSecond - 1) / 1000);
    return Millis{frame * 1000 / framesPerSecond};
}

void Rig::wantFrameAfter(Millis time) {
    if (time >= endOfTime) return;
    const Millis due = frameAfter(std::max(time, runtime.now()));
    if (state.frameDue >= runtime.now() && state.frameDue <= due) return;
    if (state.frameDue < endOfTime) runtime.cancel(state.frameDue, alarm(RigAlarm::Frame));
    state.frameDue = due;
    runtime.schedule(due, alarm(RigAlarm::Frame));
}

void Rig::catchUp() {
    if (state.frameDue != runtime.now()) return;
    runtime.cancel(state.frameDue, alarm(RigAlarm::Frame));
    runFrame();
}

void Rig::runFrame() {
    state.frameDue = endOfTime;
    // Heads follow carried props, so every body looks before any is moved.
    std::vector<Gaze> gazes(state.bodies.size());
    for (ActorId who{0}; who.index < gazes.size(); ++who.index) gazes[who.index] = gazeOf(*this, who);
    Millis next = endOfTime;
    for (ActorId who{0}; who.index < gazes.size(); ++who.index)
        next = std::min(next, drawBody(*this, who, gazes[who.index]));
    for (Posed& each : posed) each.at = stage::longAgo;
    fly(*this);
    // What was stirred at this very moment may have come after a part of this frame, such as a grab.
    wantFrameAfter(state.flights.empty() && state.stirredAt < runtime.now() ? next : runtime.now());
}

void Rig::begin() {
    // A story that starts again after its end has lost all its alarms.
    state.frameDue = endOfTime;
    stirred();
}

void Rig::restored() {
    posed.clear();
}

void Rig::ring(const script::Alarm& rung) {
    if (!awake()) return;
    if (static_cast<RigAlarm>(rung.what) == RigAlarm::Frame) return runFrame();
    const ActorId who = stage.staging.actorOf(rung.thing);
    if (!who) return;
    for (Overlay& overlay : body(who).overlays) {
        if (overlay.ends <= runtime.now() && overlay.play.waiter)
            runtime.finish(std::exchange(overlay.play.waiter, {}), script::Value::boolean(true));
    }
}

void Rig::abandoned(script::Waiter waiter) {
    for (ActorId who{0}; who.index < state.bodies.size(); ++who.index) {
        for (Overlay& overlay : body(who).overlays)
            if (overlay.play.waiter == waiter) endOverlay(*this, who, overlay);
    }
}

std::optional<stage::Stature> Rig::statureOf(ActorId who) const {
    if (who.index >= rigging.characters.size() || fittingOf(who).build == nullptr) return std::nullopt;
    const Model& model = fittingOf(who).build->model;
    return stage::Stature{std::max(1, stage::wholeMillimetres(model.height * model.millimetresPerUnit)),
                          fittingOf(who).eyes};
}

Result<Millis> Rig::lengthOfClip(ActorId who, std::string_view clip) const {
    const Build& build = *fittingOf(who).build;
    if (const auto found = clipToPlay(build, clip)) return lengthOf(build.model.clips[*found]);
    if (clip == "stand") return stage::standInPoseLength;
    return failure("", cat(stage.nameOf(who), "'s model has no clip '", clip, "'; ", clipHint(build.model, clip)));
}

std::optional<script::Outcome> Rig::intercept(const script::Call& call, const stage::Playback& play) {
    const ActorId who = stage.staging.actorOf(call.self());
    const std::vector<script::Value>* blend = call.modifier("blend");
    const std::vector<script::Value>* only = call.modifier("only");
    if (blend != nullptr && blend->front().asNumber() < 0)
        return script::Outcome::failed("a blend cannot last fewer than 0 seconds");
    // A sprite has no joints to blend or to choose among.
    if (stage.spriteOf(who) != nullptr) return std::nullopt;
    if (blend != nullptr || only != nullptr) wake();
    if (!awake()) return std::nullopt;
    Millis fade = fittingOf(who).build != nullptr ? Millis{0} : usualFade;
    if (blend != nullptr) fade = fromSeconds(blend->front().asNumber());
    if (only != nullptr) return startOverlay(*this, who, {play, std::string(only->front().asText()), fade, play.until});
    prepareToPlay(*this, who, fade);
    return std::nullopt;
}

void Rig::stirred() {
    if (!awake() || runtime.ended) return;
    state.stirredAt = runtime.now();
    wantFrameAfter(runtime.now());
}

void Rig::placed(ActorId who) {
    if (who.index < state.bodies.size()) body(who).jumped = body(who).drawn.has_value();
}

void Rig::stopped(ActorId who) {
    if (who.index >= state.bodies.size()) return;
    for (Overlay& overlay : body(who).overlays) endOverlay(*this, who, overlay);
}

} // namespace troupe::rig
