#pragma once

#include "life/words/phrasebook.hpp"
#include "life/words/rules.hpp"

namespace troupe::life {

struct WordTables {
    struct Concept {
        script::ThingId thing;
        words::Roles roles = 0;
        bool isCourtesy = false;
    };
    std::vector<Concept> concepts;
    words::Rulebook book;
    /// By locale. The first is the story's own.
    std::vector<std::pair<std::string, words::Lexicon>> lexicons;
};

/// check.cpp: warns of concepts that nothing needs, and of rules that can never fire.
void checkWordTables(const script::Program& program, const WordTables& tables, Diagnostics& diagnostics);

} // namespace troupe::life
