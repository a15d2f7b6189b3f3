#include "life/calendar.hpp"

#include "life/chooser.hpp"
#include "life/needs.hpp"

#include <algorithm>

namespace troupe::life {
namespace {

constexpr Ticks neverDue = std::numeric_limits<Ticks>::max();

bool isIdle(const Life& life, const Resident& resident) {
    return resident.phase == Phase::Free || life.runtime.isWaiting(resident.rester);
}

/// A `ready` handler can depend on anything, so it is asked again at every tick.
bool triesEachTick(const Life& life, ResidentId who) {
    const Resident& resident = life.resident(who);
    return !resident.passed.empty() || (resident.phase != Phase::Free && !isSleepy(life, who));
}

Ticks nextTickToChoose(const Life& life, ResidentId who) {
    const Clock& clock = life.state.clock;
    const std::vector<Ticks>& turns = life.plans.of(who).turns;
    if (!isIdle(life, life.resident(who))) return neverDue;
    if (triesEachTick(life, who)) return clock.tick + 1;
    if (turns.empty()) return neverDue;
    const auto next = std::upper_bound(turns.begin(), turns.end(), clock.timeOfDay());
    return clock.tick + (next == turns.end() ? turns.front() + ticksPerDay : *next) - clock.timeOfDay();
}

// The calendar is rebuilt on loading, and may then lack visits that had become needless. So what a visit does depends
// only on the state.
void visit(Life& life, ResidentId who) {
    const std::vector<Ticks>& turns = life.plans.of(who).turns;
    raiseNeeds(life, who);
    if (isIdle(life, life.resident(who)) &&
        (triesEachTick(life, who) || std::binary_search(turns.begin(), turns.end(), life.state.clock.timeOfDay())))
        reconsider(life, who);
    life.resident(who).booked = neverDue;
    book(life, who);
}

void finishWaitsUpTo(Life& life, std::multimap<Ticks, script::Waiter>& waiting, Ticks reached) {
    for (; !waiting.empty() && waiting.begin()->first <= reached; waiting.erase(waiting.begin()))
        life.runtime.finish(waiting.begin()->second);
}

/// A clock that nothing hangs on must not keep a story from ending.
bool needsTicks(const Life& life) {
    const auto anyoneIn = [&](const std::multimap<Ticks, script::Waiter>& waiting) {
        return std::any_of(waiting.begin(), waiting.end(),
                           [&](const auto& each) { return life.runtime.isWaiting(each.second); });
    };
    const auto& handlers = life.runtime.program.handlers;
    return !life.state.residents.empty() || handlers.contains("tick") || handlers.contains("hour") ||
           anyoneIn(life.state.waitingForTick) || anyoneIn(life.state.waitingForDate);
}

} // namespace

Clock clockNow(const Life& life) {
    Clock clock = life.state.clock;
    if (!life.state.ticking) clock.pass(std::max(life.runtime.now() - clock.tickBegan, Millis{0}) / clock.tickLength);
    return clock;
}

void keepTicking(Life& life) {
    LifeState& state = life.state;
    if (state.ticking) return;
    state.clock = clockNow(life);
    state.started = state.ticking = true;
    life.runtime.schedule(state.clock.tickEnds(), life.alarm(LifeAlarm::Tick));
}

void changeClock(Life& life, const std::function<void(Clock&)>& change) {
    LifeState& state = life.state;
    if (state.ticking) life.runtime.cancel(state.clock.tickEnds(), life.alarm(LifeAlarm::Tick));
    state.clock = clockNow(life);
    change(state.clock);
    finishWaitsUpTo(life, state.waitingForDate, state.clock.date);
    state.started = true;
    state.ticking = needsTicks(life);
    if (state.ticking) life.runtime.schedule(state.clock.tickEnds(), life.alarm(LifeAlarm::Tick));
    rebuildCalendar(life);
    for (ResidentId who{0}; who.index < state.residents.size(); ++who.index) reconsider(life, who);
}

void passTick(Life& life) {
    using script::Value;
    LifeState& state = life.state;
    Clock& clock = state.clock;
    if (!state.ticking || life.runtime.now() < clock.tickEnds()) return;
    clock.pass(1);
    clock.tickBegan = life.runtime.now();

    if (auto due = life.calendar.extract(clock.tick)) {
        std::sort(due.mapped().begin(), due.mapped().end());
        for (const ResidentId who : due.mapped())
            if (life.resident(who).booked == clock.tick) visit(life, who);
    }
    life.runtime.raise({}, "tick", std::array{Value::number(static_cast<double>(clock.tick))});
    if (const Ticks hour = clock.timeOfDay() / ticksPerHour; clock.date % ticksPerHour == 0)
        life.runtime.raise({}, "hour", std::array{Value::number(static_cast<double>(hour))});
    finishWaitsUpTo(life, state.waitingForTick, clock.tick);
    finishWaitsUpTo(life, state.waitingForDate, clock.date);

    state.ticking = needsTicks(life);
    if (state.ticking) life.runtime.schedule(clock.tickEnds(), life.alarm(LifeAlarm::Tick));
}

void book(Life& life, ResidentId who) {
    const Ticks next = std::min(nextTickOfNeeds(life, who).value_or(neverDue), nextTickToChoose(life, who));
    const Ticks due = std::max(next, life.state.clock.tick + 1);
    Resident& resident = life.resident(who);
    if (due >= resident.booked) return;
    resident.booked = due;
    life.calendar[due].push_back(who);
}

void rebuildCalendar(Life& life) {
    life.calendar.clear();
    for (ResidentId who{0}; who.index < life.state.residents.size(); ++who.index) {
        life.resident(who).booked = neverDue;
        book(life, who);
    }
}

} // namespace troupe::life
