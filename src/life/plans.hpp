#pragma once

#include "life/clock.hpp"
#include "script/program.hpp"

// What a story declares of its characters' lives, in the form that the rules use. None of it changes.
namespace troupe::life {

using script::ThingId;
using ResidentId = Id<struct ResidentTag>;

/// The highest level of a need, and of illness.
constexpr int worstLevel = 3;

struct Need {
    Ticks every = 1;
    std::vector<ThingId> meets;
    /// The level at which the character sees to it.
    int from = 1;
    bool pausesInBed = false;
};

/// A part of each day. It may run over midnight.
struct Hours {
    Ticks start = 0;
    Ticks length = ticksPerDay;

    [[nodiscard]] bool holds(Ticks date) const { return ticksBetween(start, date) < length; }
};

struct Routine {
    Hours hours;
    /// It was declared with `at`.
    bool fixed = false;
    /// It is fixed and has no `to`, so a clock that is set to well after it passes it over.
    bool openEnded = false;
    bool picks = false;
    /// A bit for each weekday.
    unsigned days = ~0U;
    /// With none, it suits everyone.
    std::vector<std::string_view> habits;
    std::vector<ThingId> activities;
};

/// Characters who declare nothing but a cast, and go to bed alike, share one.
struct Plan {
    /// The character's own, then its cast's. Each list of things is parallel to the list after it.
    std::vector<ThingId> needThings;
    std::vector<Need> needs;
    std::vector<ThingId> routineThings;
    std::vector<Routine> routines;
    ThingId bed;
    std::optional<Hours> night;
    /// The times of day at which something new may fall due, in order.
    std::vector<Ticks> turns;
    /// How many picks are worth remembering.
    std::size_t memory = 0;
};

struct Plans {
    /// The characters who live, in the order declared.
    std::vector<ThingId> residents;
    std::vector<std::uint32_t> planOfResident;
    std::vector<Plan> all;
    /// For each thing. Empty when nobody lives.
    std::vector<ResidentId> residentOfThing;

    [[nodiscard]] const Plan& of(ResidentId who) const { return all[planOfResident[who.index]]; }
    /// Names nothing for anything but a character who lives.
    [[nodiscard]] ResidentId residentOf(ThingId thing) const {
        return thing.index < residentOfThing.size() ? residentOfThing[thing.index] : ResidentId{};
    }
};

/// Leaves out whatever `checkLives` would refuse.
[[nodiscard]] Plans readPlans(const script::Program& program);

/// A field's items, or the field itself when it is one value. Empty for null.
[[nodiscard]] std::span<const script::Constant> itemsOf(const script::Constant& field);

/// What a mood adds to the score of a request. Nothing for what is not a mood.
[[nodiscard]] std::optional<int> scoreOfMood(std::string_view mood);

/// checks.cpp: reports declarations that make no sense and, with `warns`, those that can have no effect.
void checkLives(const script::Program& program, bool warns, Diagnostics& found);

} // namespace troupe::life
