#include "rig/animator.hpp"

#include "base/maths.hpp"
#include "base/text.hpp"
#include "rig/shapes.hpp"
#include "stage/moves.hpp"
#include "stage/poses.hpp"

#include <algorithm>

namespace troupe::rig {
namespace {

/// When clips change faster than they fade, the oldest is frozen.
constexpr std::size_t mostLayers = 6;
/// A head that follows something in another's hand must not keep frames coming for ever.
constexpr Millis longestGlance{1000};

std::int32_t fadedIn(Millis gone, Millis fade) {
    if (gone >= fade) return one;
    return gone <= Millis{0} ? 0 : static_cast<std::int32_t>(gone * one / fade);
}

Millis fadeOutOf(const Overlay& overlay) {
    return std::max(overlay.fade, usualFade);
}

Layer wantedLayer(const Rig& rig, ActorId who, const Stance& stance) {
    const Millis now = rig.runtime.now();
    const stage::Actor& actor = rig.stage.actor(who);
    if (actor.playback && now < actor.playback->until) {
        Layer layer{*actor.playback};
        layer.play.waiter = {};
        return layer;
    }
    std::string_view name = stage::poseOf(actor, now).name;
    if (const Build* build = rig.fittingOf(who).build) {
        // One walk that follows straight on from another keeps its stride, and a turn on the spot has none.
        name = stance.walking ? "walk" : build->talk && now < stance.speaksUntil ? "talk" : "stand";
    }
    return {{std::string(name), now}, Layer::Cause::Engine, usualFade};
}

bool isSame(const Layer& a, const Layer& b) {
    const bool byStory = a.cause == Layer::Cause::Story;
    if (a.play.pose != b.play.pose || byStory != (b.cause == Layer::Cause::Story)) return false;
    return !byStory || (a.play.since == b.play.since && a.play.until == b.play.until);
}

/// Hands what the lowest layers show over to the kept pose.
void retire(const Build* build, Body& body, std::size_t count, Millis now, double height) {
    if (build != nullptr) {
        const std::vector<Showing> showing = showingOf(body, now);
        const std::vector<Sampling> layers = samplingsOf(*build, std::span(showing).first(count), height);
        if (body.kept.empty() && !layers.empty()) body.kept = build->armature.rest;
        const PoseJob job{.kept = body.kept.data(), .layers = layers};
        // Only turns are kept, or a model that had sat down would stay sunk through a walk that keys no offset.
        for (std::size_t slot = TurnTrack; slot + 1 < body.kept.size(); slot += tracksPerPart)
            body.kept[slot] = sampled(build->armature, job, slot / tracksPerPart, TurnTrack);
    }
    body.layers.erase(body.layers.begin(), body.layers.begin() + static_cast<std::ptrdiff_t>(count));
}

void takeUp(const Build* build, Body& body, Layer wanted, Millis now, double height) {
    const std::optional<Millis> asked = std::exchange(body.nextFade, std::nullopt);
    if (body.layers.empty() || !isSame(body.layers.back(), wanted)) {
        if (wanted.cause == Layer::Cause::Story) wanted.fade = asked.value_or(Millis{0});
        if (body.layers.empty() && wanted.cause == Layer::Cause::Engine) wanted.fade = {};
        const auto isWalk = [](const Layer& layer) {
            return layer.play.pose == "walk" || layer.cause == Layer::Cause::Halted;
        };
        if (wanted.cause == Layer::Cause::Engine && wanted.play.pose == "stand" && build != nullptr && !build->stand &&
            !body.layers.empty() && isWalk(body.layers.back())) {
            wanted.cause = Layer::Cause::Halted;
        }
        body.layers.push_back(std::move(wanted));
    }
    std::size_t covered = body.layers.size() > mostLayers ? 1 : 0;
    for (std::size_t i = 1; i < body.layers.size(); ++i)
        if (now >= body.layers[i].play.since + body.layers[i].fade) covered = i;
    if (covered > 0) retire(build, body, covered, now, height);
}

void record(const Rig& rig, ActorId who, Body& body, stage::Motion motion) {
    const Millis now = rig.runtime.now();
    const stage::Actor& actor = rig.stage.actor(who);
    const stage::Traits& traits = rig.stage.traitsOf(who);
    const bool exact = motion == stage::Motion::Exact;
    const double facing = exact ? actor.facing.steps : shownFacing(actor, now);
    const Stance before = body.drawn.value_or(Stance{});
    const Stance stance{
        .at = fineOf(exact ? toVector(actor.spot.at) : shownPlace(actor, now)),
        .facing = static_cast<std::int16_t>(static_cast<int>(maths::round(facing * anglePerStep)) & 4095),
        .height = traits.height * traits.scale,
        .walking = now < actor.smoothing.movedAt + servicePeriod,
        .walked = static_cast<std::int64_t>(shownWalked(actor, shownPlace(actor, now)) * finePerMillimetre),
        .headTurn = before.headTurn,
        .headNod = before.headNod,
        .speaksUntil = rig.speaksUntil ? rig.speaksUntil(rig.stage.thingOf(who)) : stage::longAgo};
    if (body.drawn && !body.jumped && !body.layers.empty() && body.layers.back().play.pose == "walk") {
        const double step = stage::lengthOf(placeOf(stance.at) - placeOf(before.at));
        body.layers.back().covered += static_cast<std::int64_t>(maths::round(step * finePerMillimetre));
    }
    takeUp(rig.fittingOf(who).build, body, wantedLayer(rig, who, stance), now, stance.height);
    body.drawn = stance;
    body.jumped = false;
}

/// A sixth of the way each frame, and never less than one unit.
bool turnTowards(std::int16_t& angle, int goal) {
    const int gap = goal - angle;
    angle = static_cast<std::int16_t>(angle + (gap + (gap > 0 ? 5 : -5)) / 6);
    return angle != goal;
}

std::uint32_t momentIn(const Build& build, const Clip& clip, const Showing& showing, double height) {
    const Layer* layer = showing.layer;
    const stage::Playback& play = *showing.play;
    if (layer != nullptr && layer->cause == Layer::Cause::Halted) return build.halt;
    if (layer != nullptr && layer->cause == Layer::Cause::Engine && play.pose == "walk" && clip.stride > 0) {
        const double stride = clip.stride * height / build.model.height * finePerMillimetre;
        return static_cast<std::uint32_t>(maths::modulo(static_cast<double>(layer->covered) / stride, 1) *
                                          clip.times.back());
    }
    if (showing.time >= play.until) return clip.times.back();
    return static_cast<std::uint32_t>((stage::atRate(play, showing.time - play.since) % lengthOf(clip)).count() * 1000);
}

} // namespace

std::optional<std::uint32_t> clipToPlay(const Build& build, std::string_view name) {
    if (name == "stand") return build.stand;
    if (name == "walk") return build.walk;
    return name == "talk" ? build.talk : clipNamed(build.model, name);
}

Millis drawBody(Rig& rig, ActorId who, Gaze gaze) {
    const Millis now = rig.runtime.now();
    const stage::Actor& actor = rig.stage.actor(who);
    Body& body = rig.body(who);
    std::erase_if(body.overlays, [&](const Overlay& overlay) {
        return !overlay.play.waiter && now >= overlay.ends + fadeOutOf(overlay);
    });
    if (!actor.isIn(rig.stage.state.set)) {
        body.drawn.reset();
        body.jumped = false;
        body.layers.clear();
        body.nextFade.reset();
        return endOfTime;
    }
    record(rig, who, body, stage::Motion::Smooth);
    Stance& stance = *body.drawn;
    const bool turns = turnTowards(stance.headTurn, gaze.turn);
    const bool looksRound = turnTowards(stance.headNod, gaze.nod) || turns;
    if (stance.walking || shownFacing(actor, now) != actor.facing.steps) return now;
    if (looksRound && now < rig.state.stirredAt + longestGlance) return now;
    const Layer& top = body.layers.back();
    const bool talks = top.cause == Layer::Cause::Engine && top.play.pose == "talk";
    const Millis changes = talks ? stance.speaksUntil : top.play.until;
    return changes >= endOfTime ? endOfTime : changes - Millis{1};
}

Body scratchOf(const Rig& rig, ActorId who, stage::Motion motion) {
    Body scratch = rig.awake() ? rig.body(who) : Body{};
    record(rig, who, scratch, motion);
    return scratch;
}

void prepareToPlay(Rig& rig, ActorId who, Millis fade) {
    Body& body = rig.body(who);
    // A body that has yet to be drawn still has something to fade from.
    if (!body.drawn) {
        body.layers = {wantedLayer(rig, who, {})};
        body.layers.front().fade = {};
        // A clip that was never drawn and is not faded from has sampled nothing.
        if (fade == Millis{0}) body.layers.clear();
    }
    body.nextFade = fade;
}

script::Outcome startOverlay(Rig& rig, ActorId who, Overlay overlay) {
    const Model& model = rig.rigging.modelOf(rig.fittingOf(who));
    const std::optional<PartIndex> part = partNamed(model, overlay.joint);
    if (!part) {
        return script::Outcome::failed(
            cat(rig.stage.nameOf(who), " has no joint '", overlay.joint, "'; ", partHint(model, overlay.joint)));
    }
    overlay.joint = model.parts[*part].name;
    std::vector<Overlay>& overlays = rig.body(who).overlays;
    for (Overlay& other : overlays)
        if (other.joint == overlay.joint) endOverlay(rig, who, other);
    // What starts and ends between two frames is never seen.
    std::erase_if(overlays, [&](const Overlay& other) { return other.ends <= other.play.since && !other.play.waiter; });
    if (overlay.play.waiter)
        rig.runtime.schedule(overlay.ends, rig.alarm(RigAlarm::OverlayEnd, rig.stage.thingOf(who)));
    overlays.push_back(std::move(overlay));
    rig.stirred();
    return overlays.back().play.waiter ? script::Outcome::waiting() : script::Outcome::done();
}

void endOverlay(Rig& rig, ActorId who, Overlay& overlay) {
    if (overlay.ends <= rig.runtime.now()) return;
    if (overlay.play.waiter) {
        rig.runtime.cancel(overlay.ends, rig.alarm(RigAlarm::OverlayEnd, rig.stage.thingOf(who)));
        rig.runtime.finish(std::exchange(overlay.play.waiter, {}), script::Value::boolean(false));
    }
    overlay.ends = rig.runtime.now();
    rig.stirred();
}

std::vector<Showing> showingOf(const Body& body, Millis time) {
    std::vector<Showing> showing(body.layers.size());
    Millis until = time;
    for (std::size_t i = body.layers.size(); i-- > 0;) {
        const Layer& layer = body.layers[i];
        showing[i] = {&layer.play, &layer, {}, until, fadedIn(until - layer.play.since, layer.fade)};
        until = std::min(until, layer.play.since + layer.fade);
    }
    for (const Overlay& overlay : body.overlays) {
        if (time <= overlay.play.since) continue;
        const std::int32_t in = fadedIn(std::min(time, overlay.ends) - overlay.play.since, overlay.fade);
        const std::int32_t weight = in * (one - fadedIn(time - overlay.ends, fadeOutOf(overlay))) / one;
        if (weight > 0) showing.push_back({&overlay.play, nullptr, overlay.joint, time, weight});
    }
    return showing;
}

std::vector<Sampling> samplingsOf(const Build& build, std::span<const Showing> showing, double height) {
    std::vector<Sampling> layers;
    for (const Showing& each : showing) {
        const bool halted = each.layer != nullptr && each.layer->cause == Layer::Cause::Halted;
        const std::optional<std::uint32_t> clip = halted ? build.walk : clipToPlay(build, each.play->pose);
        const std::optional<PartIndex> branch = each.layer != nullptr ? 0 : partNamed(build.model, each.joint);
        if (!clip || !branch) continue;
        Sampling& layer = layers.emplace_back(
            samplingAt(build.model, *clip, momentIn(build, build.model.clips[*clip], each, height)));
        layer.weight = each.weight;
        layer.branch = *branch;
    }
    return layers;
}

bool isAnimating(const Fitting& fitting, const Body& body, Millis time) {
    const auto shows = [&](const Overlay& overlay) { return time < overlay.ends + fadeOutOf(overlay); };
    if (std::any_of(body.overlays.begin(), body.overlays.end(), shows)) return true;
    if (body.layers.empty()) return false;
    const Layer& top = body.layers.back();
    if (time < top.play.since + top.fade) return true;
    if (fitting.build == nullptr) return false;
    if (fitting.jaw && body.drawn && time < body.drawn->speaksUntil) return true;
    const std::optional<std::uint32_t> clip = clipToPlay(*fitting.build, top.play.pose);
    return clip && fitting.build->model.clips[*clip].times.back() > 0;
}

} // namespace troupe::rig
