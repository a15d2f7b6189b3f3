#include "script/syntax/parser.hpp"

#include <algorithm>

namespace troupe::script::syntax {

bool Parser::seesSection() const {
    const auto goesOn = [&](std::size_t ahead) {
        return peek(ahead).kind == Tok::LeftBrace || (peek(ahead).isWord("needs") && follows(Tok::Name, ahead + 1)) ||
               (peek(ahead).isWord("lasts") && !endsStatement(ahead + 1));
    };
    return peek().isWord("section") && (goesOn(1) || (follows(Tok::Name, 1) && goesOn(2)));
}

bool Parser::seesTime() const {
    return follows(Tok::Number) || follows(Tok::LeftParen) || follows(Tok::Minus);
}

// A time is never a longer expression, so that it cannot swallow the statement after it.
const Expr* Parser::time() {
    if (!seesTime()) {
        expected("a number of seconds", "put a time that is worked out in parentheses");
        return nullptr;
    }
    if (!sees(Tok::Minus)) return &primary();
    const Position position = advance().position;
    Expr& negated = node(Expr::Kind::Unary, position, &primary());
    negated.op = Tok::Minus;
    return &negated;
}

TimedEntry Parser::timedEntry() {
    TimedEntry entry{peek().position, peek().isWord("then")};
    advance();
    if (!entry.follows || seesTime()) entry.time = time();
    if (confused_) return entry;
    if (sees(Tok::RightBrace) || peek().isWord("then") || (peek().isWord("at") && peek().startsLine)) {
        expected("a statement or a block", "write it like at 0.5 Mara \"Hello.\"");
        return entry;
    }
    entry.body = &asyncBody(node(Expr::Kind::Async, entry.position), [&]() -> Block& {
        if (sees(Tok::LeftBrace)) return block();
        const Nested nested(*this);
        auto& body = arena_.make<Block>(peek().position);
        if (const Stmt* only = statement()) body.statements.push_back(only);
        body.end = body.position;
        return body;
    });
    return entry;
}

Stmt& Parser::section() {
    auto& made = begin<SectionStmt>(Stmt::Kind::Section);
    advance();
    const bool clause = peek().isWord("needs") || peek().isWord("lasts");
    if (sees(Tok::Name) && (!clause || peek(1).kind == Tok::LeftBrace)) {
        made.name = expectName("a section's name");
        arena_.sectionNames.push_back(made.name.text);
    }
    fingerprinted([&] {
        while (!confused_) {
            if (made.needs.empty() && takeWord("needs")) {
                do made.needs.push_back(&postfix());
                while (take(Tok::Comma));
            } else if (!made.length && takeWord("lasts")) {
                made.length = time();
            } else {
                break;
            }
        }
        braced([&] {
            if (peek().isWord("at") || peek().isWord("then")) {
                if (const TimedEntry entry = timedEntry(); entry.body) made.entries.push_back(entry);
            } else if (peek().isWord("tail")) {
                if (made.tail) report_.error(peek().position, "this section already has a tail");
                advance();
                made.tail = time();
            } else {
                fail(peek().position, "expected 'at', 'then' or 'tail'", "write it like at 0.5 Mara \"Hello.\"");
            }
        });
        if (peek().isWord("cancel") && peek(1).kind == Tok::LeftBrace && takeWord("cancel")) made.cancel = &block();
    });
    return made;
}

} // namespace troupe::script::syntax
