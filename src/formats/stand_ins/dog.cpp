#include "formats/stand_ins/choreography.hpp"
#include "formats/stand_ins/stand_ins.hpp"

#include <algorithm>

namespace troupe::formats::draft {
namespace {

/// Ears are left, then right. Legs are the front pair, then the hind.
struct DogJoints {
    std::size_t body, neck, head, jaw, tail, tailTip;
    std::array<std::size_t, 2> ear;
    std::array<std::size_t, 4> leg, paw;
};

constexpr Paint dogCoat{0xE3A45C, rig::Look::Hair};
constexpr Paint dogCream{0xFFF3DF};
constexpr Paint dogBrown{0x96562F};

DogJoints jointDog(Sculptor& s) {
    DogJoints j{};
    j.body = s.joint("body", 0, {0, 0.24, 0});
    j.neck = s.joint("neck", j.body, {0, 0.27, 0.11});
    j.head = s.joint("head", j.neck, {0, 0.38, 0.17});
    j.jaw = s.joint("jaw", j.head, {0, 0.372, 0.23});
    s.joint("grip", j.head, {0, 0.375, 0.275});
    j.ear = {s.joint("ear.L", j.head, {0.09, 0.505, 0.17}), s.joint("ear.R", j.head, {-0.09, 0.505, 0.17})};
    j.tail = s.joint("tail", j.body, {0, 0.28, -0.18});
    j.tailTip = s.joint("tailTip", j.tail, {0, 0.35, -0.245});
    constexpr std::array<const char*, 4> names{"Front.L", "Front.R", "Hind.L", "Hind.R"};
    for (std::size_t i = 0; i < 4; ++i) {
        const Vector top{i % 2 == 0 ? 0.058 : -0.058, 0.22, i < 2 ? 0.1 : -0.12};
        j.leg[i] = s.joint(std::string("leg") + names[i], j.body, top);
        j.paw[i] = s.joint(std::string("paw") + names[i], j.leg[i], {top.x, 0.11, top.z});
    }
    return j;
}

void sculptDogHead(Sculptor& s, const DogJoints& j) {
    const Egg head{j.head, {0, 0.435, 0.19}, {0.118, 0.108, 0.108}};
    const Egg muzzle{j.head, {0, 0.395, 0.285}, {0.064, 0.042, 0.066}};
    s.egg(head, dogCoat);
    s.patch(head, {0, 0.15}, {0.15, 0.75}, 1, flatPaint(dogCream.colour));
    s.patch(head, {0.52, 0.22}, {0.3, 0.36}, 1, flatPaint(0xB9743E));
    s.eyes(head, {0.48, 0.18}, {0.15, 0.2}, {0x8A5230, rig::Look::Eyes, false});
    s.egg(muzzle, dogCream);
    const Egg nose{j.head, {0, 0.416, 0.342}, {0.025, 0.018, 0.018}};
    s.egg(nose, {0x35242E});
    s.patch(nose, {-0.3, 0.6}, {0.4, 0.2}, 1, flatPaint(0xB8A8B4));
    s.egg({j.jaw, {0, 0.358, 0.268}, {0.047, 0.022, 0.06}}, dogCream);
    s.egg({j.jaw, {0, 0.371, 0.268}, {0.039, 0.013, 0.052}}, flatPaint(0x7A2634));
    s.egg({j.jaw, {0, 0.362, 0.315}, {0.022, 0.008, 0.032}, {0.65, 0, 0}}, {0xF4828F});
    for (std::size_t i = 0; i < 2; ++i) {
        const double side = i == 0 ? 1 : -1;
        s.egg({j.ear[i], {0.124 * side, 0.432, 0.168}, {0.024, 0.09, 0.052}, {0, 0.25 * side, 0.36 * side}}, dogBrown);
        s.arc(head, {0.47 * side, 0.52}, {0.11, -0.04}, 0.0036, flatPaint(0x7A4426));
    }
}

void sculptDogBody(Sculptor& s, const DogJoints& j) {
    const Egg body{j.body, {0, 0.245, -0.015}, {0.102, 0.098, 0.195}, {}, 0.85};
    s.egg(body, dogCoat);
    s.patch(body, {2.0, 0.6}, {0.5, 0.42}, 2, flatPaint(0xB9743E));
    s.patch(body, {-1.8, 0.5}, {0.42, 0.42}, 2, flatPaint(0xB9743E));
    s.egg({j.body, {0, 0.245, 0.125}, {0.07, 0.078, 0.068}}, dogCream);
    s.tube({{j.body, {0, 0.27, 0.1}, 0.072}, {j.neck, {0, 0.36, 0.155}, 0.064}}, dogCoat);
    s.egg({j.neck, {0, 0.333, 0.142}, {0.083, 0.021, 0.083}, {0.5, 0, 0}, 0.8}, {0x2FA39A, rig::Look::Clothes});
    s.egg({j.neck, {0, 0.277, 0.218}, {0.016, 0.016, 0.006}}, {0xFFD15C});
    s.tube({{j.body, {0, 0.27, -0.17}, 0.025},
            {j.tail, {0, 0.325, -0.235}, 0.025},
            {j.tailTip, {0, 0.385, -0.255}, 0.022}},
           dogCoat);
    s.tube({{j.tailTip, {0, 0.385, -0.255}, 0.023}, {j.tailTip, {0, 0.425, -0.245}, 0.012}}, dogCream);
    for (std::size_t i = 0; i < 4; ++i) {
        const Vector top = s.placeOf(j.leg[i]);
        s.tube({{j.leg[i], top, i < 2 ? 0.045 : 0.058},
                {j.leg[i], {top.x, 0.14, top.z}, 0.036},
                {j.paw[i], {top.x, 0.08, top.z}, 0.031},
                {j.paw[i], {top.x, 0.04, top.z}, 0.03}},
               dogCoat);
        s.egg({j.paw[i], {top.x, 0.028, top.z + 0.012}, {0.037, 0.028, 0.047}}, dogCream);
    }
}

/// Sets a dog's joints by what they do.
struct DogPose {
    const DogJoints& j;
    Stance& stance;

