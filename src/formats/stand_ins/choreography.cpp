#include "formats/stand_ins/choreography.hpp"

#include "base/maths.hpp"

namespace troupe::formats::draft {

void addClip(Draft& draft, std::string name, double seconds, const std::function<void(double, Stance&)>& pose,
             double stride) {
    constexpr double keysPerSecond = 40;
    Animation animation{std::move(name), {{1, Offset}}, stride};
    for (std::size_t joint = 1; joint < draft.nodes.size(); ++joint) animation.tracks.push_back({joint, Turn});
    const auto spans = static_cast<int>(seconds * keysPerSecond);
    for (int key = 0; key <= spans; ++key) {
        Stance stance{std::vector<Vector>(draft.nodes.size())};
        pose(1.0 * key / spans, stance);
        for (Track& track : animation.tracks) {
            track.times.push_back(static_cast<std::uint32_t>(maths::round(seconds * 1e6 * key / spans)));
            track.values.push_back(track.property == Turn
                                       ? turnOfAngles(stance.angles[track.node])
                                       : fourOf(vectorOf(draft.nodes[1].rest[Offset]) + stance.shift));
        }
    }
    draft.animations.push_back(std::move(animation));
}

double wave(double t, double cycles, double late) {
    return maths::sin(2 * maths::pi * (t * cycles - late));
}

double eased(double t, std::initializer_list<std::pair<double, double>> keys) {
    std::pair<double, double> last = *keys.begin();
    for (const auto& key : keys) {
        if (t < key.first && key.first > last.first) {
            const double share = (t - last.first) / (key.first - last.first);
            return last.second + (key.second - last.second) * share * share * (3 - 2 * share);
        }
        if (t < key.first) break;
        last = key;
    }
    return last.second;
}

} // namespace troupe::formats::draft
