#include "base/maths.hpp"
#include "formats/stand_ins/choreography.hpp"
#include "formats/stand_ins/stand_ins.hpp"

namespace troupe::formats::draft {
namespace {

/// Exact where a patch of 40 sides has its corners.
double starEdge(double angle) {
    constexpr double point = 2 * maths::pi / 5;
    const double off = std::abs(maths::modulo(angle + point / 2, point) - point / 2);
    return 1 / (maths::cos(off) + 2.2 * maths::sin(off));
}

} // namespace

Draft makeBall() {
    Sculptor s;
    const Egg ball{s.joint("ball", 0, {0, 0.06, 0}), {0, 0.06, 0}, {0.06, 0.06, 0.06}};
    s.egg(ball, {0xEE4F4A, rig::Look::Clothes});
    for (const Vector angles : {Vector{0, 0.3, 0}, Vector{0.3, 2.4, 0.5}, Vector{-0.6, 4.4, 1}}) {
        Egg side = ball;
        side.angles = angles;
        s.patch(side, {}, {0.66, 0.66}, 1, flatPaint(0xFFF0B8), starEdge);
    }
    addClip(s.draft, "spin", 0.6, [](double t, Stance& stance) { stance.angles[1].z = 2 * maths::pi * t; });
    return std::move(s.draft);
}

Draft makeBlock() {
    Sculptor s;
    const Egg block{s.joint("block", 0, {0, 0.06, 0}), {0, 0.06, 0}, {0.06, 0.06, 0.06}, {}, 0.2};
    s.egg(block, {0x5FB8A8, rig::Look::Clothes});
    for (int side = 0; side < 4; ++side)
        s.patch(block, {side * maths::pi / 2, 0}, {0.55, 0.55}, 1, flatPaint(0xFFF6E4), starEdge);
    return std::move(s.draft);
}

Draft makeTeddy() {
    constexpr Paint fur{0xB97F52, rig::Look::Clothes};
    constexpr Paint felt = flatPaint(0xF6DDB8);
    constexpr Paint thread = flatPaint(0x35242E);
    Sculptor s;
    const std::size_t bear = s.joint("teddy", 0, {0, 0.1, 0});
    const Egg body{bear, {0, 0.09, 0}, {0.074, 0.09, 0.066}};
    const Egg head{bear, {0, 0.222, 0.006}, {0.076, 0.066, 0.064}, {0, 0, 0.12}};
    s.egg(body, fur);
    s.patch(body, {0, -0.05}, {0.55, 0.55}, 1, felt);
    s.egg(head, fur);
    s.egg({bear, head.at(0, -0.25, -0.006), {0.03, 0.023, 0.022}}, {felt.colour});
    s.egg({bear, head.at(0, -0.16, 0.014), {0.011, 0.008, 0.007}}, thread);
    for (const double side : {1.0, -1.0}) {
        const Egg ear{bear, head.at(1.57 * side, 0.8, 0.008), {0.027, 0.027, 0.014}};
        const Egg foot{bear, {0.062 * side, 0.036, 0.09}, {0.03, 0.036, 0.026}, {0, 0.3 * side, 0}};
        s.egg(ear, fur);
        s.patch(ear, {}, {0.6, 0.6}, 1, felt);
        s.patch(head, {0.42 * side, 0.15}, {0.09, 0.12}, 1, thread);
        s.tube({{bear, {0.058 * side, 0.14, 0.005}, 0.024}, {bear, {0.094 * side, 0.092, 0.035}, 0.025}}, fur);
        s.tube({{bear, {0.035 * side, 0.033, 0.01}, 0.032}, {bear, {0.056 * side, 0.03, 0.07}, 0.028}}, fur);
        s.egg(foot, fur);
        s.patch(foot, {}, {0.65, 0.65}, 1, felt);
        s.egg({bear, {0.02 * side, 0.158, 0.052}, {0.02, 0.013, 0.009}}, {0xE5584F});
    }
    return std::move(s.draft);
}

} // namespace troupe::formats::draft
