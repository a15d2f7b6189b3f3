#pragma once

#include "script/runtime.hpp"

// When the entries of a section will start and end, as far as that can be told before it runs.
namespace troupe::screenplay {

/// How long a `Line` will take in the present locale, or nothing for one that this player does not hear.
using LineTimer = std::function<std::optional<Millis>(script::Value line)>;

struct Forecast {
    Millis start{0};
    Millis end{0};
    /// Otherwise the times are the earliest that they can be, or a guess.
    bool startIsKnown = true;
    bool endIsKnown = true;
};

struct Timetable {
    struct Spoken {
        script::TextId line;
        Forecast when;
    };
    std::vector<Forecast> entries;
    std::vector<Spoken> lines;
    Millis latestEnd{0};
    bool known = true;
};

/// Seconds, which may be negative, to the nearest millisecond.
[[nodiscard]] Millis offsetFromSeconds(double seconds);

/// `offsets` has the time of each entry; when it is empty, those that the section states are used.
[[nodiscard]] Timetable timetableOf(script::Runtime& runtime, const script::Section& section,
                                    std::span<const Millis> offsets, const LineTimer& timer);

} // namespace troupe::screenplay
