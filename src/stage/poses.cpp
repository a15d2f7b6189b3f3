#include "stage/poses.hpp"

#include "stage/attention.hpp"

#include <algorithm>

namespace troupe::stage {
namespace {

Millis passesBetween(Millis since, Millis now) {
    return (now / servicePeriod - since / servicePeriod) * servicePeriod;
}

void endPlayback(Stage& stage, ActorId who, bool finished) {
    Actor& actor = stage.actor(who);
    stage.runtime.finish(actor.playback->waiter, script::Value::boolean(finished));
    actor.poseSince = std::max(actor.poseSince, std::min(actor.playback->until, stage.runtime.now()));
    actor.playback.reset();
    requestReview(stage);
}

} // namespace

Millis atRate(const Playback& playback, Millis elapsed) {
    const double share = Stretch{playback.since, playback.until}.shareAt(playback.since + elapsed);
    return fromSeconds(toSeconds(elapsed) *
                       (playback.firstRate + (playback.lastRate - playback.firstRate) * share / 2));
}

PoseNow poseOf(const Actor& actor, Millis now) {
    Millis since = actor.poseSince;
    if (actor.playback) {
        const Playback& playback = *actor.playback;
        if (now < playback.until) {
            return {playback.pose, atRate(playback, now - playback.since),
                    atRate(playback,
                           std::min(passesBetween(playback.since, now), playback.until - playback.since - Millis{1})),
                    playback.until >= endOfTime ? endOfTime : playback.until - now};
        }
        since = std::max(since, playback.until);
    }
    const bool walks = actor.journey && actor.journey->walk.kind != WalkKind::Turn;
    since = std::min(since, now);
    return {walks ? "walk" : "stand", now - since, passesBetween(since, now)};
}

const std::vector<Depiction>& stepAt(const Pose& pose, Millis timeOnGrid) {
    return pose.steps[pose.script[static_cast<std::uint64_t>(timeOnGrid / servicePeriod) % pose.script.size()]];
}

void startPose(Stage& stage, ActorId who, Playback playback) {
    stopPose(stage, who);
    // With nobody waiting, the pose just runs out, and need not keep the story going.
    if (playback.waiter) stage.runtime.schedule(playback.until, stage.alarm(StageAlarm::PoseEnd, stage.thingOf(who)));
    stage.noteWaiter(playback.waiter, who);
    stage.actor(who).playback = std::move(playback);
    requestReview(stage);
}

void stopPose(Stage& stage, ActorId who) {
    const std::optional<Playback>& playback = stage.actor(who).playback;
    if (!playback) return;
    stage.runtime.cancel(playback->until, stage.alarm(StageAlarm::PoseEnd, stage.thingOf(who)));
    endPlayback(stage, who, playback->until <= stage.runtime.now());
}

void finishPose(Stage& stage, ActorId who) {
    if (who && stage.actor(who).playback && stage.actor(who).playback->until <= stage.runtime.now()) {
        endPlayback(stage, who, true);
    }
}

} // namespace troupe::stage
