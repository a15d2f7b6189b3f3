#include "life/plans.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <tuple>

namespace troupe::life {
namespace {

using script::Program;

std::vector<ThingId> activitiesIn(const Program& program, ThingId thing, std::string_view field) {
    std::vector<ThingId> found;
    for (const script::Constant& item : itemsOf(program.field(thing, field)))
        if (program.isA(item.value.asThing(), "activity")) found.push_back(item.value.asThing());
    return found;
}

std::optional<Ticks> timeIn(const Program& program, ThingId thing, std::string_view field) {
    const std::optional<int> minute = parseTimeOfDay(program.field(thing, field).value.asText());
    return minute ? std::optional(tickAtOrAfter(*minute)) : std::nullopt;
}

Ticks wholeNumberIn(const Program& program, ThingId thing, std::string_view field, double most) {
    const double number = program.field(thing, field).value.asNumber();
    return number >= 1 ? static_cast<Ticks>(std::min(number, most)) : 1;
}

/// Equal times make a whole day.
Hours hoursBetween(Ticks start, Ticks end) {
    return {start, start == end ? ticksPerDay : ticksBetween(start, end)};
}

Need readNeed(const Program& program, ThingId thing) {
    constexpr double asGoodAsNever = 1e12;
    return {wholeNumberIn(program, thing, "every", asGoodAsNever), activitiesIn(program, thing, "meets"),
            static_cast<int>(wholeNumberIn(program, thing, "from", worstLevel)),
            program.field(thing, "pausesInBed").value.isTrue()};
}

Routine readRoutine(const Program& program, ThingId thing) {
    const std::optional<Ticks> at = timeIn(program, thing, "at");
    const std::optional<Ticks> to = timeIn(program, thing, "to");
    Routine routine{.hours = hoursBetween(at.value_or(timeIn(program, thing, "from").value_or(0)), to.value_or(0)),
                    .fixed = at.has_value(),
                    .openEnded = at && !to};
    if (routine.openEnded) routine.hours.length = std::max(routine.hours.length, ticksPerHour);
    if (const auto days = itemsOf(program.field(thing, "days")); !days.empty()) {
        routine.days = 0;
        for (const script::Constant& day : days)
            if (const auto weekday = parseWeekday(day.value.asText())) routine.days |= 1U << *weekday;
    }
    for (const script::Constant& habit : itemsOf(program.field(thing, "habit")))
        routine.habits.push_back(habit.value.asText());
    for (const std::string_view field : {"does", "list", "pick"}) {
        if (!routine.activities.empty()) break;
        routine.activities = activitiesIn(program, thing, field);
        routine.picks = field == "pick";
    }
    return routine;
}

std::optional<Hours> nightOf(const Program& program, ThingId character) {
    const std::optional<Ticks> bedtime = timeIn(program, character, "bedtime");
    if (!bedtime) return std::nullopt;
    return hoursBetween(*bedtime, timeIn(program, character, "wakes").value_or(usualStart));
}

/// Something of the character's own replaces its cast's of the same name.
void addParts(const Program& program, ThingId character, Plan& plan) {
    std::set<std::string_view> names;
    for (ThingId owner = character; owner; owner = program[owner].cast) {
        for (const ThingId child : program[owner].children) {
            if (!names.insert(program[child].name).second) continue;
            if (program.isA(child, "need")) {
                plan.needThings.push_back(child);
                plan.needs.push_back(readNeed(program, child));
            } else if (program.isA(child, "routine")) {
                plan.routineThings.push_back(child);
                plan.routines.push_back(readRoutine(program, child));
            }
        }
    }
}

Plan readPlan(const Program& program, ThingId character, ThingId bed, std::optional<Hours> night) {
    Plan plan{.bed = bed, .night = night};
    addParts(program, character, plan);
    std::set<Ticks> turns;
    std::set<ThingId> picked;
    if (night) turns = {night->start, (night->start + night->length) % ticksPerDay};
    for (const Routine& routine : plan.routines) {
        turns.insert(routine.hours.start);
        if (routine.picks) picked.insert(routine.activities.begin(), routine.activities.end());
    }
    plan.turns.assign(turns.begin(), turns.end());
    plan.memory = picked.size() / 2;
    return plan;
}

} // namespace

Plans readPlans(const Program& program) {
    Plans plans;
    std::map<std::tuple<ThingId, ThingId, Ticks, Ticks>, std::uint32_t> known;
    for (const ThingId character : program.thingsOf("character")) {
        if (!program.field(character, "lives").value.isTrue()) continue;
        const ThingId bed = program.field(character, "bed").value.asThing();
        const std::optional<Hours> night = nightOf(program, character);
        const ThingId author = program[character].children.empty() ? program[character].cast : character;
        const auto [entry, fresh] =
            known.try_emplace({author, bed, night ? night->start : 0, night ? night->length : 0},
                              static_cast<std::uint32_t>(plans.all.size()));
        if (fresh) plans.all.push_back(readPlan(program, character, bed, night));
        plans.residentOfThing.resize(program.things.size());
        plans.residentOfThing[character.index] = {static_cast<std::uint32_t>(plans.residents.size())};
        plans.residents.push_back(character);
        plans.planOfResident.push_back(entry->second);
    }
    return plans;
}

std::span<const script::Constant> itemsOf(const script::Constant& field) {
    if (field.isArray) return field.items;
    return {&field, field.value.isNull() ? 0U : 1U};
}

std::optional<int> scoreOfMood(std::string_view mood) {
    if (mood == "happy") return 3;
    if (mood == "content") return 1;
    return mood == "sad" ? std::optional(0) : std::nullopt;
}

} // namespace troupe::life
