#pragma once

#include "formats/stand_ins/sculptor.hpp"

namespace troupe::formats::draft {

/// A stand-in model at one instant of a clip.
struct Stance {
    /// For each joint, as for `turnOfAngles`. About x, a head nods and a hanging limb swings back.
    std::vector<Vector> angles;
    /// Of the first joint, from where it rests.
    Vector shift;
};

/// Adds a clip that turns every joint. `pose` is given the share of the clip that has passed.
void addClip(Draft& draft, std::string name, double seconds, const std::function<void(double, Stance&)>& pose,
             double stride = 0);

/// A sine wave of that many cycles in a clip, `late` cycles behind.
[[nodiscard]] double wave(double t, double cycles, double late = 0);

/// Eases from each value to the next, reaching it at its share of the clip.
[[nodiscard]] double eased(double t, std::initializer_list<std::pair<double, double>> keys);

/// 1 in the middle of a clip, easing from 0 at each end.
[[nodiscard]] inline double swell(double t, double ramp = 0.2) {
    return eased(t, {{0, 0}, {ramp, 1}, {1 - ramp, 1}, {1, 0}});
}

} // namespace troupe::formats::draft
