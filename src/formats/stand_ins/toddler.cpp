#include "base/maths.hpp"
#include "formats/stand_ins/choreography.hpp"
#include "formats/stand_ins/stand_ins.hpp"

#include <algorithm>
#include <cmath>

namespace troupe::formats::draft {
namespace {

/// Pairs are left, then right.
struct ToddlerJoints {
    std::size_t hips, spine, head;
    std::array<std::size_t, 2> arm, forearm, thigh, shin, foot;
};

constexpr std::array<double, 2> outwards{1, -1};
constexpr double toddlerLegBone = 0.115;

constexpr Paint toddlerSkin{0xF9CFAE, rig::Look::Skin};
constexpr Paint toddlerHair{0x8A4B2A, rig::Look::Hair};
constexpr Paint dungarees{0x3F8FC4, rig::Look::Clothes};
constexpr Paint toddlerShirt{0xFFD15C};

ToddlerJoints jointToddler(Sculptor& s) {
    ToddlerJoints j{};
    j.hips = s.joint("hips", 0, {0, 0.28, 0});
    j.spine = s.joint("spine", j.hips, {0, 0.33, 0});
    j.head = s.joint("head", j.spine, {0, 0.55, 0});
    for (std::size_t i = 0; i < 2; ++i) {
        const std::string side = i == 0 ? ".L" : ".R";
        j.arm[i] = s.joint("arm" + side, j.spine, {0.095 * outwards[i], 0.49, 0});
        j.forearm[i] = s.joint("forearm" + side, j.arm[i], {0.095 * outwards[i], 0.385, 0});
        s.joint("hand" + side, j.forearm[i], {0.095 * outwards[i], 0.275, 0.005});
    }
    for (std::size_t i = 0; i < 2; ++i) {
        const std::string side = i == 0 ? ".L" : ".R";
        j.thigh[i] = s.joint("thigh" + side, j.hips, {0.056 * outwards[i], 0.28, 0});
        j.shin[i] = s.joint("shin" + side, j.thigh[i], {0.056 * outwards[i], 0.28 - toddlerLegBone, 0});
        j.foot[i] = s.joint("foot" + side, j.shin[i], {0.056 * outwards[i], 0.28 - 2 * toddlerLegBone, 0});
    }
    return j;
}

void sculptToddlerHead(Sculptor& s, std::size_t joint) {
    const Egg head{joint, {0, 0.675, 0.01}, {0.158, 0.143, 0.146}};
    s.egg(head, toddlerSkin);
    const Egg cap{joint, {0, 0.708, -0.016}, {0.166, 0.135, 0.152}, {-0.5, 0, 0}};
    s.egg(cap, toddlerHair);
    for (const double lock : {-0.62, -0.2, 0.25, 0.68})
        s.tube({{joint, head.at(lock * 0.7 + 0.2, 1.05), 0.032},
                {joint, head.at(lock + 0.05, 0.76, 0.002), 0.029},
                {joint, head.at(lock - 0.12, 0.5 - std::abs(lock) * 0.1, 0.003), 0.011}},
               toddlerHair);
    s.tube({{joint, {0, 0.83, 0}, 0.017},
            {joint, {0.004, 0.872, 0.004}, 0.012},
            {joint, {0.03, 0.89, 0.016}, 0.009},
            {joint, {0.048, 0.872, 0.022}, 0.005}},
           toddlerHair);
    s.eyes(head, {0.4, -0.04}, {0.125, 0.18}, {0x9A6238, rig::Look::Eyes, false});
    for (const double side : outwards) {
        s.egg({joint, {0.156 * side, 0.652, 0.012}, {0.02, 0.031, 0.018}}, toddlerSkin);
        s.patch(head, {0.66 * side, -0.33}, {0.17, 0.11}, 1, flatPaint(0xF4766E, 110));
        s.arc(head, {0.42 * side, 0.25}, {0.1, -0.03}, 0.003, {toddlerHair.colour, rig::Look::Hair, false});
    }
    s.patch(head, {0, -0.22}, {0.06, 0.042}, 1, flatPaint(0xC8604A, 110));
    s.feature(rig::Feature::ShutMouth);
    s.arc(head, {0, -0.38}, {0.17, 0.075}, 0.0032, flatPaint(0x8A3B3B));
    s.feature(rig::Feature::OpenMouth, head.at(0, -0.4).y);
    const auto grin = [](double angle) { return 1 / std::max(1.0, 4 * maths::cos(angle)); };
    s.patch(head, {0, -0.4}, {0.19, 0.23}, 12, flatPaint(0x7A2634), grin);
    s.patch(head, {0, -0.54}, {0.11, 0.07}, 14, flatPaint(0xF2808A));
    s.feature(rig::Feature::None);
}

void sculptToddlerBody(Sculptor& s, const ToddlerJoints& j) {
    const Egg chest{j.spine, {0, 0.435, 0}, {0.104, 0.115, 0.09}};
    const Egg tummy{j.hips, {0, 0.335, 0.002}, {0.12, 0.105, 0.108}};
    s.egg(chest, toddlerShirt);
    s.egg(tummy, dungarees);
    s.patch(chest, {0, -0.2}, {0.62, 0.5}, 3, {dungarees.colour, rig::Look::Clothes, false}, [](double angle) {
        return std::min(1.3, 1 / std::max(std::abs(maths::cos(angle)), std::abs(maths::sin(angle))));
    });
    for (std::size_t i = 0; i < 2; ++i) {
        const double side = outwards[i];
        s.tube({{j.spine, chest.at(0.45 * side, 0.25), 0.009},
                {j.spine, chest.at(0.8 * side, 0.75), 0.009},
                {j.spine, chest.at(2.2 * side, 0.78), 0.009},
                {j.spine, chest.at(2.7 * side, 0.2), 0.009},
                {j.spine, chest.at(2.85 * side, -0.35), 0.009}},
               dungarees);
        s.egg({j.spine, chest.at(0.44 * side, 0.18, 0.006), {0.011, 0.011, 0.006}}, {0xFFF3DC});

        const Vector shoulder = s.placeOf(j.arm[i]);
        const auto down = [](Vector from, double drop) { return from - Vector{0, drop, 0}; };
        s.tube({{j.arm[i], shoulder, 0.037}, {j.arm[i], down(shoulder, 0.05), 0.039}}, toddlerShirt);
        s.tube({{j.arm[i], down(shoulder, 0.07), 0.03},
                {j.forearm[i], down(shoulder, 0.135), 0.029},
                {j.forearm[i], down(shoulder, 0.185), 0.024}},
               toddlerSkin);
        s.egg({j.forearm[i], down(shoulder, 0.208), {0.027, 0.034, 0.031}}, toddlerSkin);
        s.egg({j.forearm[i], shoulder + Vector{-0.008 * side, -0.198, 0.028}, {0.011, 0.012, 0.018}}, toddlerSkin);

        const Vector hip = s.placeOf(j.thigh[i]);
        s.tube({{j.thigh[i], hip, 0.058}, {j.thigh[i], down(hip, 0.08), 0.053}, {j.shin[i], down(hip, 0.15), 0.047}},
               dungarees);
        s.egg({j.shin[i], down(hip, 0.178), {0.051, 0.02, 0.051}}, {0xDCEBF2});
        s.tube({{j.shin[i], down(hip, 0.19), 0.029}, {j.foot[i], down(hip, 0.225), 0.028}}, toddlerSkin);
        s.egg({j.foot[i], {hip.x, 0.033, 0.02}, {0.041, 0.033, 0.064}, {}, 0.85}, {0xE5584F});
    }
}

/// Sets a toddler's joints by what they do.
struct ToddlerPose {
    const ToddlerJoints& j;
    Stance& stance;

