#include "formats/model/draft.hpp"

#include "base/maths.hpp"

#include <algorithm>
#include <cmath>

namespace troupe::formats::draft {
namespace {

Four weighted(const Four& a, double ofA, const Four& b, double ofB) {
    return {a[0] * ofA + b[0] * ofB, a[1] * ofA + b[1] * ofB, a[2] * ofA + b[2] * ofB, a[3] * ofA + b[3] * ofB};
}

double dotOf(const Four& a, const Four& b) {
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2] + a[3] * b[3];
}

Four turnBetween(const Four& from, const Four& to, double share) {
    const double cosine = dotOf(from, to);
    const double side = cosine < 0 ? -1 : 1;
    if (cosine * side > 0.9999) return weighted(from, 1 - share, to, side * share);
    const double angle = maths::atan2(std::sqrt(1 - cosine * cosine), cosine * side);
    return weighted(from, maths::sin(angle * (1 - share)), to, side * maths::sin(angle * share));
}

Four rawValueAt(const Track& track, std::uint32_t time, bool justBefore) {
    const auto& times = track.times;
    const auto key = [&](std::size_t i) {
        const Four& value = track.values[track.curve == Curve::Cubic ? 3 * i + 1 : i];
        return track.property == Turn && track.curve == Curve::Linear ? unitTurn(value) : value;
    };
    const std::size_t next = (justBefore ? std::lower_bound(times.begin(), times.end(), time)
                                         : std::upper_bound(times.begin(), times.end(), time)) -
                             times.begin();
    if (next == 0) return key(0);
    const std::size_t last = next - 1;
    if (next == times.size() || track.curve == Curve::Step || time == times[last]) return key(last);
    if (time == times[next]) return key(next);
    const double span = times[next] - times[last];
    const double t = (time - times[last]) / span;
    if (track.curve == Curve::Linear)
        return track.property == Turn ? turnBetween(key(last), key(next), t) : weighted(key(last), 1 - t, key(next), t);
    const double arrived = t * t * (3 - 2 * t);
    return weighted(
        weighted(key(last), 1 - arrived, key(next), arrived), 1,
        weighted(track.values[3 * last + 2], t * (1 - t) * (1 - t), track.values[3 * next], t * t * (t - 1)),
        span / 1e6);
}

/// For axes of length 1 that are square and right-handed. It starts from the largest element, which is the surest.
Four turnOf(Vector x, Vector y, Vector z) {
    const std::array<Four, 4> candidates{{{1 + x.x - y.y - z.z, x.y + y.x, z.x + x.z, y.z - z.y},
                                          {x.y + y.x, 1 - x.x + y.y - z.z, y.z + z.y, z.x - x.z},
                                          {z.x + x.z, y.z + z.y, 1 - x.x - y.y + z.z, x.y - y.x},
                                          {y.z - z.y, z.x - x.z, x.y - y.x, 1 + x.x + y.y + z.z}}};
    std::size_t best = 3;
    for (std::size_t i = 0; i < 3; ++i)
        if (candidates[i][i] > candidates[best][best]) best = i;
    return unitTurn(candidates[best]);
}

} // namespace

Four unitTurn(Four turn) {
    const double length = std::sqrt(dotOf(turn, turn));
    return length > 1e-12 ? weighted(turn, 1 / length, {}, 0) : Four{0, 0, 0, 1};
}

std::optional<Placing> placingOf(const Axes& axes) {
    constexpr double mostShear = 0.005;
    std::array<Vector, 3> units{axes.x, axes.y, axes.z};
    Four scale{};
    for (std::size_t i = 0; i < 3; ++i) {
        scale[i] = lengthOf(units[i]);
        if (scale[i] > 0) units[i] = units[i] * (1 / scale[i]);
    }
    // An axis that is scaled to nothing may point any way that is square to the others.
    for (std::size_t i = 0; i < 3; ++i) {
        if (scale[i] > 0) continue;
        const Vector other = units[(i + 1) % 3] + units[(i + 2) % 3];
        const Vector across = cross(units[(i + 1) % 3], units[(i + 2) % 3]);
        const Vector spare = std::abs(other.x) < 0.5 ? Vector{1, 0, 0} : Vector{0, 0, 1};
        units[i] = stage::unitOf(across != Vector{} ? across : cross(other, spare));
    }
    for (std::size_t i = 0; i < 3; ++i)
        if (std::abs(dot(units[i], units[(i + 1) % 3])) > mostShear) return std::nullopt;
    if (dot(cross(units[0], units[1]), units[2]) < 0) {
        scale[0] = -scale[0];
        units[0] = units[0] * -1;
    }
    return Placing{fourOf(axes.origin), turnOf(units[0], units[1], units[2]), scale};
}

Axes axesOf(const Placing& placing) {
    const auto [x, y, z, w] = placing[Turn];
    const Four& scale = placing[Scale];
    return {vectorOf(placing[Offset]),
            Vector{1 - 2 * (y * y + z * z), 2 * (x * y + z * w), 2 * (x * z - y * w)} * scale[0],
            Vector{2 * (x * y - z * w), 1 - 2 * (x * x + z * z), 2 * (y * z + x * w)} * scale[1],
            Vector{2 * (x * z + y * w), 2 * (y * z - x * w), 1 - 2 * (x * x + y * y)} * scale[2]};
}

Axes axesOf(const rig::Bone& bone) {
    const auto column = [&](int i) { return Vector{bone.bind[i], bone.bind[4 + i], bone.bind[8 + i]}; };
    return {column(3), column(0), column(1), column(2)};
}

rig::Bone boneOf(std::size_t node, const Axes& bind) {
    rig::Bone bone{static_cast<std::uint32_t>(node)};
    const std::array<Vector, 4> columns{bind.x, bind.y, bind.z, bind.origin};
    for (std::size_t i = 0; i < 4; ++i) {
        bone.bind[i] = static_cast<float>(columns[i].x);
        bone.bind[4 + i] = static_cast<float>(columns[i].y);
        bone.bind[8 + i] = static_cast<float>(columns[i].z);
    }
    return bone;
}

Axes within(const Axes& outer, const Axes& inner) {
    return {outer.at(inner.origin), outer.along(inner.x), outer.along(inner.y), outer.along(inner.z)};
}

Four valueAt(const Track& track, std::uint32_t time, bool justBefore) {
    const Four value = rawValueAt(track, time, justBefore);
    return track.property == Turn ? unitTurn(value) : value;
}

std::vector<Axes> framesAt(const Draft& draft, const Animation* animation, std::uint32_t time) {
    std::vector<Placing> placings;
    placings.reserve(draft.nodes.size());
    for (const Node& node : draft.nodes) placings.push_back(node.rest);
    if (animation != nullptr)
        for (const Track& track : animation->tracks) placings[track.node][track.property] = valueAt(track, time);
    std::vector<Axes> frames(draft.nodes.size());
    for (std::size_t i = 1; i < frames.size(); ++i)
        frames[i] = within(frames[draft.nodes[i].parent], axesOf(placings[i]));
    return frames;
}

} // namespace troupe::formats::draft
