#pragma once

#include "life/plans.hpp"

#include <map>

// All of life that changes as a story runs. A need is kept as when it last changed, so it costs nothing in between.
namespace troupe::life {

/// The chooser's steps.
enum class Rule : std::uint8_t { Order, Request, Need, Bed, At, List, Pick };

/// An activity, with the reason for thinking of it.
struct Option {
    ThingId activity;
    Rule rule = Rule::Order;
    /// The request, need or routine.
    ThingId source;
    /// Its place in a routine's list.
    std::uint32_t item = 0;
};

struct PassedOver {
    /// An `Instant` activity has just taken no time, and choosing it again could go on for ever.
    enum class Because : std::uint8_t { NotReady, InUse, Instant };

    Option option;
    Because because = Because::NotReady;
    ThingId prop;
    ThingId user;
};

struct NeedLevel {
    int level = 0;
    Ticks since = 0;
};

/// How far a character has got with a list.
struct ListPlace {
    /// The day on which those hours began.
    std::int64_t day = -2;
    std::uint32_t next = 0;
};

struct Asked {
    ThingId request;
    double score = 0;
    /// It is to be done at once, so it goes before any order.
    bool urgent = false;
};

/// `Clearing` lasts while the `interrupted` handler runs.
enum class Phase : std::uint8_t { Free, Running, Clearing };

/// After a `Loan`, the character takes up again what it was asked or due to do.
enum class Interruption : std::uint8_t { None, Final, Loan };

/// What few characters have at any time, kept apart so that the rest stay small.
struct Demands {
    std::vector<ThingId> orders;
    std::vector<Asked> requests;
    /// The request that is being done, in case it has to be put back.
    Asked granted;
    /// The `heard` handlers that are running. Nothing starts until they end.
    std::vector<script::FiberId> replies;
    /// How many `suspend` blocks are open, and those of them that wait for the activity to be cleared up.
    std::uint32_t loans = 0;
    std::vector<script::Waiter> borrowers;
    std::uint32_t undisturbed = 0;
    /// One that `undisturbed` has put off.
    Interruption interruption = Interruption::None;
    bool mustFacePlayer = false;
    /// While the character is facing the player.
    std::optional<Millis> facesUntil;
};

/// A character who lives.
struct Resident {
    /// Parallel to those of its plan.
    std::vector<NeedLevel> needs;
    std::vector<ListPlace> lists;
    /// The latest is last.
    std::vector<ThingId> recentPicks;
    int illness = 0;
    Ticks illSince = 0;

    Phase phase = Phase::Free;
    Option doing;
    /// That of `run` or `interrupted`.
    script::FiberId fiber;
    Millis began{0};
    /// The activity is in `stayInBed`, and has been since that tick.
    script::Waiter rester;
    Ticks restingSince = 0;

    /// A choice can span several `ready` handlers, each in a fiber of its own.
    bool choosing = false;
    Option candidate;
    script::FiberId readyFiber;
    bool candidateIsReady = false;
    /// In this choice, or else the last.
    std::vector<PassedOver> passed;

    std::unique_ptr<Demands> demands;

    /// Derived: whether it is in `LifeState::undecided`, and the tick at which the calendar has it.
    bool queued = false;
    Ticks booked = 0;

    [[nodiscard]] const Demands& demanded() const {
        static const Demands none;
        return demands ? *demands : none;
    }
    Demands& demand() {
        if (!demands) demands = std::make_unique<Demands>();
        return *demands;
    }
};

struct LifeState {
    Clock clock;
    /// Someone lives, or the story has given the clock a command. Until then it raises no events.
    bool started = false;
    /// The end of this tick is in the queue. Otherwise nothing hangs on it, and the clock is worked out when read.
    bool ticking = false;
    /// Who is in `house.wait`, by tick, and in `house.until`, by date.
    std::multimap<Ticks, script::Waiter> waitingForTick;
    std::multimap<Ticks, script::Waiter> waitingForDate;

    std::vector<Resident> residents;
    /// Those who will choose when the rest of this moment's work is done.
    std::vector<ResidentId> undecided;
};

} // namespace troupe::life
