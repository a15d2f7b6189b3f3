#pragma once

#include "formats/sound/sound_file.hpp"

namespace troupe::formats {

/// Speech is looked at this often. Slice k is centred half way through its period.
constexpr Millis slicePeriod{10};
constexpr std::size_t bandCount = 20;

/// The power in each of the bands from 80 Hz to 7.5 kHz, which are spaced as the ear spaces them.
using Slice = std::array<float, bandCount>;

/// Reads a sound from end to end, keeping only its spectrum.
[[nodiscard]] std::vector<Slice> spectrumOf(SoundReader& sound);

/// The power of each slice over that of the loud parts of the whole, so that a quiet recording reads like a loud one.
[[nodiscard]] std::vector<float> loudnessOf(std::span<const Slice> spectrum);

/// The power of the loud parts: a tenth of the slices that are not near silence exceed it.
[[nodiscard]] float speakingPower(std::span<const Slice> spectrum);

} // namespace troupe::formats
