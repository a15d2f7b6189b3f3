#include "base/text.hpp"
#include "script/syntax/parser.hpp"

namespace troupe::script::syntax {

Stmt& Parser::say() {
    auto& made = begin<Say>(Stmt::Kind::Say);
    const auto startsText = [&](std::size_t ahead) { return follows(Tok::Name, ahead) || follows(Tok::String, ahead); };
    const auto party = [&] { return &leaf(sees(Tok::Name) ? Expr::Kind::Name : Expr::Kind::String); };
    if (startsText(1)) {
        made.speaker = party();
        if (peek().isWord("to") && startsText(1) && startsText(2)) {
            advance();
            made.addressee = party();
        }
    }
    made.shown.text = &expression();
    tags(made.shown);
    if (made.shown.text->kind == Expr::Kind::Name && !endsStatement() && !sees(Tok::LeftBrace))
        expected("the end of the statement", "a line's text goes between double quotes");
    return made;
}

void Parser::tags(Shown& shown) {
    if (confused_) return;
    if (!shown.end) shown.end = tokens_[at_ - 1].end();
    while (follows(Tok::Tag)) {
        shown.end = peek().end();
        shown.tags.push_back({peek().text, peek().position});
        advance();
    }
}

void Parser::terms(Arm& arm) {
    while (!confused_) {
        if (arm.shown.text) tags(arm.shown);
        if (!arm.once && takeWord("once"))
            arm.once = true;
        else if (!arm.condition && take(Tok::If))
            arm.condition = &expression();
        else if (!arm.shown.text && !arm.priority && takeWord("priority"))
            arm.priority = &unary();
        else
            break;
    }
}

Arm Parser::option() {
    Arm arm{advance().position};
    arm.fingerprint = fingerprinted([&] { arm.shown.text = &expression(); });
    fingerprinted([&] { terms(arm); });
    arm.body = &block();
    return arm;
}

Stmt& Parser::choice() {
    auto& made = begin<Branches>(Stmt::Kind::Choice);
    advance();
    const auto seesWithin = [&] {
        return peek().isWord("within") && (peek(1).kind == Tok::Number || peek(1).kind == Tok::Name ||
                                           peek(1).kind == Tok::LeftParen || peek(1).kind == Tok::Minus);
    };
    if (!sees(Tok::LeftBrace) && !sees(Tok::Tag) && !seesWithin()) made.question.text = &expression();
    tags(made.question);
    if (!confused_ && takeWord("within")) made.within = &expression();
    tags(made.question);
    const bool headed = !confused_;
    const auto cancel = [&] {
        const Position position = advance().position;
        const Block& body = block();
        if (made.otherwise) report_.error(position, "this choice already has a 'cancel' block");
        made.otherwise = &body;
    };
    fingerprinted([&] {
        bool wellFormed = true;
        braced([&] {
            if (peek().isWord("option"))
                made.arms.push_back(option());
            else if (peek().isWord("cancel"))
                cancel();
            else
                fail(peek().position, "expected 'option' or 'cancel'", "write option \"text\" { }");
            wellFormed &= !confused_;
        });
        if (peek().isWord("cancel") && peek(1).kind == Tok::LeftBrace) cancel();
        if (headed && wellFormed && !confused_ && made.arms.empty())
            report_.error(made.position, "a choice needs at least one option");
    });
    if (made.arms.size() > mostOptions)
        report_.error(made.arms[mostOptions].position, cat("a choice can have at most ", mostOptions, " options"),
                      "ask(question, texts) takes a list of any length");
    return made;
}

Stmt& Parser::pick() {
    auto& made = begin<Branches>(Stmt::Kind::Pick);
    advance();
    if (sees(Tok::Name)) {
        const Token& word = advance();
        made.picking = pickingNamed(word.text);
        if (!made.picking)
            report_.error(word.position, cat("'", word.text, "' is not a way to pick"),
                          "the ways are first, random, best, fresh and varied");
    }
    fingerprinted([&] {
        braced([&] {
            if (peek().isWord("case")) {
                Arm& arm = made.arms.emplace_back(Arm{advance().position});
                arm.fingerprint = fingerprinted([&] { terms(arm); });
                arm.body = &block();
            } else if (!made.otherwise && take(Tok::Else)) {
                made.otherwise = &block();
            } else {
                fail(peek().position, "expected 'case' or one 'else'", "write case if condition { }");
            }
        });
    });
    return made;
}

} // namespace troupe::script::syntax