    /// `raise` is forwards and `spread` away from the body.
    void arm(std::size_t side, double raise, double spread, double elbow) const {
        stance.angles[j.arm[side]] = {-raise, 0, spread * outwards[side]};
        stance.angles[j.forearm[side]] = {-elbow, 0, 0};
    }

    /// Bends a leg so that its foot is level, that far ahead of its place and above the ground. The hips come first.
    void plant(std::size_t side, double ahead = 0, double lift = 0) const {
        const double forward = ahead - stance.shift.z;
        const double drop = 2 * toddlerLegBone + stance.shift.y - lift;
        const double half = std::min(toddlerLegBone, std::sqrt(forward * forward + drop * drop) / 2);
        const double bend = maths::atan2(std::sqrt(toddlerLegBone * toddlerLegBone - half * half), half);
        const double swing = maths::atan2(forward, drop);
        const Vector hips = stance.angles[j.hips];
        stance.angles[j.thigh[side]] = {-swing - bend - hips.x, outwards[side] * bend * 0.35,
                                        -hips.z - stance.shift.x / drop};
        stance.angles[j.shin[side]].x = 2 * bend;
        stance.angles[j.foot[side]] = {swing - bend, outwards[side] * 0.12, 0};
    }

    void stand(double sink = 0) const {
        stance.shift.y -= sink;
        for (std::size_t side = 0; side < 2; ++side) {
            plant(side);
            arm(side, 0.08, 0.42, 0.3);
        }
    }

