#include "stage/stand_in_skeleton.hpp"

#include "base/maths.hpp"

#include <algorithm>
#include <cmath>

namespace troupe::stage {
namespace {

constexpr double upperArmLength = 134;
constexpr double forearmLength = 120;
constexpr double thighLength = 194;
constexpr double shinLength = 190;

/// Turns `from` towards `to`, and `to` onwards with it.
void swingAxes(Vector& from, Vector& to, double radians) {
    const double sine = maths::sin(radians);
    const double cosine = maths::cos(radians);
    const Vector swung = from * cosine + to * sine;
    to = to * cosine - from * sine;
    from = swung;
}

Axes jointAt(Axes parent, Vector place, double turn, double lean, double tilt) {
    parent.origin = parent.at(place);
    swingAxes(parent.z, parent.x, turn);
    swingAxes(parent.y, parent.z, lean);
    swingAxes(parent.y, parent.x, tilt);
    return parent;
}

Vector squareTo(Vector v, Vector unit) {
    return unitOf(v - unit * dot(v, unit));
}

/// The middle joint of a limb, which bends towards `bend`. An `end` that is out of reach is brought in.
Vector bendLimb(Vector root, Vector& end, double first, double second, Vector bend) {
    const Vector line = unitOf(end - root);
    const double reach = std::clamp(lengthOf(end - root), (first + second) * 0.2, first + second);
    end = root + line * reach;
    const double along = (reach * reach + first * first - second * second) / (2 * reach);
    return root + line * along + squareTo(bend, line) * std::sqrt(std::max(0.0, first * first - along * along));
}

double turnToward(const Axes& axes, Vector direction) {
    return maths::atan2(dot(direction, axes.x), dot(direction, axes.z));
}

} // namespace

Vector unitOf(Vector v) {
    const double length = lengthOf(v);
    return length > 1e-12 ? v * (1 / length) : Vector{0, 1, 0};
}

Skeleton skeletonOf(const Figure& figure, const Design& design, const Posture& posture, std::optional<Vector> looksAt,
                    Vector viewer) {
    const double unit = std::max(1e-3, figure.height * figure.scale / 1000);
    const Vector forward = directionOf(figure.facing) * unit;
    const double lying = posture.recline / (maths::pi / 2);
    Axes ground = jointAt({figure.at, {forward.z, 0, -forward.x}, {0, unit, 0}, forward}, Vector{0, 95, 480} * lying, 0,
                          -posture.recline, 0);

    // The opening is greatest in profile, and nothing when seen from in front or behind.
    const double toViewer = turnToward(ground, viewer);
    const auto opening = [&](double turn) {
        const double aside = maths::sin(toViewer - turn);
        const bool facingAway = maths::cos(toViewer - turn) < 0;
        return aside * (facingAway ? 1 : aside * aside) * (1 - lying);
    };
    double glance = 0;
    if (looksAt && !figure.walking) {
        const double wanted = turnToward(ground, *looksAt - figure.at);
        glance = std::clamp(wanted, -0.9, 0.9) * std::clamp((2.6 - std::abs(wanted)) * 2, 0.0, 1.0) * (1 - lying);
    }
    // A hand that holds something must be where the rig, which knows of no viewer, has it.
    const double free = 1 - posture.squared;
    const double stance = figure.walking ? 0 : opening(0) * 0.34 * free;
    const double headTurn = glance + opening(glance) * (figure.walking ? 0.45 : 0.72) - stance;
    const double chestTurn = (glance * 0.2 + opening(0) * 0.2) * free;
    ground = jointAt(ground, {}, stance, 0, 0);

    Skeleton skeleton{.unit = unit};
    skeleton.pelvis = jointAt(ground, posture.pelvis, chestTurn * 0.5, 0, 0);
    skeleton.chest =
        jointAt(jointAt(ground, posture.pelvis, 0, posture.lean, posture.sway), {}, chestTurn + posture.twist, 0, 0);
    skeleton.head = jointAt(skeleton.chest, {0, 345, 4}, headTurn - chestTurn + posture.turn,
                            posture.nod - posture.lean * 0.3, posture.tilt);
    skeleton.head.origin = skeleton.head.at({0, 92, 6});

    for (std::size_t limb = 0; limb < 2; ++limb) {
        const double out = limb == 0 ? 1 : -1;
        const auto mirrored = [out](Vector v) { return Vector{v.x * out, v.y, v.z}; };
        const ArmPosture& held = posture.arms[limb];
        Skeleton::Arm& arm = skeleton.arms[limb];
        arm.shoulder = skeleton.chest.at(mirrored({84 * design.shoulders, 258 + posture.shrug, 0}));
        Vector wrist = arm.shoulder + skeleton.chest.along(mirrored(held.wrist));
        const double akimbo =
            std::clamp((70 - held.wrist.z) / 50, 0.0, 1.0) * std::clamp((held.wrist.y + 232) / 50, 0.0, 1.0);
        arm.elbow = bendLimb(arm.shoulder, wrist, upperArmLength * unit, forearmLength * unit,
                             skeleton.chest.along(mirrored({0.45 + 1.5 * akimbo, -0.8, -0.6})));
        const Vector fingers = unitOf(wrist - arm.elbow);
        const Vector palm = squareTo(skeleton.chest.along(mirrored(held.palm)), fingers);
        arm.hand = {wrist, cross(palm, fingers) * (out * unit), palm * unit, fingers * unit};

        Skeleton::Leg& leg = skeleton.legs[limb];
        leg.hip = skeleton.pelvis.at(mirrored({41 * design.girth, 0, 0}));
        leg.foot = jointAt(ground, mirrored(posture.legs[limb].ankle), out * (figure.walking ? 0.08 : 0.28),
                           posture.legs[limb].toe, 0);
        leg.knee = bendLimb(leg.hip, leg.foot.origin, thighLength * unit, shinLength * unit,
                            ground.along(mirrored({0.12, 0, 1})));
    }
    return skeleton;
}

} // namespace troupe::stage
