// Where a head turns.
#include "base/maths.hpp"
#include "rig/animator.hpp"
#include "stage/scene.hpp"
#include "stage/stand_in.hpp"

#include <algorithm>
#include <cmath>

namespace troupe::rig {
namespace {

/// About 70 and 40 degrees.
constexpr int widestTurn = 800;
constexpr int deepestNod = 450;

stage::Vector eyesOf(const Rig& rig, ActorId who) {
    const stage::Actor& actor = rig.stage.actor(who);
    const stage::Traits& traits = rig.stage.traitsOf(who);
    const stage::Vector eyes =
        rig.stage.thingOf(who) ? rig.fittingOf(who).eyes : stage::Vector{0, stage::standInEyeLevel, 0};
    return toVector(actor.spot.at) + fromBodyFrame(eyes, actor.facing.steps) * (traits.height * traits.scale);
}

std::optional<stage::Vector> watchedBy(const Rig& rig, ActorId who) {
    const stage::Staging& staging = rig.stage.staging;
    const stage::Actor& actor = rig.stage.actor(who);
    const Body& body = rig.body(who);
    if (body.watchesPoint) return toVector(*body.watchesPoint);
    if (rig.runtime.program.isA(body.watches, "camera")) {
        const stage::Camera camera = cameraNow(rig.stage, stage::Motion::Exact);
        return camera.flat ? eyesOf(rig, who) + stage::Vector{0, 0, 1000} : camera.at;
    }
    if (const PropId prop = staging.propOf(body.watches)) {
        const std::optional<stage::Spot> spot = rig.stage.spotOf(prop);
        if (!spot || spot->set != actor.spot.set) return std::nullopt;
        return toVector(spot->at) + stage::Vector{0, staging.scenery.props[prop.index].size.y / 2.0, 0};
    }
    ActorId other = staging.actorOf(body.watches);
    // A stand-in's own acting turns it to whoever it is talking with.
    if (!other && rig.fittingOf(who).build != nullptr && !actor.journey) other = attendedBy(rig.stage, who);
    if (!other || other == who || !rig.stage.actor(other).isIn(actor.spot.set)) return std::nullopt;
    return eyesOf(rig, other);
}

} // namespace

Gaze gazeOf(const Rig& rig, ActorId who) {
    const stage::Actor& actor = rig.stage.actor(who);
    const std::optional<stage::Vector> target = actor.isIn(rig.stage.state.set) ? watchedBy(rig, who) : std::nullopt;
    if (!target) return {};
    const stage::Vector line = fromBodyFrame(*target - eyesOf(rig, who), -actor.facing.steps);
    const auto angle = [](double y, double x, int most) {
        return static_cast<std::int16_t>(
            std::clamp<double>(maths::round(maths::atan2(y, x) * 2048 / maths::pi), -most, most));
    };
    return {angle(line.x, line.z, widestTurn),
            angle(-line.y, std::sqrt(line.x * line.x + line.z * line.z), deepestNod)};
}

} // namespace troupe::rig
