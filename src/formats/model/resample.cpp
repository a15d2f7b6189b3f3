#include "formats/model/resample.hpp"

#include "base/unicode.hpp"

#include <algorithm>
#include <cmath>
#include <set>

namespace troupe::formats::draft {
namespace {

/// Curves are cut on one grid, 120 times a second, so that their tracks share keys.
constexpr std::uint32_t curveGrid = 8333;

/// Past this, rounding could send an integer blend the other way round.
bool isWideTurn(const Four& from, const Four& to) {
    const Four a = unitTurn(from);
    const Four b = unitTurn(to);
    return std::abs(a[0] * b[0] + a[1] * b[1] + a[2] * b[2] + a[3] * b[3]) < 0.7;
}

void addTimesOf(const Track& track, std::set<std::uint32_t>& times, std::set<std::uint32_t>& steps) {
    times.insert(track.times.begin(), track.times.end());
    for (std::size_t i = 1; i < track.times.size(); ++i) {
        const std::uint32_t from = track.times[i - 1];
        const std::uint32_t to = track.times[i];
        if (from == to || (track.curve == Curve::Step && track.values[i - 1] != track.values[i])) {
            steps.insert(to);
        } else if (track.curve == Curve::Cubic) {
            for (std::uint32_t at = (from / curveGrid + 1) * curveGrid; at < to; at += curveGrid) times.insert(at);
        } else if (track.property == Turn && isWideTurn(track.values[i - 1], track.values[i])) {
            times.insert(from + (to - from) / 2);
        }
    }
}

/// What `direction` is in the frame of `axes`. Nothing when they are flat.
std::optional<Vector> directionWithin(const Axes& axes, Vector direction) {
    const double volume = dot(axes.x, cross(axes.y, axes.z));
    if (volume == 0) return std::nullopt;
    return Vector{dot(direction, cross(axes.y, axes.z)), dot(direction, cross(axes.z, axes.x)),
                  dot(direction, cross(axes.x, axes.y))} *
           (1 / volume);
}

} // namespace

bool resample(Animation& animation, std::size_t& allowance) {
    std::set<std::uint32_t> distinct{0};
    std::set<std::uint32_t> steps;
    for (const Track& track : animation.tracks) {
        addTimesOf(track, distinct, steps);
        if ((distinct.size() + steps.size()) * animation.tracks.size() > allowance) return false;
    }
    allowance -= (distinct.size() + steps.size()) * animation.tracks.size();
    if (distinct.size() == 1) steps.insert(0);
    std::vector<std::uint32_t> times(distinct.size() + steps.size());
    std::merge(distinct.begin(), distinct.end(), steps.begin(), steps.end(), times.begin());
    for (Track& track : animation.tracks) {
        Track even{track.node, track.property, Curve::Linear, times};
        for (std::size_t i = 0; i < times.size(); ++i)
            even.values.push_back(valueAt(track, times[i], i + 1 < times.size() && times[i + 1] == times[i]));
        track = std::move(even);
    }
    return true;
}

void takeOutTravel(const Draft& draft, Animation& animation, double height) {
    constexpr double leastTravel = 0.1;
    const std::string name = toLower(animation.name);
    if (name.find("walk") == std::string::npos && name.find("run") == std::string::npos) return;
    std::stable_sort(animation.tracks.begin(), animation.tracks.end(),
                     [](const Track& a, const Track& b) { return a.node < b.node; });
    const std::vector<Axes> frames = framesAt(draft, &animation, 0);
    for (Track& track : animation.tracks) {
        if (track.property != Offset || track.times.back() == 0) continue;
        const Axes& parent = frames[draft.nodes[track.node].parent];
        Vector travel = parent.along(vectorOf(track.values.back()) - vectorOf(track.values.front()));
        travel.y = 0;
        const std::optional<Vector> drift = directionWithin(parent, travel);
        if (!drift || lengthOf(travel) < leastTravel * height) continue;
        for (std::size_t i = 0; i < track.times.size(); ++i)
            track.values[i] = fourOf(vectorOf(track.values[i]) - *drift * (1.0 * track.times[i] / track.times.back()));
        if (animation.stride == 0) animation.stride = lengthOf(travel);
    }
}

} // namespace troupe::formats::draft
