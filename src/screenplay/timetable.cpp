#include "screenplay/timetable.hpp"

#include <algorithm>

namespace troupe::screenplay {

using script::Value;

namespace {

/// Only a thing's name is sure to read the same when the line is said. Any other value is guessed at.
Value guessedLine(script::Runtime& runtime, script::TextId id, bool& known) {
    const script::Text& text = runtime.program[id];
    std::vector<Value> values;
    if (text.computed) values.push_back(text.source);
    bool sure = !text.computed;
    for (const std::string& name : text.placeholders) {
        const script::ThingId thing = lookUp(runtime.program.thingNames, name);
        const script::GlobalId global = lookUp(runtime.program.globalNames, name);
        const bool defined = global && !runtime.globals[global.index].isUndefined();
        values.push_back(defined ? runtime.globals[global.index] : thing ? Value::of(thing) : Value::number(1));
        sure = sure && thing;
    }
    const auto statesLength = [](const std::string& tag) { return tag.starts_with("lasts:"); };
    known = known && (sure || std::any_of(text.tags.begin(), text.tags.end(), statesLength));
    script::Line* line = runtime.heap.line(id, text.source, values.size());
    std::copy(values.begin(), values.end(), line->values().begin());
    return Value::of(line);
}

} // namespace

Millis offsetFromSeconds(double seconds) {
    return seconds < 0 ? -fromSeconds(-seconds) : fromSeconds(seconds);
}

Timetable timetableOf(script::Runtime& runtime, const script::Section& section, std::span<const Millis> offsets,
                      const LineTimer& timer) {
    Timetable table;
    Forecast above;
    for (std::size_t i = 0; i < section.entries.size(); ++i) {
        const script::Section::Entry& entry = section.entries[i];
        const Millis offset = offsets.empty() ? offsetFromSeconds(entry.offset.value_or(0)) : offsets[i];
        Forecast when;
        when.start = entry.follows ? std::clamp(above.end + offset, above.start, endOfTime) : offset;
        when.startIsKnown = (entry.offset || !offsets.empty()) && (!entry.follows || above.endIsKnown);
        when.end = when.start;
        when.endIsKnown = when.startIsKnown;
        for (const script::Section::Step& step : entry.steps) {
            Forecast spoken{when.end, {}, when.endIsKnown};
            const auto length = step.line ? timer(guessedLine(runtime, step.line, when.endIsKnown)) : step.pause;
            spoken.end = when.end = std::min(when.end + length.value_or(Millis{0}), endOfTime);
            spoken.endIsKnown = when.endIsKnown;
            if (step.line && length) table.lines.push_back({step.line, spoken});
        }
        when.endIsKnown = when.endIsKnown && !entry.openEnded;
        table.latestEnd = std::max(table.latestEnd, when.end);
        table.known = table.known && when.endIsKnown;
        above = table.entries.emplace_back(when);
    }
    return table;
}

} // namespace troupe::screenplay