    void wag(double t, double cycles, double size) const {
        stance.angles[j.tail].z = size * wave(t, cycles);
        stance.angles[j.tailTip].z = size * wave(t, cycles, 0.2);
    }
    void ears(double out, double back = 0) const {
        stance.angles[j.ear[0]] = {back, 0, out};
        stance.angles[j.ear[1]] = {back, 0, -out};
    }
    /// The front pair from 0, or the hind from 2.
    void legs(std::size_t first, double swing, double knee) const {
        for (std::size_t i = first; i < first + 2; ++i) {
            stance.angles[j.leg[i]].x = swing;
            stance.angles[j.paw[i]].x = knee;
        }
    }
    void pant(double t, double cycles) const { stance.angles[j.jaw].x = 0.24 + 0.07 * wave(t, cycles); }
    /// The chest goes down between the front paws.
    void bow(double low) const {
        body().x = 0.42 * low;
        stance.shift = {0, -0.047 * low, -0.02 * low};
        legs(0, -1.25 * low, -0.55 * low);
        legs(2, -0.42 * low, 0);
    }

    [[nodiscard]] Vector& body() const { return stance.angles[j.body]; }
    [[nodiscard]] Vector& neck() const { return stance.angles[j.neck]; }
    [[nodiscard]] Vector& head() const { return stance.angles[j.head]; }
};

void scamper(double t, const DogPose& p) {
    p.stance.shift.y = 0.008 + 0.02 * wave(t, 1, 0.1);
    p.body().x = 0.1 * wave(t, 1, 0.35);
    p.neck().x = 0.12 - 0.1 * wave(t, 1, 0.42);
    p.head().x = -0.14;
    constexpr std::array<double, 4> lateness{0.5, 0.62, 0.08, -0.04};
    for (std::size_t i = 0; i < 4; ++i) {
        p.stance.angles[p.j.leg[i]].x = 0.7 * wave(t, 1, lateness[i]) + (i < 2 ? -0.15 : 0.1);
        p.stance.angles[p.j.paw[i]].x = 0.9 * std::max(0.0, wave(t, 1, lateness[i] + 0.2));
    }
    p.ears(0.4 + 0.35 * wave(t, 1, 0.4), 0.45);
    p.wag(t, 1, 0.3);
    p.stance.angles[p.j.tail].x = -0.35;
    p.pant(t, 1);
}

void addDogClips(Draft& draft, const DogJoints& j) {
    const auto clip = [&](const char* name, double seconds, void (*pose)(double, const DogPose&), double stride = 0) {
        addClip(
            draft, name, seconds,
            [&](double t, Stance& stance) {
                pose(t, {j, stance});
            },
            stride);
    };
    clip("stand", 2.4, [](double t, const DogPose& p) {
        p.head() = {-0.1, 0, 0.1 * wave(t, 1)};
        p.wag(t, 6, 0.35);
        p.pant(t, 6);
    });
    clip("walk", 0.45, scamper, 0.62);
    clip("sit", 2.4, [](double t, const DogPose& p) {
        p.body().x = -0.7;
        p.stance.shift = {0, -0.065, -0.03};
        p.legs(0, 0.62, 0.05);
        p.legs(2, -0.65, 0.1);
        p.neck().x = 0.3;
        p.head() = {0.2, 0, 0.16 * wave(t, 1)};
        p.wag(t, 7, 0.45);
        p.pant(t, 6);
    });
    clip("bow", 1.2, [](double t, const DogPose& p) {
        p.bow(swell(t));
        p.neck().x = -0.35 * swell(t);
        p.head().x = -0.3 * swell(t);
        p.body().y = 0.08 * wave(t, 5) * swell(t);
        p.wag(t, 5, 0.55);
        p.pant(t, 3);
    });
    clip("pickUp", 0.8, [](double t, const DogPose& p) {
        const double low = swell(t, 0.42);
        p.bow(0.7 * low);
        p.neck().x = 0.75 * low;
        p.head().x = -0.45 * low;
        p.stance.angles[p.j.jaw].x = 0.24 + 0.4 * low;
        p.ears(0.15 * low, -0.5 * low);
        p.wag(t, 3, 0.45);
    });
    clip("jump", 0.6, [](double t, const DogPose& p) {
        const double air = 4 * t * (1 - t);
        p.stance.shift.y = 0.13 * air;
        p.body().x = -0.5 * air;
        p.head().x = 0.15 * air;
        p.legs(0, -0.5 * air, 1.2 * air);
        p.legs(2, 0.7 * air, 0);
        p.ears(eased(t, {{0, 0}, {0.35, -0.1}, {0.75, 1.1}, {1, 0}}));
        p.wag(t, 2, 0.45);
        p.pant(t, 1);
    });
}

} // namespace

Draft makeDog() {
    Sculptor sculptor;
    const DogJoints joints = jointDog(sculptor);
    sculptDogHead(sculptor, joints);
    sculptDogBody(sculptor, joints);
    addDogClips(sculptor.draft, joints);
    return std::move(sculptor.draft);
}

} // namespace troupe::formats::draft
