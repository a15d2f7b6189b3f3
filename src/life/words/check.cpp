#include "life/words/tables.hpp"

#include "base/text.hpp"

#include <algorithm>

namespace troupe::life {
namespace {

using Implications = std::vector<std::vector<words::ConceptIndex>>;

/// Whether any words that give all of `rule`'s concepts must give `meaning` too.
bool ruleImplies(const Implications& implied, const words::Rule& rule, words::ConceptIndex meaning) {
    return std::any_of(rule.needs.begin(), rule.needs.end(), [&](words::ConceptIndex own) {
        return std::binary_search(implied[own].begin(), implied[own].end(), meaning);
    });
}

/// Whether `rival` fires on the very words that would fire `rule`, and is preferred.
bool ruleHides(const Implications& implied, const words::Rule& rival, const words::Rule& rule) {
    if (&rival == &rule || rival.strength > rule.strength || (rule.anywhere && !rival.anywhere)) return false;
    if (rule.strength == words::Rule::Strength::Hint && rival.strength != rule.strength && !rival.anywhere)
        return false;
    const auto isGiven = [&](words::ConceptIndex meaning) { return ruleImplies(implied, rule, meaning); };
    if (!std::includes(rule.unless.begin(), rule.unless.end(), rival.unless.begin(), rival.unless.end()) ||
        !std::all_of(rival.needs.begin(), rival.needs.end(), isGiven))
        return false;
    if (rival.strength < rule.strength) return true;
    const auto isTaken = [&](words::ConceptIndex own) {
        return std::find_first_of(implied[own].begin(), implied[own].end(), rival.needs.begin(), rival.needs.end()) !=
               implied[own].end();
    };
    return std::all_of(rule.needs.begin(), rule.needs.end(), isTaken) &&
           (rival.needs.size() > rule.needs.size() || (rival.needs.size() == rule.needs.size() && &rival < &rule));
}

/// Empty when it can fire.
std::string whyRuleIsDead(const script::Program& program, const WordTables& tables, const Implications& implied,
                          const words::Rule& rule) {
    const auto nameOf = [&](words::ConceptIndex meaning) { return program[tables.concepts[meaning].thing].name; };
    for (const words::ConceptIndex meaning : rule.needs)
        if (implied[meaning].empty()) return cat(nameOf(meaning), " has no word that can be found");
    for (const words::ConceptIndex meaning : rule.unless)
        if (ruleImplies(implied, rule, meaning))
            return cat("its own words always give ", nameOf(meaning), ", which is in its 'unless'");
    for (const words::ConceptIndex own : rule.needs)
        for (const words::ConceptIndex meaning : implied[own])
            for (const std::uint32_t index : tables.book.byConcept[meaning])
                if (const words::Rule& rival = tables.book.rules[index]; ruleHides(implied, rival, rule))
                    return cat(program[rival.request].name, ", at line ", program.sources.placeOf(rival.position).line,
                               ", always hides it");
    return "";
}

} // namespace

void checkWordTables(const script::Program& program, const WordTables& tables, Diagnostics& diagnostics) {
    const Implications implied = tables.lexicons.front().second.implications(tables.concepts.size());
    std::vector<bool> used(tables.concepts.size());
    for (const words::Rule& rule : tables.book.rules) {
        for (const words::ConceptIndex meaning : rule.needs) used[meaning] = true;
        for (const words::ConceptIndex meaning : rule.unless) used[meaning] = true;
        if (const std::string why = whyRuleIsDead(program, tables, implied, rule); !why.empty())
            diagnostics.push_back(program.sources.diagnostic(
                rule.position, cat("this rule of ", program[rule.request].name, " can never fire: ", why), "",
                Severity::Warning));
    }
    for (std::size_t i = 0; i < used.size(); ++i) {
        const WordTables::Concept& meaning = tables.concepts[i];
        if (used[i] || meaning.isCourtesy || meaning.roles != 0) continue;
        diagnostics.push_back(program.sources.diagnostic(
            program[meaning.thing].position, cat("no request needs ", program[meaning.thing].name),
            "for words that should only be known, write role: \"filler\"", Severity::Warning));
    }
}

} // namespace troupe::life
