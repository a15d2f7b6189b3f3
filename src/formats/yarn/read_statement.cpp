#include "formats/yarn/read_statement.hpp"

#include "base/text.hpp"
#include "formats/yarn/read_expression.hpp"

namespace troupe::formats::yarn {
namespace {

Expr readBraced(Cursor& cursor) {
    Expr value = readExpression(cursor, "a value after '{'");
    if (!cursor.accept("}")) cursor.fail("expected '}'", "write \\{ for a plain brace");
    return value;
}

void readInsertedValue(Cursor& cursor, Text& text) {
    text.raw += cat(valueOpens, text.values.size(), valueCloses);
    text.values.push_back(readBraced(cursor));
}

void closeCommand(Cursor& cursor) {
    cursor.skipBlanks();
    if (cursor.accept(">>")) return;
    if (cursor.done()) return cursor.fail("the command has no '>>' on its line", "a command cannot run over lines");
    cursor.fail("expected '>>'", cursor.sees("=") ? "compare with ==" : "");
}

void readOnceCondition(Cursor& cursor, Statement& statement) {
    statement.once = true;
    cursor.skipBlanks();
    if (cursor.acceptWord("if")) statement.value = readExpression(cursor, "a condition after 'if'");
}

std::string readTag(Cursor& cursor) {
    cursor.skipBlanks();
    std::string tag;
    while (!cursor.done() && std::string_view(" \t#<").find(cursor.rest().front()) == std::string_view::npos) {
        if (cursor.sees("//") && !tag.ends_with(':')) break;
        tag += cursor.take(1);
    }
    if (tag.empty()) cursor.fail("expected a tag after '#'", "write \\# for a plain #");
    cursor.countPart();
    return tag;
}

void readEscape(Cursor& cursor, std::string& raw) {
    const std::string_view next = cursor.rest().substr(0, 1);
    if (next.find_first_of("<>{}#/") == 0) {
        raw += cursor.take(1);
    } else if (next.find_first_of("\\[]:") == 0) {
        raw += cat('\\', cursor.take(1));
    } else {
        raw += "\\\\";
    }
}

void readLineCondition(Cursor& cursor, Statement& line) {
    cursor.skipBlanks();
    if (line.value || line.once) return cursor.fail("a line can have only one condition");
    if (cursor.acceptWord("if")) {
        line.value = readExpression(cursor, "a condition after 'if'");
    } else if (cursor.acceptWord("once")) {
        readOnceCondition(cursor, line);
    } else {
        cursor.fail("only <<if>> or <<once>> can follow a line's text", "put the command on a line of its own");
    }
    closeCommand(cursor);
}

void readLine(Cursor& cursor, Statement& line) {
    Text& text = line.text;
    while (!cursor.done() && !cursor.sees("#") && !cursor.sees("<<") && !cursor.sees("//")) {
        if (cursor.accept("{")) {
            readInsertedValue(cursor, text);
        } else if (cursor.accept("\\")) {
            readEscape(cursor, text.raw);
        } else {
            text.raw += cursor.take(1);
        }
    }
    text.raw = std::string(trim(text.raw));
    if (text.raw.empty()) cursor.failAt(line.spot, "expected text after the arrow");

    for (; !cursor.done() && !cursor.sees("//"); cursor.skipBlanks()) {
        if (cursor.accept("#")) {
            line.tags.push_back(readTag(cursor));
        } else if (cursor.accept("<<")) {
            readLineCondition(cursor, line);
        } else {
            cursor.fail("text cannot follow a tag or a condition", "write \\# for a plain #");
        }
    }
}

void readAssignment(Cursor& cursor, Statement& statement) {
    if (cursor.accept("$")) statement.name = cursor.takeVariableName();
    if (statement.name.empty()) cursor.fail("expected a variable, such as $gold");
    cursor.skipBlanks();

    const bool declares = statement.kind == Statement::Declare;
    std::string_view sign;
    if (cursor.accept("=") || cursor.acceptWord("to")) sign = "=";
    for (const std::string_view compound : {"+=", "-=", "*=", "/=", "%="}) {
        if (sign.empty() && !declares && cursor.accept(compound)) sign = compound;
    }
    const std::string wanted = cat("a value to ", declares ? "declare" : "set", " $", statement.name, " with");
    if (sign.empty()) cursor.fail(cat("expected '=' and ", wanted));
    statement.value = readExpression(cursor, wanted);

    if (!declares) {
        statement.detail = sign;
    } else if (cursor.acceptWord("as")) {
        cursor.skipBlanks();
        statement.detail = cursor.takeName();
        if (statement.detail.empty()) cursor.fail("expected a type after 'as'");
    }
}

void readDestination(Cursor& cursor, Statement& statement) {
    if (cursor.accept("{")) {
        statement.value = readBraced(cursor);
        return;
    }
    if (cursor.sees("$")) return cursor.fail("a variable that names a node must stand in braces");
    statement.name = trim(cursor.take(cursor.rest().find(">>")));
    if (statement.name.empty()) cursor.fail("expected a node's title");
}

void readEnumPart(Cursor& cursor, Statement& statement) {
    statement.name = cursor.takeName();
    if (statement.name.empty()) cursor.fail("expected a name");
    cursor.skipBlanks();
    if (statement.kind == Statement::Case && (cursor.accept("=") || cursor.acceptWord("to"))) {
        statement.value = readExpression(cursor, "a raw value");
    }
}

void readCommandText(Cursor& cursor, Text& text) {
    while (!cursor.done() && !cursor.sees(">>")) {
        if (cursor.accept("{")) {
            readInsertedValue(cursor, text);
        } else {
            text.raw += cursor.take(1);
        }
    }
    text.raw = std::string(trim(text.raw));
    if (text.raw.empty() && !cursor.done()) cursor.fail("the command is empty");
}

Statement::Kind readKeyword(Cursor& cursor) {
    constexpr std::pair<std::string_view, Statement::Kind> keywords[] = {
        {"if", Statement::If},
        {"elseif", Statement::ElseIf},
        {"else", Statement::Else},
        {"endif", Statement::EndIf},
        {"once", Statement::Once},
        {"endonce", Statement::EndOnce},
        {"set", Statement::Set},
        {"declare", Statement::Declare},
        {"call", Statement::Call},
        {"jump", Statement::Jump},
        {"detour", Statement::Detour},
        {"return", Statement::Return},
        {"enum", Statement::Enumeration},
        {"case", Statement::Case},
        {"endenum", Statement::EndEnum},
    };
    const std::string_view word = cursor.peekName();
    const std::string_view after = cursor.rest().substr(word.size());
    // A game's command may start with a keyword, as `set-mood` does.
    if (!after.empty() && after.find_first_of(" \t>($!{") != 0) return Statement::Command;
    for (const auto& [keyword, kind] : keywords) {
        if (word != keyword) continue;
        // Yarn Spinner 2 has no `return`, so a game may use it for a command of its own.
        if (kind == Statement::Return && after.find_first_not_of(" \t") != after.find(">>")) break;
        cursor.takeName();
        cursor.skipBlanks();
        return kind;
    }
    return Statement::Command;
}

void readCommand(Cursor& cursor, Statement& statement) {
    cursor.skipBlanks();
    statement.kind = readKeyword(cursor);
    switch (statement.kind) {
    case Statement::If:
    case Statement::ElseIf: statement.value = readExpression(cursor, "a condition after 'if'"); break;
    case Statement::Else:
        if (cursor.sees("if")) cursor.fail("'else if' is one word in Yarn", "write <<elseif …>>");
        break;
    case Statement::Once: readOnceCondition(cursor, statement); break;
    case Statement::Set:
    case Statement::Declare: readAssignment(cursor, statement); break;
    case Statement::Call:
        statement.value = readExpression(cursor, "a function to call");
        if (statement.value->kind != Expr::Call) cursor.failAt(statement.value->spot, "expected a function to call");
        break;
    case Statement::Jump:
    case Statement::Detour: readDestination(cursor, statement); break;
    case Statement::Enumeration:
    case Statement::Case: readEnumPart(cursor, statement); break;
    case Statement::Command: readCommandText(cursor, statement.text); break;
    default: break;
    }
    closeCommand(cursor);
}

} // namespace

Statement readStatement(Cursor& cursor) {
    Statement statement{.kind = Statement::Comment, .spot = cursor.spot()};
    cursor.countPart();
    if (cursor.accept("<<")) {
        readCommand(cursor, statement);
    } else if (!cursor.sees("//") && !cursor.sees("#")) {
        statement.kind = Statement::Line;
        if (cursor.accept("->")) {
            statement.kind = Statement::Option;
        } else if (cursor.accept("=>")) {
            statement.kind = Statement::Alternative;
        }
        readLine(cursor, statement);
    }
    cursor.skipBlanks();
    // Yarn does nothing with tags that are not on a line, so they become a comment.
    if (cursor.sees("#")) statement.comment = "// ";
    if (cursor.sees("#") || cursor.sees("//")) statement.comment += trim(cursor.take());
    return statement;
}

} // namespace troupe::formats::yarn
