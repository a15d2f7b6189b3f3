#pragma once

#include "base/time.hpp"

#include <optional>
#include <string>
#include <string_view>

// The house clock, and times of day as a story writes them.
namespace troupe::life {

using Ticks = std::int64_t;

constexpr int minutesPerTick = 5;
constexpr Ticks ticksPerHour = 12;
constexpr Ticks ticksPerDay = 24 * ticksPerHour;
constexpr int daysPerWeek = 7;
/// 2,304 frames at 50 a second.
constexpr Millis usualTickLength{46'080};
constexpr Ticks usualStart = 7 * ticksPerHour;

struct Clock {
    /// Since the story began. Needs count in these, so setting the clock makes nobody hungry.
    Ticks tick = 0;
    /// Since the midnight that began day 1.
    Ticks date = usualStart;
    /// The date that the clock was last set to.
    Ticks setTo = usualStart;
    /// Of day 1, with 0 for Monday.
    int firstWeekday = 0;
    Millis tickBegan{0};
    Millis tickLength = usualTickLength;

    [[nodiscard]] Millis tickEnds() const { return tickBegan + tickLength; }
    [[nodiscard]] Ticks timeOfDay() const { return date % ticksPerDay; }
    /// `day` counts from 0, and may be -1 for the evening before the story.
    [[nodiscard]] int weekdayOf(std::int64_t day) const {
        return static_cast<int>((firstWeekday + daysPerWeek + day) % daysPerWeek);
    }
    [[nodiscard]] int minuteOfDay(Millis now) const;
    void pass(Ticks ticks);
};

/// "sat 07:30", or only "07:30".
struct ClockSetting {
    std::optional<int> weekday;
    int minuteOfDay = 0;
};

/// From "0:00" to "24:00", in minutes.
[[nodiscard]] std::optional<int> parseTimeOfDay(std::string_view text);
/// "sat" or "Saturday".
[[nodiscard]] std::optional<int> parseWeekday(std::string_view text);
[[nodiscard]] std::optional<ClockSetting> parseClockSetting(std::string_view text);

[[nodiscard]] std::string_view weekdayName(int weekday);
[[nodiscard]] std::string timeText(int minuteOfDay);
/// The first tick of the day that begins at or after that minute.
[[nodiscard]] constexpr Ticks tickAtOrAfter(int minuteOfDay) {
    return (minuteOfDay + minutesPerTick - 1) / minutesPerTick % ticksPerDay;
}
/// From 0 up to a day.
[[nodiscard]] constexpr Ticks ticksBetween(Ticks from, Ticks to) {
    return ((to - from) % ticksPerDay + ticksPerDay) % ticksPerDay;
}

/// Before the first tick, this says when the story begins. Afterwards it moves on to the next such time.
void setClock(Clock& clock, ClockSetting setting, Millis now);
/// Keeps the share of the present tick that has gone.
void setTickLength(Clock& clock, Millis length, Millis now);

} // namespace troupe::life
