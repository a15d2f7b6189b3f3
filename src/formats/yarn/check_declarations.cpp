#include "base/text.hpp"
#include "formats/yarn/program.hpp"

#include <set>

namespace troupe::formats::yarn {
namespace {

bool isNumberLiteral(const Expr& expr) {
    if (expr.kind == Expr::Unary) return expr.text == "-" && expr.operands.front().kind == Expr::Number;
    return expr.kind == Expr::Number;
}

bool isConstant(const Expr& expr) {
    return isNumberLiteral(expr) || expr.kind == Expr::String || expr.kind == Expr::Boolean ||
           expr.kind == Expr::Member;
}

void checkRawValues(Enum& enumeration, Report& report) {
    const Statement* unvalued = nullptr;
    std::set<std::string> values;
    for (const Statement& item : enumeration.declaration->body) {
        if (item.kind != Statement::Case) continue;
        if (!item.value) {
            if (unvalued == nullptr) unvalued = &item;
            continue;
        }
        const Expr& value = *item.value;
        if (value.kind == Expr::Member) return report.error(value.spot, "a raw value cannot be another enum's case");
        if (value.kind != Expr::String && !isNumberLiteral(value)) {
            return report.error(value.spot, "a raw value must be a constant number or string");
        }
        const Type::Kind kind = value.kind == Expr::String ? Type::String : Type::Number;
        if (!values.empty() && kind != enumeration.raw) {
            return report.error(value.spot, "an enum's raw values must be all numbers or all strings");
        }
        enumeration.raw = kind;
        if (!values.insert(value.operands.empty() ? value.text : cat("-", value.operands.front().text)).second) {
            report.error(value.spot, "another case already has this raw value");
        }
    }
    if (unvalued != nullptr && !values.empty()) {
        report.error(unvalued->spot, cat("the case '", unvalued->name, "' needs a raw value, as the others have one"));
    }
}

void declareEnum(const Statement& declaration, Program& program, Report& report) {
    const auto [entry, isNew] = program.enums.emplace(declaration.name, Enum{&declaration});
    if (!isNew) return report.error(declaration.spot, cat("the enum '", declaration.name, "' is already declared"));
    Enum& enumeration = entry->second;
    for (const Statement& item : declaration.body) {
        if (item.kind != Statement::Case) continue;
        if (enumeration.cases.empty()) enumeration.firstCase = item.name;
        if (!enumeration.cases.emplace(item.name, &item).second) {
            report.error(item.spot, cat("the enum already has a case called '", item.name, "'"));
        }
    }
    if (enumeration.cases.empty())
        report.error(declaration.spot, cat("the enum '", declaration.name, "' has no cases"));
    checkRawValues(enumeration, report);
}

void declareVariable(const Statement& declaration, Program& program, Report& report) {
    const Variable variable{declaration.spot, &declaration, !isConstant(*declaration.value)};
    const auto [first, isNew] = program.variables.emplace(declaration.name, variable);
    if (isNew) return;
    report.error(declaration.spot, cat("$", declaration.name, " is already declared"),
                 cat("the first is at ", describe(report.placeOf(first->second.spot))));
}

void gatherSmartVariables(const Expr& expr, const Program& program, std::vector<const Variable*>& found) {
    if (expr.kind == Expr::Variable) {
        const auto entry = program.variables.find(expr.text);
        if (entry != program.variables.end() && entry->second.smart) found.push_back(&entry->second);
    }
    for (const Expr& operand : expr.operands) gatherSmartVariables(operand, program, found);
}

// The search keeps its own stack, as a chain of smart variables may be as long as the project.
void checkForLoops(const Program& program, Report& report) {
    struct Visit {
        const Variable* variable;
        std::vector<const Variable*> reads;
    };
    std::vector<Visit> path;
    std::map<const Variable*, bool> isOnPath;
    const auto enter = [&](const Variable* variable) {
        const auto [entry, isNew] = isOnPath.emplace(variable, true);
        if (isNew) {
            path.push_back({variable});
            gatherSmartVariables(*variable->declaration->value, program, path.back().reads);
        } else if (entry->second) {
            report.error(variable->spot, cat("the smart variable $", variable->declaration->name, " depends on itself"),
                         cat("the loop closes in $", path.back().variable->declaration->name));
            entry->second = false;
        }
    };
    for (const auto& [name, variable] : program.variables) {
        if (variable.smart) enter(&variable);
        while (!path.empty()) {
            if (path.back().reads.empty()) {
                isOnPath[path.back().variable] = false;
                path.pop_back();
                continue;
            }
            const Variable* next = path.back().reads.back();
            path.back().reads.pop_back();
            enter(next);
        }
    }
}

} // namespace

void checkDeclarations(Program& program, Report& report) {
    forEachStatementOf(program, [&](const Statement& statement) {
        if (statement.kind == Statement::Enumeration) declareEnum(statement, program, report);
        if (statement.kind == Statement::Declare) declareVariable(statement, program, report);
    });
    checkForLoops(program, report);
}

} // namespace troupe::formats::yarn
