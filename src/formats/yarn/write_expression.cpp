#include "formats/yarn/write_expression.hpp"

#include "base/text.hpp"
#include "formats/yarn/library.hpp"

namespace troupe::formats::yarn {
namespace {

Code::Binding bindingOf(std::string_view sign) {
    if (sign == "or") return Code::Or;
    if (sign == "and") return Code::And;
    if (sign == "==" || sign == "!=") return Code::Equality;
    if (sign == "+" || sign == "-") return Code::Sum;
    return sign[0] == '<' || sign[0] == '>' ? Code::Order : Code::Product;
}

/// Whether the value is surely a whole number and not negative, where Troupe's `%` agrees with Yarn's.
bool isCount(const Expr& expr) {
    if (expr.kind == Expr::Call) return expr.text == "visited_count" || expr.text == "dice";
    return expr.kind == Expr::Number && parseUnsigned(expr.text).has_value();
}

Code writeBinary(const Expr& expr, Translation& translation) {
    const Code left = writeExpression(expr.operands[0], translation);
    const Code right = writeExpression(expr.operands[1], translation);
    if (expr.text == "%" && !(isCount(expr.operands[0]) && isCount(expr.operands[1]))) {
        return writeRemainder(left, right, translation);
    }
    const std::string sign = expr.text == "xor" ? "!=" : expr.text;
    const Code::Binding binding = bindingOf(sign);
    // Comparisons of comparisons need no parentheses, but are hard to read without them.
    if (binding == Code::Equality) return {cat(left.at(Code::Sum), ' ', sign, ' ', right.at(Code::Sum)), binding};
    return {cat(left.at(binding), ' ', sign, ' ', right.at(static_cast<Code::Binding>(binding + 1))), binding};
}

Code writeCall(std::string_view function, const Expr& call, Translation& translation) {
    std::string text = cat(function, '(');
    for (const Expr& argument : call.operands) {
        if (&argument != &call.operands.front()) text += ", ";
        text += writeExpression(argument, translation).text;
    }
    return {text + ")"};
}

Code writeConversion(const Expr& value, Type::Kind wanted, Translation& translation) {
    Code code = writeExpression(value, translation);
    const Type::Kind given = value.type.kind;
    if (given == wanted) return code;
    if (wanted == Type::String) {
        return {
            cat(given == Type::Boolean ? translation.glossary.helper("trueOrFalse") : "string", '(', code.text, ')')};
    }
    if (wanted == Type::Number) {
        if (given == Type::String) return {cat("number(", code.text, ")")};
        return {cat(code.at(Code::And), " and 1 or 0"), Code::Or};
    }
    if (given == Type::String) return {cat("lower(", code.text, ") == \"true\""), Code::Equality};
    return {cat(code.at(Code::Sum), " != 0"), Code::Equality};
}

Code writeNodeQuery(const Expr& call, Translation& translation) {
    const Expr& title = call.operands.front();
    const bool asksForContent = call.text == "has_any_content";
    Code answer;
    if (title.kind != Expr::String) {
        answer =
            writeCall(translation.glossary.helper(asksForContent ? "hasContent" : "timesVisited"), call, translation);
    } else {
        const Glossary::Scene* scene = findScene(title.text, title.spot, translation);
        if (scene == nullptr || (!asksForContent && !scene->node->tracked)) {
            return {writeDefault(call.type, translation.glossary)};
        }
        if (asksForContent && !scene->node->grouped) return {"true"};
        answer = {cat(asksForContent ? "available(" : "visits(", scene->name, ")")};
    }
    return call.text == "visited" ? Code{answer.text + " > 0", Code::Order} : answer;
}

Code writeAnyCall(const Expr& call, Translation& translation) {
    const LibraryFunction* function = findInLibrary(call.text);
    if (function == nullptr) return writeCall(translation.glossary.function(call.text), call, translation);
    if (function->inTroupe.empty()) {
        if (function->parameters[0] == Type::String) return writeNodeQuery(call, translation);
        return writeConversion(call.operands.front(), function->result, translation);
    }
    if (sourceOfHelper(function->inTroupe).empty()) return writeCall(function->inTroupe, call, translation);
    return writeCall(translation.glossary.helper(function->inTroupe), call, translation);
}

} // namespace

Code writeExpression(const Expr& expr, Translation& translation) {
    switch (expr.kind) {
    case Expr::String: return {writeString(expr.text)};
    case Expr::Variable:
        return {cat(translation.glossary.variable(expr.text),
                    translation.program.variables.at(expr.text).smart ? "()" : "")};
    case Expr::Call: return writeAnyCall(expr, translation);
    case Expr::Member: return {translation.glossary.qualifiedCase(*expr.type.enumeration, expr.text)};
    case Expr::Unary: {
        const Code operand = writeExpression(expr.operands.front(), translation);
        const Expr& inner = expr.operands.front();
        if (inner.kind == Expr::Call && inner.text == "visited" && operand.text.ends_with(" > 0")) {
            return {operand.text.substr(0, operand.text.size() - 3) + "== 0", Code::Equality};
        }
        return {expr.text + operand.at(Code::Whole), Code::Prefix};
    }
    case Expr::Binary: return writeBinary(expr, translation);
    default: return {expr.text};
    }
}

Code writeRemainder(const Code& left, const Code& right, Translation& translation) {
    return {cat(translation.glossary.helper("remainder"), '(', left.text, ", ", right.text, ')')};
}

Code writeJoined(const Text& text, std::string_view part, Translation& translation) {
    Code joined;
    for (std::size_t at = 0; at < part.size();) {
        Code piece;
        if (part[at] == valueOpens) {
            piece = writeConversion(text.valueAt(part, at), Type::String, translation);
        } else {
            const std::string_view words = part.substr(at, part.find(valueOpens, at) - at);
            at += words.size();
            piece = {writeString(words)};
        }
        if (joined.text.empty()) {
            joined = piece;
        } else {
            joined.text += cat(" + ", piece.at(Code::Sum));
            joined.binding = Code::Sum;
        }
    }
    return joined.text.empty() ? Code{"\"\""} : joined;
}

std::string writeSceneLookup(std::string_view title, Translation& translation) {
    Glossary& glossary = translation.glossary;
    return cat(glossary.renamesAScene() ? glossary.helper("sceneTitled") : "sceneNamed", '(', title, ')');
}

const Glossary::Scene* findScene(const std::string& title, Spot spot, Translation& translation) {
    const ByName<Glossary::Scene>& scenes = translation.glossary.scenes();
    if (const auto found = scenes.find(title); found != scenes.end()) return &found->second;
    if (translation.report.wantsWarnings()) {
        Suggester suggester(title);
        for (const auto& scene : scenes) suggester.offer(scene.first);
        translation.report.warn(spot, cat("there is no node titled '", title, "'"), suggester.hint());
    }
    return nullptr;
}

std::string writeDefault(Type type, const Glossary& glossary) {
    if (type.enumeration != nullptr) return glossary.qualifiedCase(*type.enumeration, type.enumeration->firstCase);
    switch (type.kind) {
    case Type::Number: return "0";
    case Type::String: return "\"\"";
    case Type::Boolean: return "false";
    default: return "null";
    }
}

void appendToLiteral(std::string& literal, char c) {
    const auto byte = static_cast<unsigned char>(c);
    if (c == '\t') {
        literal += "\\t";
    } else if (byte < 0x20 || byte == 0x7F) {
        literal += cat("\\u{", byte / 16, "0123456789ABCDEF"[byte % 16], "}");
    } else {
        if (c == '"' || c == '\\') literal += '\\';
        literal += c;
    }
}

std::string writeString(std::string_view text) {
    std::string literal = "\"";
    for (const char c : text) appendToLiteral(literal, c);
    return literal + "\"";
}

} // namespace troupe::formats::yarn
