#pragma once

#include "formats/sound/spectrum.hpp"
#include "screenplay/spelling.hpp"

namespace troupe::formats {

/// For each phone, the logarithm of the chance that it is the one being said.
using PhoneScores = std::array<float, screenplay::phoneCount>;

/// Hears each slice with its neighbours, through a small neural network that `bench/lip_sync/train.py` fits.
[[nodiscard]] std::vector<PhoneScores> hearPhones(std::span<const Slice> spectrum);

} // namespace troupe::formats
