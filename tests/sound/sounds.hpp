#pragma once

#include "formats/process.hpp"
#include "formats/sound/sound_file.hpp"
#include "support/places.hpp"

#include <gtest/gtest.h>

#include <cmath>
#include <numbers>

namespace troupe::testing {

/// A mono WAV file of a sine wave at half of full scale.
inline std::string toneWav(double hertz, Millis length, int rate = 48000) {
    std::vector<std::int16_t> samples(length.count() * rate / 1000);
    for (std::size_t i = 0; i < samples.size(); ++i)
        samples[i] = static_cast<std::int16_t>(16384 * std::sin(2 * std::numbers::pi * hertz * i / rate));
    return formats::encodeWav(samples, rate, 1);
}

#define TROUPE_NEEDS_PROGRAM(name, flag)                                                                               \
    if (!troupe::formats::runProgram({name, flag})) GTEST_SKIP() << "skipped: " name " is not installed"

} // namespace troupe::testing
