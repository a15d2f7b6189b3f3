#include "life/clock.hpp"

#include "base/text.hpp"
#include "base/unicode.hpp"

#include <algorithm>

namespace troupe::life {
namespace {

constexpr int minutesPerHour = 60;
constexpr int minutesPerDay = 24 * minutesPerHour;
constexpr std::string_view weekdayNames[] = {"monday", "tuesday",  "wednesday", "thursday",
                                             "friday", "saturday", "sunday"};
constexpr std::size_t shortWeekday = 3;

} // namespace

int Clock::minuteOfDay(Millis now) const {
    const std::int64_t within = (now - tickBegan) * minutesPerTick / tickLength;
    return static_cast<int>(timeOfDay() * minutesPerTick + std::clamp<std::int64_t>(within, 0, minutesPerTick - 1));
}

void Clock::pass(Ticks ticks) {
    tick += ticks;
    date += ticks;
    tickBegan += tickLength * ticks;
}

std::optional<int> parseTimeOfDay(std::string_view text) {
    const std::vector<std::string_view> parts = split(trim(text), ':');
    if (parts.size() != 2 || parts[0].size() > 2 || parts[1].size() != 2) return std::nullopt;
    const auto hour = parseUnsigned(parts[0]);
    const auto minute = parseUnsigned(parts[1]);
    if (!hour || !minute || *minute >= minutesPerHour || *hour * minutesPerHour + *minute > minutesPerDay)
        return std::nullopt;
    return static_cast<int>(*hour * minutesPerHour + *minute) % minutesPerDay;
}

std::optional<int> parseWeekday(std::string_view text) {
    const std::string lower = toLower(trim(text));
    for (int day = 0; day < daysPerWeek; ++day)
        if (lower.size() >= shortWeekday && weekdayNames[day].starts_with(lower)) return day;
    return std::nullopt;
}

std::optional<ClockSetting> parseClockSetting(std::string_view text) {
    text = trim(text);
    const std::size_t space = text.find(' ');
    const bool namesDay = space != std::string_view::npos;
    const std::optional<int> minute = parseTimeOfDay(namesDay ? text.substr(space) : text);
    const std::optional<int> weekday = namesDay ? parseWeekday(text.substr(0, space)) : std::nullopt;
    if (!minute || (namesDay && !weekday)) return std::nullopt;
    return ClockSetting{weekday, *minute};
}

std::string_view weekdayName(int weekday) {
    return weekdayNames[weekday].substr(0, shortWeekday);
}

std::string timeText(int minuteOfDay) {
    const auto twoDigits = [](int number) { return cat(number / 10, number % 10); };
    return cat(twoDigits(minuteOfDay / minutesPerHour), ":", twoDigits(minuteOfDay % minutesPerHour));
}

void setClock(Clock& clock, ClockSetting setting, Millis now) {
    const Ticks timeOfDay = setting.minuteOfDay / minutesPerTick;
    if (clock.tick == 0 && clock.date < ticksPerDay) {
        clock.date = timeOfDay;
        clock.firstWeekday = setting.weekday.value_or(clock.firstWeekday);
    } else {
        clock.date += ticksBetween(clock.date, timeOfDay);
        while (setting.weekday && clock.weekdayOf(clock.date / ticksPerDay) != *setting.weekday)
            clock.date += ticksPerDay;
    }
    clock.setTo = clock.date;
    const Millis gone = clock.tickLength * (setting.minuteOfDay % minutesPerTick);
    clock.tickBegan = now - (gone + Millis{minutesPerTick - 1}) / minutesPerTick;
}

void setTickLength(Clock& clock, Millis length, Millis now) {
    const double share = toSeconds(now - clock.tickBegan) / toSeconds(clock.tickLength);
    clock.tickBegan = now - std::min(fromSeconds(share * toSeconds(length)), length);
    clock.tickLength = length;
}

} // namespace troupe::life
