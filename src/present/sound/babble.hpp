#pragma once

#include "screenplay/mouth.hpp"

namespace troupe::present {

/// The sound at `seconds` into a line with no voice, from -1 to 1. Each opening of the mouth is a syllable: a puff of
/// filtered noise and a gliding note near `pitch`, coloured by the mouth's shape. A shut mouth is silent.
[[nodiscard]] float babbleAt(const screenplay::MouthTrack& mouths, double pitch, std::uint64_t seed, double seconds);

} // namespace troupe::present
