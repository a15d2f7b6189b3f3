#include "rig/drawn.hpp"

#include "base/maths.hpp"
#include "rig/animator.hpp"
#include "rig/holding.hpp"
#include "rig/stand_in_rig.hpp"
#include "stage/poses.hpp"

#include <algorithm>

namespace troupe::rig {
namespace {

constexpr Millis liftTime{250};

Quaternion turnAbout(Short3 axis, int angle) {
    const auto element = [&](std::size_t i) {
        return static_cast<std::int16_t>(std::clamp<int>(axis[i] * sine(angle / 2) / one, -one, one));
    };
    return {element(0), element(1), element(2), cosine(angle / 2)};
}

/// A job, with the lists that it points to.
struct Errand {
    std::vector<Sampling> layers;
    std::vector<Twist> twists;
    PoseJob job;

    Errand(const Rig& rig, ActorId who, const Body& body, Millis time) {
        const Fitting& fitting = rig.fittingOf(who);
        const Stance& stance = *body.drawn;
        layers = samplingsOf(*fitting.build, showingOf(body, time), stance.height);
        if (const auto& head = fitting.head; head && (stance.headTurn != 0 || stance.headNod != 0)) {
            twists.push_back(
                {head->part, multiply(turnAbout(head->up, stance.headTurn), turnAbout(head->left, stance.headNod))});
        }
        if (fitting.jaw && time < stance.speaksUntil) {
            // Counted back from the end of the line, so that the mouth is shut by then. Two rates make it uneven.
            const auto left = static_cast<std::int32_t>((stance.speaksUntil - time).count() % 4096);
            const int open = std::abs(sine(left * 11)) * (3 * one + sine(left * 5)) / (4 * one) * 190 / one;
            twists.push_back({fitting.jaw->part, turnAbout(fitting.jaw->left, open)});
        }
        job = {body.kept.empty() ? nullptr : body.kept.data(),
               layers,
               twists,
               matrixOfAngles({0, stance.facing, 0}),
               stance.at,
               jobUnitOf(stance.height / fitting.build->model.height)};
    }
    Errand(const Errand&) = delete;
    Errand& operator=(const Errand&) = delete;

