#include "life/needs.hpp"

#include "life/calendar.hpp"
#include "life/chooser.hpp"

#include <algorithm>

namespace troupe::life {
namespace {

constexpr Ticks ticksPerLevelOfIllness = ticksPerHour;

void setIllness(Life& life, ResidentId who, int level) {
    life.resident(who).illness = level;
    life.resident(who).illSince = life.state.clock.tick;
    if (life.runtime.reporting)
        life.runtime.emit("illness", Data::Record{{"actor", life.nameOf(who)}, {"level", level}});
    book(life, who);
    reconsider(life, who);
}

} // namespace

void setNeed(Life& life, ResidentId who, std::size_t need, int level) {
    NeedLevel& state = life.resident(who).needs[need];
    const bool changes = state.level != level;
    state = {level, life.state.clock.tick};
    if (!changes) return;
    if (life.runtime.reporting) {
        life.runtime.emit("need", Data::Record{{"actor", life.nameOf(who)},
                                               {"name", life.nameOf(life.plans.of(who).needThings[need])},
                                               {"level", level}});
    }
    reviewIllness(life, who);
    book(life, who);
    reconsider(life, who);
}

void raiseNeeds(Life& life, ResidentId who) {
    const Resident& resident = life.resident(who);
    const Plan& plan = life.plans.of(who);
    const Ticks tick = life.state.clock.tick;
    if (resident.illness > 0 && resident.illness < worstLevel && tick >= resident.illSince + ticksPerLevelOfIllness)
        setIllness(life, who, resident.illness + 1);
    const bool inBed = resident.phase == Phase::Running && resident.doing.activity == plan.bed;
    for (std::size_t i = 0; i < plan.needs.size(); ++i) {
        const auto [level, since] = resident.needs[i];
        if (level < worstLevel && tick >= since + plan.needs[i].every)
            setNeed(life, who, i, inBed && plan.needs[i].pausesInBed ? level : level + 1);
    }
}

std::optional<Ticks> nextTickOfNeeds(const Life& life, ResidentId who) {
    const Resident& resident = life.resident(who);
    const Plan& plan = life.plans.of(who);
    std::optional<Ticks> next;
    if (resident.illness > 0 && resident.illness < worstLevel) next = resident.illSince + ticksPerLevelOfIllness;
    for (std::size_t i = 0; i < plan.needs.size(); ++i) {
        const Ticks due = resident.needs[i].since + plan.needs[i].every;
        if (resident.needs[i].level < worstLevel) next = std::min(next.value_or(due), due);
    }
    return next;
}

void reviewIllness(Life& life, ResidentId who) {
    const Resident& resident = life.resident(who);
    const bool neglected = std::any_of(resident.needs.begin(), resident.needs.end(),
                                       [](const NeedLevel& need) { return need.level == worstLevel; });
    if (neglected == (resident.illness > 0)) return;
    life.runtime.raise(life.thingOf(who), neglected ? "ill" : "recovered");
    setIllness(life, who, neglected ? 1 : 0);
}

bool isSleepy(const Life& life, ResidentId who) {
    const std::optional<Hours>& night = life.plans.of(who).night;
    return life.resident(who).illness == worstLevel || (night && night->holds(life.state.clock.date));
}

} // namespace troupe::life
