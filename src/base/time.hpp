#pragma once

#include <chrono>
#include <cstdint>

namespace troupe {

using Millis = std::chrono::duration<std::int64_t, std::milli>;

/// Later than any story runs (about 35,000 years), yet safe to add to and to multiply by a frame rate.
constexpr Millis endOfTime{std::int64_t{1} << 50};
constexpr Millis servicePeriod{50};
constexpr std::int64_t framesPerSecond = 60;

/// Rounds to the nearest millisecond, within 0 and `endOfTime`.
[[nodiscard]] constexpr Millis fromSeconds(double seconds) {
    if (!(seconds > 0)) return Millis{0};
    const double rounded = seconds * 1000 + 0.5;
    return rounded >= static_cast<double>(endOfTime.count()) ? endOfTime : Millis{static_cast<std::int64_t>(rounded)};
}

[[nodiscard]] constexpr double toSeconds(Millis time) {
    return static_cast<double>(time.count()) / 1000;
}

/// Frame k falls at floor(k * 1000 / 60) ms.
[[nodiscard]] constexpr Millis frameAfter(Millis time) {
    const std::int64_t frame = ((time.count() + 1) * framesPerSecond + 999) / 1000;
    return Millis{frame * 1000 / framesPerSecond};
}

[[nodiscard]] constexpr Millis servicePassAfter(Millis time) {
    return (time / servicePeriod + 1) * servicePeriod;
}

} // namespace troupe
