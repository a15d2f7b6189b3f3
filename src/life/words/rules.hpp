#pragma once

#include "life/words/clauses.hpp"
#include "script/program.hpp"

namespace troupe::life::words {

/// One list of concepts from a request's `when`, `maybe` or `hints`.
struct Rule {
    enum class Strength : std::uint8_t { When, Maybe, Hint };
    script::ThingId request;
    Strength strength = Strength::When;
    /// Both in ascending order.
    std::vector<ConceptIndex> needs, unless;
    bool anywhere = false;
    script::Position position;
};

struct Rulebook {
    /// In the order in which they are tried.
    std::vector<Rule> rules;
    /// Each rule is listed under the one of its concepts that the fewest rules need.
    std::vector<std::vector<std::uint32_t>> byConcept;
};

[[nodiscard]] Rulebook rulebookOf(std::vector<Rule> rules, std::size_t concepts);

struct Firings {
    /// In order, and perhaps more than once.
    std::vector<script::ThingId> fired, refused;
};

[[nodiscard]] Firings fire(const Rulebook& book, std::span<const Token> tokens);

} // namespace troupe::life::words