    [[nodiscard]] Vector& head() const { return stance.angles[j.head]; }
    [[nodiscard]] Vector& spine() const { return stance.angles[j.spine]; }
    [[nodiscard]] Vector& hips() const { return stance.angles[j.hips]; }
};

constexpr double toddlerStride = 0.36;

void toddle(double t, const ToddlerPose& p) {
    p.stance.shift = {0.012 * wave(t, 1), -0.014 - 0.007 * wave(t, 2, -0.25), 0};
    p.hips() = {0.04, 0, -0.07 * wave(t, 1)};
    p.spine().y = 0.16 * wave(t, 1, -0.25);
    p.head() = {-0.06 + 0.025 * wave(t, 2), -0.12 * wave(t, 1, -0.25), 0.08 * wave(t, 1, 0.08)};
    for (std::size_t side = 0; side < 2; ++side) {
        // For the first half of its step a foot is on the ground, and goes back as fast as the body goes on.
        const double step = maths::modulo(t + 0.5 * side, 1);
        const double ahead = step < 0.5 ? 1 - 4 * step : eased(step, {{0.5, -1}, {1, 1}});
        p.plant(side, ahead * toddlerStride / 4, step < 0.5 ? 0 : -0.04 * wave(step, 1));
        p.arm(side, 0.15 - 0.45 * wave(step, 1, -0.25), 0.7, 0.7);
    }
}

void squatAndReach(double t, const ToddlerPose& p) {
    const double low = eased(t, {{0, 0}, {0.42, 1}, {0.56, 1}, {1, 0}});
    p.stance.shift.z = -0.045 * low;
    p.hips().x = 0.5 * low;
    p.stand(0.125 * low);
    p.spine() = {0.3 * low, 0.3 * low, 0};
    p.head() = {-0.35 * low, -0.25 * low, 0};
    p.arm(0, 0.08 - 0.3 * low, 0.42 + 0.5 * low, 0.3);
    const double lifted = eased(t, {{0.56, 0}, {1, 1}});
    p.arm(1, 0.08 + 1.4 * low + 0.6 * lifted, 0.42 - 0.3 * low, 0.3 - 0.25 * low + 0.8 * lifted);
}

void hurl(double t, const ToddlerPose& p) {
    const double body = eased(t, {{0, 0}, {0.33, -1}, {0.55, 1}, {0.7, 0.9}, {1, 0}});
    p.stance.shift.z = 0.03 * body;
    p.hips().x = 0.12 * body;
    p.stand(0.02 * std::abs(body));
    p.plant(0, 0.06 * swell(t, 0.3), eased(t, {{0, 0}, {0.25, 0.05}, {0.45, 0}}));
    p.spine() = {0.22 * body, 0.45 * body, 0};
    p.head() = {-0.25 * body - 0.12 * swell(t), -0.4 * body, 0};
    p.arm(0, 0.3 * swell(t) - 0.8 * body, 0.42 + 0.4 * swell(t), 0.4);
    p.arm(1, eased(t, {{0, 0.68}, {0.33, 3.5}, {0.38, 3.5}, {0.58, 1.2}, {0.72, 0.8}, {1, 0.08}}),
          eased(t, {{0, 0.42}, {0.3, 0.95}, {0.45, 0.8}, {0.6, 0.2}, {1, 0.42}}),
          eased(t, {{0, 1.1}, {0.35, 0.6}, {0.5, 0.1}, {1, 0.3}}));
}

void addToddlerClips(Draft& draft, const ToddlerJoints& j) {
    const auto clip = [&](const char* name, double seconds, void (*pose)(double, const ToddlerPose&),
                          double stride = 0) {
        addClip(
            draft, name, seconds,
            [&](double t, Stance& stance) {
                pose(t, {j, stance});
            },
            stride);
    };
    clip("stand", 3.2, [](double t, const ToddlerPose& p) {
        p.stance.shift.x = 0.005 * wave(t, 1);
        p.stand(0.002 + 0.002 * wave(t, 2));
        p.head() = {-0.04, 0, 0.05 * wave(t, 1, 0.15)};
    });
    clip("walk", 0.6, toddle, toddlerStride);
    clip("talk", 1.6, [](double t, const ToddlerPose& p) {
        p.stand(0.005 + 0.005 * wave(t, 3));
        p.head() = {-0.08 + 0.04 * wave(t, 3, 0.2), 0, 0.09 * wave(t, 1)};
        for (std::size_t side = 0; side < 2; ++side) p.arm(side, 0.3, 0.7 + 0.14 * wave(t, 2, 0.3 * side), 0.8);
    });
    clip("pickUp", 1.4, squatAndReach);
    clip("carry", 1.2, [](double t, const ToddlerPose& p) {
        p.stand();
        p.arm(1, 0.68 + 0.06 * wave(t, 2), 0.42, 1.1);
    });
    clip("throw", 1.1, hurl);
    clip("cheer", 1.2, [](double t, const ToddlerPose& p) {
        const double hop = wave(t, 2, 0.4) * swell(t, 0.15);
        p.stand(std::max(0.0, -hop) * 0.04);
        p.stance.shift.y += std::max(0.0, hop) * 0.07;
        p.head().x = -0.2 * swell(t);
        for (std::size_t side = 0; side < 2; ++side) p.arm(side, 0.08, 0.42 + (1.7 + 0.2 * hop) * swell(t), 0.3);
    });
    clip("clap", 1.2, [](double t, const ToddlerPose& p) {
        const double on = swell(t, 0.15);
        p.stand((0.008 + 0.008 * wave(t, 4)) * on);
        p.head() = {-0.1 * on, 0, 0.1 * wave(t, 1)};
        for (std::size_t side = 0; side < 2; ++side)
            p.arm(side, 0.08 + on, 0.42 - (0.5 + 0.3 * wave(t, 4)) * on, 0.3 + 0.3 * on);
    });
    clip("wave", 1.2, [](double t, const ToddlerPose& p) {
        p.stand();
        p.head().z = -0.15 * swell(t);
        p.arm(1, 0.08, 0.42 + (1.5 + 0.3 * wave(t, 3)) * swell(t), 0.3);
    });
    clip("point", 1.2, [](double t, const ToddlerPose& p) {
        p.stand();
        p.spine() = {0.1 * swell(t), 0.2 * swell(t), 0};
        p.arm(1, 0.08 + 1.45 * swell(t), 0.42 - 0.55 * swell(t), 0.3 - 0.25 * swell(t));
    });
    clip("pat", 1.6, [](double t, const ToddlerPose& p) {
        p.stand(0.008 * swell(t));
        p.spine() = {0.12 * swell(t), 0.3 * swell(t), 0};
        p.head() = {-0.1 * swell(t), -0.3 * swell(t), -0.14 * swell(t)};
        p.arm(1, 0.08 + (2 + 0.14 * wave(t, 4)) * swell(t), 0.42 - 0.3 * swell(t), 0.3 - 0.2 * swell(t));
    });
}

} // namespace

Draft makeToddler() {
    Sculptor sculptor;
    const ToddlerJoints joints = jointToddler(sculptor);
    sculptToddlerHead(sculptor, joints.head);
    sculptToddlerBody(sculptor, joints);
    addToddlerClips(sculptor.draft, joints);
    return std::move(sculptor.draft);
}

} // namespace troupe::formats::draft
