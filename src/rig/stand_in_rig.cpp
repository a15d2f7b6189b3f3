#include "rig/stand_in_rig.hpp"

#include "base/maths.hpp"
#include "rig/shapes.hpp"
#include "stage/stand_in_skeleton.hpp"

#include <algorithm>
#include <cmath>

namespace troupe::rig {
namespace {

using stage::Limbs;

struct StandInPart {
    const char* name;
    std::uint16_t parent;
    Limbs::Bits limbs;
    Volume volume;
};

constexpr Volume upperArmVolume{{-28, -134, -28}, {28, 20, 28}};
constexpr Volume forearmVolume{{-24, -120, -24}, {24, 0, 24}};
constexpr Volume handVolume{{-26, -26, -34}, {26, 10, 34}};
constexpr Volume thighVolume{{-42, -194, -42}, {42, 0, 42}};
constexpr Volume shinVolume{{-32, -190, -32}, {32, 0, 32}};
constexpr Volume footVolume{{-30, -42, -32}, {30, 10, 85}};

constexpr StandInPart standInTable[] = {
    {"root", 0, Limbs::all},
    {"hips", 0, Limbs::all, {{-88, -45, -62}, {88, 60, 62}}},
    {"chest", 1, Limbs::trunk | Limbs::head | Limbs::leftArm | Limbs::rightArm, {{-92, 60, -62}, {92, 310, 62}}},
    {"head", 2, Limbs::head, {{-112, -120, -112}, {112, 118, 112}}},
    {"arm.L", 2, Limbs::leftArm, upperArmVolume},
    {"forearm.L", 4, Limbs::leftArm, forearmVolume},
    {"hand.L", 5, Limbs::leftArm, handVolume},
    {"arm.R", 2, Limbs::rightArm, upperArmVolume},
    {"forearm.R", 7, Limbs::rightArm, forearmVolume},
    {"hand.R", 8, Limbs::rightArm, handVolume},
    {"thigh.L", 1, Limbs::leftLeg, thighVolume},
    {"shin.L", 10, Limbs::leftLeg, shinVolume},
    {"foot.L", 11, Limbs::leftLeg, footVolume},
    {"thigh.R", 1, Limbs::rightLeg, thighVolume},
    {"shin.R", 13, Limbs::rightLeg, shinVolume},
    {"foot.R", 14, Limbs::rightLeg, footVolume},
};

std::int16_t inFourThousandths(double share) {
    return static_cast<std::int16_t>(maths::round(share * one));
}

/// Its y is `up`, and its z is as near to `ahead` as that allows.
PosedPart partAlong(stage::Vector joint, stage::Vector up, stage::Vector ahead) {
    const stage::Vector y = stage::unitOf(up);
    const stage::Vector x = stage::unitOf(stage::cross(y, ahead));
    const auto row = [](stage::Vector v) {
        return Short3{inFourThousandths(v.x), inFourThousandths(v.y), inFourThousandths(v.z)};
    };
    return {{row(x), row(y), row(stage::cross(x, y))}, fineOf(joint)};
}

} // namespace

Model standInParts() {
    Model model{.height = 1000};
    for (const StandInPart& part : standInTable) model.parts.push_back({.name = part.name, .parent = part.parent});
    for (std::size_t i = 1; i < model.parts.size(); ++i) model.parts[i].volume = standInTable[i].volume;
    return model;
}

Limbs limbsUnder(std::size_t part) {
    return {standInTable[part].limbs};
}

Pose poseStandIn(const Model& parts, const stage::Figure& figure) {
    const stage::Design design = stage::designStandIn(figure.name, figure.gender, figure.looks);
    const stage::Vector ahead = stage::directionOf(figure.facing);
    const stage::Skeleton body = skeletonOf(figure, design, postureOf(figure, design, {}), std::nullopt, ahead);
    Pose pose{&parts, body.unit, {partAlong(figure.at, {0, 1, 0}, ahead)}};
    const auto add = [&](const stage::Axes& axes) { pose.parts.push_back(partAlong(axes.origin, axes.y, axes.z)); };
    const auto addBone = [&](stage::Vector from, stage::Vector to, stage::Vector side) {
        pose.parts.push_back(partAlong(from, from - to, stage::cross(side, from - to)));
    };
    add(body.pelvis);
    add(body.chest);
    add(body.head);
    for (const stage::Skeleton::Arm& arm : body.arms) {
        addBone(arm.shoulder, arm.elbow, body.chest.x);
        addBone(arm.elbow, arm.hand.origin, body.chest.x);
        // The joint of a hand is its palm, which is where things are held.
        add({arm.hand.at({0, 10, 34}), arm.hand.x, arm.hand.y, arm.hand.z});
    }
    for (const stage::Skeleton::Leg& leg : body.legs) {
        addBone(leg.hip, leg.knee, body.pelvis.x);
        addBone(leg.knee, leg.foot.origin, body.pelvis.x);
        add(leg.foot);
    }
    pose.lowestJoint = INT32_MAX;
    for (const PosedPart& part : pose.parts) pose.lowestJoint = std::min(pose.lowestJoint, part.joint[1]);
    return pose;
}

Quaternion turnWithin(const Pose& pose, std::size_t part, const Matrix& bearing) {
    const Matrix intoParent = part == 0 ? transposed(bearing) : pose.parts[pose.model->parts[part].parent].intoPart;
    const Matrix m = multiply(intoParent, transposed(pose.parts[part].intoPart));
    // Each row is the quaternion times one of its elements, and the row with the largest diagonal is the most exact.
    const std::array<std::array<int, 4>, 4> rows{{
        {one + m[0][0] - m[1][1] - m[2][2], m[0][1] + m[1][0], m[0][2] + m[2][0], m[2][1] - m[1][2]},
        {m[0][1] + m[1][0], one - m[0][0] + m[1][1] - m[2][2], m[1][2] + m[2][1], m[0][2] - m[2][0]},
        {m[0][2] + m[2][0], m[1][2] + m[2][1], one - m[0][0] - m[1][1] + m[2][2], m[1][0] - m[0][1]},
        {m[2][1] - m[1][2], m[0][2] - m[2][0], m[1][0] - m[0][1], one + m[0][0] + m[1][1] + m[2][2]},
    }};
    std::size_t best = 0;
    for (std::size_t i = 1; i < rows.size(); ++i) best = rows[i][i] > rows[best][best] ? i : best;
    const std::array<int, 4>& q = rows[best];
    double squared = 0;
    for (const int element : q) squared += 1.0 * element * element;
    const double length = std::sqrt(squared) * (q[3] < 0 ? -1 : 1);
    return {inFourThousandths(q[0] / length), inFourThousandths(q[1] / length), inFourThousandths(q[2] / length),
            inFourThousandths(q[3] / length)};
}

} // namespace troupe::rig