    void aimAt(Pose& pose, const Model& model, double height) {
        pose.model = &model;
        pose.millimetresPerUnit = height / model.height;
        pose.parts.resize(model.parts.size());
        job.pose = &pose;
    }
};

void addLayers(const Rig& rig, stage::Figure& figure, const Body& body, Millis time) {
    const Fitting& fitting = rig.fittingOf(figure.id);
    for (const Showing& each : showingOf(body, time)) {
        const std::optional<PartIndex> part = each.layer != nullptr ? 0 : partNamed(*rig.rigging.standIn, each.joint);
        if (!part) continue;
        const stage::Playback& play = *each.play;
        figure.layers.push_back({play.pose, stage::atRate(play, std::min(each.time, play.until) - play.since),
                                 1.0 * each.weight / one, limbsUnder(*part)});
    }
    constexpr double radians = maths::pi / 2048;
    figure.headTurn = body.drawn->headTurn * radians;
    figure.headNod = body.drawn->headNod * radians;
    figure.carrying = 1.0 * liftOf(rig, figure.id, time) / one;
    figure.carriesLeft = fitting.hand && limbsUnder(*fitting.hand).bits == stage::Limbs::leftArm;
}

void standAs(stage::Figure& figure, const Stance& stance) {
    figure.at = placeOf(stance.at);
    figure.facing = 1.0 * stance.facing / anglePerStep;
    figure.walking = stance.walking;
    figure.walked = static_cast<double>(stance.walked) / finePerMillimetre;
}

/// A sprite has the joints of a stand-in who stands still with a hand held out.
Pose poseOfFigure(const Rig& rig, ActorId who, const Body& body, Millis time) {
    stage::Figure figure{.id = who, .name = rig.stage.nameOf(who), .scale = body.drawn->height / stage::usualHeight};
    // As declared, since a pose must not change between frames.
    figure.gender = rig.runtime.program.field(rig.stage.thingOf(who), "gender").value.asText();
    standAs(figure, *body.drawn);
    addLayers(rig, figure, body, time);
    if (rig.stage.spriteOf(who) != nullptr) {
        figure.layers.clear();
        figure.walking = false;
        figure.carrying = 1;
    } else if (!figure.layers.empty() && !body.layers.empty()) {
        figure.pose = body.layers.back().play.pose;
        figure.poseTime = figure.layers[body.layers.size() - 1].time;
    }
    return poseStandIn(*rig.rigging.standIn, figure);
}

/// Everyone who shares the model is posed at once, side by side.
void poseAllOf(const Rig& rig, const Build& build, Millis time) {
    std::deque<Errand> errands;
    std::vector<PoseJob> jobs;
    for (ActorId who{0}; who.index < rig.state.bodies.size(); ++who.index) {
        const Body& body = rig.body(who);
        if (rig.fittingOf(who).build != &build || !body.drawn) continue;
        Rig::Posed& posed = rig.posed[who.index];
        // A picture that is still being drawn keeps the pose that it has.
        if (posed.pose.use_count() != 1) posed.pose = std::make_shared<Pose>();
        posed.at = time;
        Errand& errand = errands.emplace_back(rig, who, body, time);
        errand.aimAt(*posed.pose, build.model, body.drawn->height);
        jobs.push_back(errand.job);
    }
    poseInLanes(build.armature, jobs);
}

Sighting afresh(const Rig& rig, ActorId who, const Body& scratch) {
    const Build* build = rig.fittingOf(who).build;
    const Millis now = rig.runtime.now();
    if (build == nullptr) return {std::make_shared<Pose>(poseOfFigure(rig, who, scratch, now)), *scratch.drawn};
    auto pose = std::make_shared<Pose>();
    Errand errand(rig, who, scratch, now);
    errand.aimAt(*pose, build->model, scratch.drawn->height);
    poseInLanes(build->armature, {&errand.job, 1});
    return {std::move(pose), *scratch.drawn};
}

bool hasBeenDrawn(const Rig& rig, ActorId who) {
    return rig.awake() && rig.body(who).drawn;
}

bool isStillThere(const Rig& rig, ActorId who) {
    const stage::Traits& traits = rig.stage.traitsOf(who);
    return hasBeenDrawn(rig, who) && !rig.body(who).jumped &&
           rig.body(who).drawn->height == traits.height * traits.scale;
}

} // namespace

Sighting asLastDrawn(const Rig& rig, ActorId who) {
    if (!hasBeenDrawn(rig, who)) return afresh(rig, who, scratchOf(rig, who, stage::Motion::Smooth));
    const Millis time = rig.drawnAt();
    rig.posed.resize(rig.state.bodies.size());
    if (Rig::Posed& posed = rig.posed[who.index]; posed.at != time) {
        if (const Build* build = rig.fittingOf(who).build) {
            poseAllOf(rig, *build, time);
        } else {
            posed = {std::make_shared<Pose>(poseOfFigure(rig, who, rig.body(who), time)), time};
        }
    }
    return {rig.posed[who.index].pose, *rig.body(who).drawn};
}

Sighting asNowShown(const Rig& rig, ActorId who) {
    return isStillThere(rig, who) ? asLastDrawn(rig, who)
                                  : afresh(rig, who, scratchOf(rig, who, stage::Motion::Smooth));
}

std::vector<Quaternion> turnsOf(const Rig& rig, ActorId who) {
    std::vector<Quaternion> turns;
    const Build* build = rig.fittingOf(who).build;
    if (build == nullptr) {
        const Sighting drawn = asLastDrawn(rig, who);
        for (std::size_t part = 0; part < drawn.pose->parts.size(); ++part)
            turns.push_back(turnWithin(*drawn.pose, part, drawn.bearing()));
        return turns;
    }
    const bool drawn = hasBeenDrawn(rig, who);
    const Body body = drawn ? rig.body(who) : scratchOf(rig, who, stage::Motion::Smooth);
    const Errand errand(rig, who, body, drawn ? rig.drawnAt() : rig.runtime.now());
    for (std::size_t part = 0; part < build->model.parts.size(); ++part) {
        const Key key = sampled(build->armature, errand.job, part, TurnTrack);
        turns.push_back({key[0], key[1], key[2], key[3]});
    }
    return turns;
}

Shape shapeOf(const Rig& rig, ActorId who) {
    const Fitting& fitting = rig.fittingOf(who);
    if (fitting.byParts) return {boxesOf(*asLastDrawn(rig, who).pose)};
    const Stance stance =
        *(hasBeenDrawn(rig, who) ? rig.body(who).drawn : scratchOf(rig, who, stage::Motion::Smooth).drawn);
    const double radius = stance.height * std::min(fitting.girth, 0.5);
    return {{}, Capsule{placeOf(stance.at) + stage::Vector{0, radius, 0}, stance.height - 2 * radius, radius}};
}

std::int32_t liftOf(const Rig& rig, ActorId who, Millis time) {
    if (!rig.awake()) return 0;
    const Body& body = rig.body(who);
    const auto moved =
        static_cast<std::int32_t>(std::clamp(time - body.liftedAt, Millis{0}, liftTime) * one / liftTime);
    return std::clamp<std::int32_t>(body.lift + (holdOf(rig, who) != nullptr ? moved : -moved), 0, one);
}

bool Rig::dress(stage::Figure& figure, stage::Motion motion) const {
    const ActorId who = figure.id;
    if (!awake() || who.index >= state.bodies.size()) return false;
    const Fitting& fitting = fittingOf(who);
    const bool exact = motion == stage::Motion::Exact;
    const bool current = !exact && isStillThere(*this, who);
    // A frame that is nearly due counts, and one at the far end of a clip is covered by the clip.
    const bool moving = state.frameDue <= frameAfter(runtime.now()) || isAnimating(fitting, body(who), drawnAt());
    if (fitting.build != nullptr) {
        const Sighting shown = current ? asLastDrawn(*this, who) : afresh(*this, who, scratchOf(*this, who, motion));
        standAs(figure, shown.stance);
        figure.body = shown.pose;
        figure.boxes = boxesOf(*shown.pose);
        return moving;
    }
    if (exact) return false;
    const Body scratch = current ? Body{} : scratchOf(*this, who, motion);
    const Body& shown = current ? body(who) : scratch;
    if (figure.sprite == nullptr) addLayers(*this, figure, shown, current ? drawnAt() : runtime.now());
    if (shown.watches || shown.watchesPoint) figure.attendsTo = {};
    // What it holds moves with the frames, so it must too.
    if (holdOf(*this, who) != nullptr) standAs(figure, *shown.drawn);
    return moving || drawnAt() < shown.liftedAt + liftTime;
}

bool Rig::dress(stage::PlacedProp& prop) const {
    const Bearings where = bearingsOf(*this, prop.id, prop.at);
    prop.at = where.at;
    prop.facing = 1.0 * where.facing / anglePerStep;
    const PropFitting& fitting = rigging.props[prop.id.index];
    if (fitting.build == nullptr) return where.moving;
    const Model& model = fitting.build->model;
    const auto clip = clipToPlay(*fitting.build, runtime.field(stage.staging.props[prop.id.index], "pose").asText());
    std::vector<Sampling> layers;
    if (clip) {
        const Millis time = drawnAt() % lengthOf(model.clips[*clip]);
        layers.push_back(samplingAt(model, *clip, static_cast<std::uint32_t>(time.count() * 1000)));
    }
    auto pose =
        std::make_shared<Pose>(Pose{&model, fitting.millimetresPerUnit, std::vector<PosedPart>(model.parts.size())});
    const PoseJob job{nullptr,
                      layers,
                      {},
                      matrixOfAngles({0, where.facing, 0}),
                      fineOf(prop.at),
                      jobUnitOf(fitting.millimetresPerUnit),
                      pose.get()};
    poseInLanes(fitting.build->armature, {&job, 1});
    prop.body = std::move(pose);
    return where.moving || (clip && model.clips[*clip].times.back() > 0);
}

} // namespace troupe::rig
