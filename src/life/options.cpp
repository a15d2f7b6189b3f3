#include "life/options.hpp"

#include "life/needs.hpp"

#include <algorithm>
#include <tuple>

namespace troupe::life {
namespace {

/// Someone in bed puts up with a need until then.
constexpr int levelThatWakes = 2;

/// The day on which the routine's present hours began.
std::int64_t dayOf(const Routine& routine, const Clock& clock) {
    return (clock.date + ticksPerDay - routine.hours.start) / ticksPerDay - 1;
}

template <typename Named>
std::size_t indexIn(const std::vector<Named>& list, Named wanted) {
    return static_cast<std::size_t>(std::find(list.begin(), list.end(), wanted) - list.begin());
}

class OptionFinder {
public:
    OptionFinder(Life& life, ResidentId who)
        : life_(life), who_(who), resident_(life.resident(who)), plan_(life.plans.of(who)), clock_(life.state.clock) {}

    [[nodiscard]] std::optional<Option> request(bool urgent) const {
        for (const Asked& asked : resident_.demanded().requests) {
            const Option option{activityOfRequest(life_, asked.request), Rule::Request, asked.request};
            if (asked.urgent == urgent && asked.score >= scoreToQueue && isOpen(option)) return option;
        }
        return std::nullopt;
    }

    [[nodiscard]] std::optional<Option> order() const {
        for (const ThingId activity : resident_.demanded().orders)
            if (isOpen({activity, Rule::Order})) return Option{activity, Rule::Order};
        return std::nullopt;
    }

    /// The highest is the most pressing, and then the one that will rise first.
    [[nodiscard]] std::optional<Option> need(int leastLevel) const {
        std::optional<Option> best;
        std::pair<int, Ticks> bestPressure;
        for (std::size_t i = 0; i < plan_.needs.size(); ++i) {
            const Need& each = plan_.needs[i];
            const auto [level, since] = resident_.needs[i];
            const std::pair pressure{level, -(since + each.every)};
            if (level < std::max(each.from, leastLevel) || (best && pressure <= bestPressure)) continue;
            const auto met = std::find_if(each.meets.begin(), each.meets.end(), [&](ThingId activity) {
                return isOpen({activity, Rule::Need});
            });
            if (met == each.meets.end()) continue;
            best = Option{*met, Rule::Need, plan_.needThings[i]};
            bestPressure = pressure;
        }
        return best;
    }

    [[nodiscard]] std::optional<Option> bed() const {
        const Option option{plan_.bed, Rule::Bed};
        return isSleepy(life_, who_) && isOpen(option) ? std::optional(option) : std::nullopt;
    }

    /// Of fixed routines, the one that has been due longest. Of lists, the first declared.
    [[nodiscard]] std::optional<Option> listed(Rule rule) const {
        std::optional<std::size_t> best;
        const auto overdue = [&](std::size_t i) { return ticksBetween(plan_.routines[i].hours.start, clock_.date); };
        for (std::size_t i = 0; i < plan_.routines.size(); ++i) {
            const Routine& routine = plan_.routines[i];
            if (routine.fixed != (rule == Rule::At) || (routine.picks && !routine.fixed)) continue;
            if (best && (!routine.fixed || overdue(i) <= overdue(*best))) continue;
            if (applies(routine) && nextInList(i, rule)) best = i;
        }
        if (!best) return std::nullopt;
        if (!plan_.routines[*best].picks) return nextInList(*best, rule);
        std::vector<Option> pool;
        addToPool(pool, *best, rule);
        return drawFrom(pool);
    }

    [[nodiscard]] std::optional<Option> pick() const {
        std::vector<Option> pool;
        for (std::size_t i = 0; i < plan_.routines.size(); ++i) {
            const Routine& routine = plan_.routines[i];
            if (routine.picks && !routine.fixed && applies(routine)) addToPool(pool, i, Rule::Pick);
        }
        return drawFrom(pool);
    }

private:
    [[nodiscard]] bool isOpen(const Option& option) const {
        // What is crossed off when it is taken cannot come round for ever, however little time it takes.
        const bool repeats = option.rule == Rule::Need || option.rule == Rule::Bed || option.rule == Rule::Pick;
        return option.activity && std::none_of(resident_.passed.begin(), resident_.passed.end(), [&](const auto& each) {
                   return each.option.activity == option.activity &&
                          (repeats || each.because != PassedOver::Because::Instant);
               });
    }

    [[nodiscard]] bool applies(const Routine& routine) const {
        const std::int64_t day = dayOf(routine, clock_);
        if (!routine.hours.holds(clock_.date) || (routine.days >> clock_.weekdayOf(day) & 1U) == 0) return false;
        if (routine.openEnded && day * ticksPerDay + routine.hours.start + ticksPerHour <= clock_.setTo) return false;
        if (routine.habits.empty()) return true;
        const script::Value habit = life_.runtime.field(life_.thingOf(who_), "habit");
        return habit.isString() && indexIn(routine.habits, habit.asText()) < routine.habits.size();
    }

