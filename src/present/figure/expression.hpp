#pragma once

#include "screenplay/mouth.hpp"
#include "stage/stand_in_posture.hpp"

namespace troupe::present {

/// What a stand-in's face is doing.
struct Expression {
    stage::Mood mood = stage::Mood::Neutral;
    screenplay::Mouth mouth = screenplay::Mouth::X;
    /// From 0, open, to 1, shut.
    double blink = 0;
    /// From -1 to 1: the eyes turn to the figure's right or left.
    double gaze = 0;
    /// From 0 to 1: the brows rise, as they do on a stressed word.
    double emphasis = 0;

    bool operator==(const Expression&) const = default;
};

} // namespace troupe::present
