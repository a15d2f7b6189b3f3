#include "formats/yarn/read_expression.hpp"

#include "base/text.hpp"

#include <algorithm>

namespace troupe::formats::yarn {
namespace {

constexpr int deepestBrackets = 64;
/// Later passes walk an expression by recursion, and a chain such as `a + b + c` is as tall as it is long.
constexpr int tallestExpression = 500;
constexpr std::size_t mostArguments = 255;

struct Operator {
    std::string_view written;
    std::string_view meaning;
    int level;
};

// In Yarn `and`, `or` and `xor` bind equally tightly.
constexpr Operator binaryOperators[] = {
    {"&&", "and", 1}, {"and", "and", 1}, {"||", "or", 1},  {"or", "or", 1}, {"^", "xor", 1},  {"xor", "xor", 1},
    {"==", "==", 2},  {"is", "==", 2},   {"eq", "==", 2},  {"!=", "!=", 2}, {"neq", "!=", 2}, {"<=", "<=", 3},
    {"lte", "<=", 3}, {">=", ">=", 3},   {"gte", ">=", 3}, {"<", "<", 3},   {"lt", "<", 3},   {">", ">", 3},
    {"gt", ">", 3},   {"+", "+", 4},     {"-", "-", 4},    {"*", "*", 5},   {"/", "/", 5},    {"%", "%", 5},
};

class ExpressionReader {
public:
    ExpressionReader(Cursor& cursor, std::string_view wanted) : cursor_(cursor), wanted_(wanted) {}

    Expr binary(int loosest = 1) {
        Expr left = operand();
        while (const Operator* found = nextOperator()) {
            if (found->level < loosest) break;
            Expr joined{.kind = Expr::Binary, .spot = cursor_.spot(), .text = std::string(found->meaning)};
            cursor_.take(found->written.size());
            cursor_.countPart();
            adopt(joined, std::move(left));
            adopt(joined, binary(found->level + 1));
            left = std::move(joined);
        }
        return left;
    }

private:
    const Operator* nextOperator() {
        if (cursor_.sees(">>") || cursor_.sees("//")) return nullptr;
        const std::string_view word = cursor_.peekName();
        for (const Operator& candidate : binaryOperators) {
            if (word.empty() ? cursor_.sees(candidate.written) : word == candidate.written) return &candidate;
        }
        return nullptr;
    }

    void adopt(Expr& parent, Expr child) {
        parent.height = std::max<std::uint16_t>(parent.height, child.height + 1);
        parent.operands.push_back(std::move(child));
        if (parent.height > tallestExpression) {
            cursor_.fail(cat("the expression chains more than ", tallestExpression, " operators"));
        }
    }

    Expr operand() {
        cursor_.skipBlanks();
        cursor_.countPart();
        Expr expr{.spot = cursor_.spot()};
        if (depth_ > deepestBrackets) {
            cursor_.fail(cat("the expression is nested more than ", deepestBrackets, " deep"));
            return expr;
        }
        ++depth_;
        readOperand(expr);
        --depth_;
        wanted_ = "a value";
        cursor_.skipBlanks();
        return expr;
    }

    void readOperand(Expr& expr) {
        if (cursor_.accept("(")) {
            expr = binary();
            if (!cursor_.accept(")")) cursor_.fail("expected ')'");
        } else if (cursor_.accept("-")) {
            unary(expr, "-");
        } else if (cursor_.accept("!") || cursor_.acceptWord("not")) {
            unary(expr, "!");
        } else if (cursor_.accept("$")) {
            expr.kind = Expr::Variable;
            expr.text = cursor_.takeVariableName();
            if (expr.text.empty()) cursor_.fail("expected a variable's name after '$'");
        } else if (cursor_.accept("\"")) {
            quoted(expr, "\"");
        } else if (cursor_.accept("“")) {
            quoted(expr, "”");
        } else if (cursor_.accept(".")) {
            member(expr);
        } else if (!cursor_.done() && isDigit(cursor_.rest().front())) {
            number(expr);
        } else {
            named(expr);
        }
    }

    void unary(Expr& expr, std::string_view sign) {
        expr.kind = Expr::Unary;
        expr.text = sign;
        adopt(expr, operand());
    }

    void quoted(Expr& expr, std::string_view closer) {
        expr.kind = Expr::String;
        while (!cursor_.accept(closer)) {
            if (cursor_.done()) return cursor_.failAt(expr.spot, "the string has no closing quote");
            if (cursor_.sees("\\\"") || cursor_.sees("\\\\")) cursor_.take(1);
            expr.text += cursor_.take(1);
        }
    }

    void number(Expr& expr) {
        const std::string_view digits = cursor_.take(cursor_.rest().find_first_not_of("0123456789."));
        const std::optional<double> value = parseNumber(digits);
        constexpr double largestFloat = 3.4e38;
        if (!value || *value > largestFloat)
            return cursor_.failAt(expr.spot, "this is not a number that Yarn can hold");
        appendNumber(expr.text, *value);
    }

    void member(Expr& expr) {
        expr.kind = Expr::Member;
        expr.text = cursor_.takeName();
        if (expr.text.empty()) cursor_.fail("expected an enum's case after '.'");
    }

    void named(Expr& expr) {
        expr.text = cursor_.takeName();
        cursor_.skipBlanks();
        if (expr.text.empty()) {
            cursor_.fail(cat("expected ", wanted_));
        } else if (expr.text == "true" || expr.text == "false") {
            expr.kind = Expr::Boolean;
        } else if (expr.text == "null") {
            cursor_.failAt(expr.spot, "Yarn Spinner 2 and 3 have no null", "use 0, \"\" or false");
        } else if (cursor_.accept("(")) {
            arguments(expr);
        } else if (cursor_.accept(".")) {
            expr.owner = expr.text;
            member(expr);
            if (!cursor_.accept("(")) return;
            // Yarn Spinner 2 allows a dot in a function's name.
            expr.text = cat(expr.owner, '.', expr.text);
            arguments(expr);
        } else {
            cursor_.failAt(expr.spot, cat("expected ", wanted_, ", not the bare word '", expr.text, "'"),
                           "a variable starts with $, and a string stands in quotes");
        }
    }

    void arguments(Expr& call) {
        call.kind = Expr::Call;
        cursor_.skipBlanks();
        if (cursor_.accept(")")) return;
        do {
            adopt(call, binary());
            if (call.operands.size() > mostArguments) cursor_.fail("a function takes at most 255 arguments");
        } while (cursor_.accept(","));
        if (!cursor_.accept(")")) cursor_.fail("expected ',' or ')'");
    }

    Cursor& cursor_;
    std::string_view wanted_;
    int depth_ = 0;
};

} // namespace

Expr readExpression(Cursor& cursor, std::string_view wanted) {
    return ExpressionReader(cursor, wanted).binary();
}

} // namespace troupe::formats::yarn
