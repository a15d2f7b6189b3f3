#include "formats/scene/facts.hpp"

#include "base/text.hpp"
#include "script/template.hpp"

namespace troupe::formats::scene {

namespace {

std::string_view comparisonOperator(std::string_view comparison) {
    constexpr std::pair<std::string_view, std::string_view> operators[] = {
        {"GreaterOrEqual", ">="}, {"Equal", "=="}, {"NotEqual", "!="}, {"Less", "<"}, {"LessOrEqual", "<="}};
    for (const auto& [name, symbol] : operators)
        if (name == comparison) return symbol;
    return ">";
}

} // namespace

std::string asArguments(const Chunk& chunk) {
    return cat('"', script::escapeForShowing(chunk.type()), "\", \"", script::escapeForShowing(chunk.details()), '"');
}

const std::string& Facts::globalFor(std::string_view fact) {
    const auto [entry, added] = globals_.try_emplace(std::string(fact));
    if (added) entry->second = names_.claim(fact);
    return entry->second;
}

std::string Facts::expression(const Chunk& written, bool assumed, int depth, Condition& whole) {
    // Handles can form a ring.
    constexpr int deepest = 8;
    constexpr std::size_t mostFacts = 200;
    if (const Chunk test = written["type"]; test.type() == "questVarComparison_ConditionType") {
        whole.facts.emplace_back(test.text("factName"));
        return cat(globalFor(test.text("factName")), ' ', comparisonOperator(test.text("comparisonType")), ' ',
                   parseNumber(test.text("value")).value_or(0));
    }
    const std::string_view operation = written.text("operation");
    const bool all = operation.empty() || operation == "AND" || operation == "NAND";
    if (written.type() == "questLogicalCondition" && (all || operation == "OR" || operation == "NOR") &&
        depth < deepest && whole.facts.size() < mostFacts) {
        const bool negated = operation.starts_with('N');
        std::string joined;
        for (const Chunk& part : written.all("conditions"))
            joined += cat(joined.empty() ? ""
                          : all          ? " and "
                                         : " or ",
                          expression(part, assumed != negated, depth + 1, whole));
        if (joined.empty()) joined = "true";
        return negated || depth > 0 ? cat(negated ? "!(" : "(", joined, ")") : joined;
    }
    whole.asksGame = true;
    whole.facts.emplace_back();
    return cat("game.test(", asArguments(written), ")", assumed ? " != false" : "");
}

Facts::Condition Facts::condition(const Chunk& written, bool assumed) {
    Condition whole;
    whole.source = expression(written, assumed, 0, whole);
    return whole;
}

std::string Facts::assignment(const Chunk& setter) {
    return cat(globalFor(setter.text("factName")),
               setter.flag("setExactValue") ? " = " : " += ", parseNumber(setter.text("value")).value_or(1));
}

} // namespace troupe::formats::scene
