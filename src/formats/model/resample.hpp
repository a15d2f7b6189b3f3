#pragma once

#include "formats/model/draft.hpp"

namespace troupe::formats::draft {

/// For all of a model's clips together, once each track has a key at each of its clip's times.
constexpr std::size_t mostKeys = 4'000'000;

/// Makes every track of an animation linear, on one list of at least two times that starts at 0, in which a step is
/// two keys at one time. Takes the keys that it makes from `allowance`, and returns false if they are too many.
[[nodiscard]] bool resample(Animation& animation, std::size_t& allowance);

/// A walk or run that carries the body along the ground is made to stay on the spot, and given that as its stride.
/// For an animation that has been resampled.
void takeOutTravel(const Draft& draft, Animation& animation, double height);

} // namespace troupe::formats::draft
