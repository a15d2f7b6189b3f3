#pragma once

#include "tools/explore/code.hpp"

#include <map>
#include <set>

// Follows values from where they are read to where they are used, to learn how much of each global matters.
namespace troupe::tools::explore {

/// Something that a script can read: a global by its index, then the `Facet`s, then the parts of records.
using Variable = std::uint32_t;

enum class Facet : std::uint8_t {
    Clock,
    Stage,
    /// Whom `_` stands for.
    Speaker,
    /// No state, but whether code can take time or start other code. It is found the way that reads are.
    Waiting,
};
constexpr std::uint32_t facetCount = 4;

[[nodiscard]] inline Variable variableOf(const Program& program, Facet facet) {
    return static_cast<Variable>(program.globals.size()) + static_cast<Variable>(facet);
}

/// All that the story ever does with a global's value.
struct Use {
    /// It is used in a way that the rest of this cannot describe, so all of it matters.
    bool exact = false;
    /// The numbers that it is compared with.
    std::set<double> thresholds;
    /// Its remainder by this is taken.
    std::uint32_t period = 1;
    /// It goes up or down by constants; it is given a new value; a constant is added before it is compared.
    bool rises = false;
    bool falls = false;
    bool reset = false;
    bool shifted = false;
    /// The globals that it is compared with, and the largest constant that is added when it is.
    std::set<Variable> rivals;
    double handicap = 0;
    /// The globals that it is copied into.
    std::set<Variable> copies;
    /// The members and constant keys by which it is read or assigned.
    std::vector<std::pair<Value, Variable>> parts;
    /// It holds an object that nothing else can reach, and only its `parts` are ever used.
    bool isRecord = false;
};

/// What one instruction does to variables.
struct Effect {
    std::set<Variable> reads;
    std::optional<Variable> overwrites;
    /// Indices of the functions that it may run, in this fiber or another.
    std::set<std::uint32_t> calls;
    /// It may call any function that is held as a value.
    bool callsUnknown = false;
};

struct Flow {
    std::vector<Use> uses;
    /// The value of each global that never changes; undefined for the others.
    std::vector<Value> fixed;
    std::uint32_t variables = 0;
    std::unordered_map<Address, Effect> effects;
    /// Before an instruction where a frame can stand: the registers that hold a plain copy of a global.
    std::unordered_map<Address, std::vector<std::pair<Register, Variable>>> copiesHeld;
    /// The functions that are held as values.
    std::set<std::uint32_t> held;
    /// What can happen at any time, wherever the fibers stand.
    Effect always;
    /// The events that scripts `send` by name.
    std::set<std::string, std::less<>> sent;

    /// It has a `story.end`.
    bool canEnd = false;
    bool usesStage = false;
    bool usesHostResults = false;
    /// Two things can be under way at once.
    bool concurrent = false;
    /// It has a `wait` that may be for the next frame.
    bool waitsForFrames = false;
};

/// `start` holds the globals before anything has run.
[[nodiscard]] Flow followValues(const Program& program, const LiveRegisters& live, std::span<const Value> start);

} // namespace troupe::tools::explore