    [[nodiscard]] std::optional<Option> nextInList(std::size_t index, Rule rule) const {
        const Routine& routine = plan_.routines[index];
        const ListPlace& place = resident_.lists[index];
        for (std::uint32_t i = place.day == dayOf(routine, clock_) ? place.next : 0; i < routine.activities.size(); ++i)
            if (const Option option{routine.activities[i], rule, plan_.routineThings[index], i}; isOpen(option))
                return option;
        return std::nullopt;
    }

    void addToPool(std::vector<Option>& pool, std::size_t index, Rule rule) const {
        for (const ThingId activity : plan_.routines[index].activities)
            pool.push_back({activity, rule, plan_.routineThings[index]});
    }

    /// Like `random(array)`, it avoids the last picks, up to half as many as there are to pick from.
    [[nodiscard]] std::optional<Option> drawFrom(std::vector<Option>& pool) const {
        const auto holds = [](auto first, auto last, ThingId activity) {
            return std::any_of(first, last, [&](const Option& each) { return each.activity == activity; });
        };
        std::size_t distinct = 0;
        for (auto each = pool.begin(); each != pool.end(); ++each)
            if (!holds(pool.begin(), each, each->activity)) ++distinct;
        std::erase_if(pool, [&](const Option& each) { return !isOpen(each); });
        // The one that was drawn, and has since said that it is ready.
        for (const Option& each : pool)
            if (resident_.candidateIsReady && each.activity == resident_.candidate.activity &&
                each.source == resident_.candidate.source)
                return each;
        const std::vector<ThingId>& recent = resident_.recentPicks;
        for (std::size_t back = 1; back <= std::min(recent.size(), distinct / 2); ++back) {
            const auto isRecent = [&](const Option& each) { return each.activity == recent[recent.size() - back]; };
            if (!std::all_of(pool.begin(), pool.end(), isRecent)) std::erase_if(pool, isRecent);
        }
        if (pool.empty()) return std::nullopt;
        return pool[pool.size() == 1 ? 0 : life_.runtime.draw(pool.size())];
    }

    Life& life_;
    ResidentId who_;
    const Resident& resident_;
    const Plan& plan_;
    const Clock& clock_;
};

} // namespace

std::optional<Option> nextOption(Life& life, ResidentId who, bool resting) {
    const OptionFinder finder(life, who);
    if (const auto found = finder.request(true)) return found;
    if (const auto found = finder.order()) return found;
    if (const auto found = finder.request(false)) return found;
    if (const auto found = finder.need(resting ? levelThatWakes : 0); found || resting) return found;
    if (const auto found = finder.bed()) return found;
    if (const auto found = finder.listed(Rule::At)) return found;
    if (const auto found = finder.listed(Rule::List)) return found;
    return finder.pick();
}

void takeOption(Life& life, ResidentId who, const Option& option) {
    Resident& resident = life.resident(who);
    const Plan& plan = life.plans.of(who);
    if (option.rule == Rule::Order) std::erase(resident.demand().orders, option.activity);
    if (option.rule == Rule::Request) {
        std::vector<Asked>& requests = resident.demand().requests;
        const auto taken = std::find_if(requests.begin(), requests.end(), [&](const Asked& each) {
            return each.request == option.source && each.score >= scoreToQueue;
        });
        resident.demand().granted = *taken;
        requests.erase(taken);
    }
    if (option.rule < Rule::At) return;
    const std::size_t index = indexIn(plan.routineThings, option.source);
    const Routine& routine = plan.routines[index];
    const auto whole = static_cast<std::uint32_t>(routine.activities.size());
    if (option.rule != Rule::Pick)
        resident.lists[index] = {dayOf(routine, life.state.clock), routine.picks ? whole : option.item + 1};
    if (!routine.picks || plan.memory == 0) return;
    if (resident.recentPicks.size() >= plan.memory) resident.recentPicks.erase(resident.recentPicks.begin());
    resident.recentPicks.push_back(option.activity);
}

void putOptionBack(Life& life, ResidentId who, const Option& option) {
    Resident& resident = life.resident(who);
    Demands& demands = resident.demand();
    if (option.rule == Rule::Order && option.activity) {
        std::erase(demands.orders, option.activity);
        demands.orders.insert(demands.orders.begin(), option.activity);
    }
    if (option.rule == Rule::Request && demands.granted.request)
        demands.requests.insert(demands.requests.begin(), demands.granted);
    const std::size_t index = indexIn(life.plans.of(who).routineThings, option.source);
    if ((option.rule == Rule::At || option.rule == Rule::List) && index < resident.lists.size())
        resident.lists[index].next = option.item;
}

ThingId activityOfRequest(const Life& life, ThingId request) {
    return life.runtime.program.field(request, "does").value.asThing();
}

} // namespace troupe::life
