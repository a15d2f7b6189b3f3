#include "formats/yarn/write_script.hpp"

#include "base/text.hpp"
#include "formats/yarn/write_command.hpp"
#include "formats/yarn/write_text.hpp"

#include <set>

namespace troupe::formats::yarn {
namespace {

bool isDeclaration(const Statement& statement) {
    return statement.kind == Statement::Declare || statement.kind == Statement::Enumeration;
}

int countOperators(const Expr& expr, std::string_view sign) {
    int count = expr.kind == Expr::Binary && expr.text == sign ? 1 : 0;
    for (const Expr& operand : expr.operands) count += countOperators(operand, sign);
    return count;
}

class ScriptWriter {
public:
    ScriptWriter(Page& page, Translation& translation)
        : page_(page), translation_(translation), glossary_(translation.glossary) {}

    void write(const Script& script) {
        // Enums go first, as a variable's first value may be one of their cases.
        for (const Statement::Kind kind : {Statement::Enumeration, Statement::Declare}) {
            for (const Node& node : script.nodes) hoist(node.body, kind);
        }
        for (const Node& node : script.nodes) scene(node);
        page_.blank();
        block(script.notes);
    }

private:
    std::string code(const Expr& expr) { return writeExpression(expr, translation_).text; }

    // Yarn declares for the whole project from inside any node, so declarations move to the top of the file, each
    // with the comments just above it.
    void hoist(const std::vector<Statement>& body, Statement::Kind kind) {
        std::size_t firstComment = 0;
        for (std::size_t i = 0; i < body.size(); ++i) {
            if (body[i].kind == Statement::Comment) continue;
            if (body[i].kind == kind) {
                if (firstComment == 0 || body[firstComment - 1].kind != kind || kind == Statement::Enumeration)
                    page_.blank();
                for (std::size_t comment = firstComment; comment < i; ++comment) {
                    statement(body[comment]);
                    hoisted_.insert(&body[comment]);
                }
                kind == Statement::Declare ? variable(body[i]) : enumeration(body[i]);
            }
            hoist(body[i].body, kind);
            firstComment = i + 1;
        }
    }

    void variable(const Statement& declaration) {
        const std::string& name = glossary_.variable(declaration.name);
        const std::string value = code(*declaration.value);
        const bool smart = translation_.program.variables.at(declaration.name).smart;
        page_.line(smart ? cat("function ", name, "() { return ", value, " }") : cat("let ", name, " = ", value),
                   declaration.spot, declaration.comment);
    }

    void enumeration(const Statement& declaration) {
        const bool numbered = translation_.program.enums.at(declaration.name).rawValuesMatter;
        page_.open(cat("enum ", glossary_.enumOrCase(declaration)), declaration.spot, declaration.comment);
        std::size_t number = 0;
        for (const Statement& item : declaration.body) {
            if (item.kind != Statement::Case) {
                statement(item);
                continue;
            }
            const std::string& name = glossary_.enumOrCase(item);
            const std::string value = item.value ? code(*item.value) : numbered ? cat(number++) : writeString(name);
            page_.line(value == writeString(name) ? cat(name, ',') : cat(name, " = ", value, ','), item.spot,
                       item.comment);
        }
        page_.close();
    }

    std::string guard(bool once, const std::optional<Expr>& condition) {
        return cat(once ? " once" : "", condition ? cat(" if ", code(*condition)) : "");
    }

    /// `once`, `if` and `priority` for one of a group. Troupe's own priority is Yarn's unless a `xor` became `!=`.
    std::string saliency(bool once, const std::vector<const Expr*>& conditions) {
        std::string text = once ? " once" : "";
        int xors = 0;
        int priority = once ? 1 : 0;
        std::string_view joint = " if ";
        for (const Expr* condition : conditions) {
            text +=
                cat(joint, writeExpression(*condition, translation_).at(conditions.size() > 1 ? Code::And : Code::Or));
            joint = " and ";
            xors += countOperators(*condition, "xor");
            priority += 1 + countOperators(*condition, "and") + countOperators(*condition, "or");
        }
        return xors > 0 ? cat(text, " priority ", priority + xors) : text;
    }

    void scene(const Node& node) {
        page_.blank();
        block(node.notes);
        std::string head = cat("scene ", glossary_.sceneOf(node));
        if (node.grouped) {
            std::vector<const Expr*> conditions;
            conditions.reserve(node.conditions.size());
            for (const Expr& condition : node.conditions) conditions.push_back(&condition);
            head += cat(" in ", glossary_.scenes().at(node.title).name, saliency(node.once, conditions));
        }
        braced(head, node.spot, "", node.body);
    }

    [[nodiscard]] bool isEmpty(const std::vector<Statement>& body) const {
        for (const Statement& each : body) {
            if (each.kind != Statement::Blank && !isDeclaration(each) && !hoisted_.contains(&each)) return false;
        }
        return true;
    }

    void braced(const std::string& head, Spot spot, std::string_view comment, const std::vector<Statement>& body) {
        if (isEmpty(body)) return page_.line(head + " { }", spot, comment);
        page_.open(head, spot, comment);
        block(body);
        page_.close();
    }

    void block(const std::vector<Statement>& body) {
        for (const Statement& each : body) {
            if (!hoisted_.contains(&each)) statement(each);
        }
    }

    void statement(const Statement& each) {
        switch (each.kind) {
        case Statement::Blank: return page_.blank();
        case Statement::Declare:
        case Statement::Enumeration: return;
        case Statement::Line: return spoken(std::string(trim(guard(each.once, each.value))), each);
        case Statement::Branches: return branches(each);
        case Statement::Choice: return braced("choice", each.spot, "", each.body);
        case Statement::LineGroup: return braced("pick", each.spot, "", each.body);
        case Statement::Option:
            return braced(
                cat("option ", writeShown(each.text, translation_), guard(each.once, each.value), writeTags(each)),
                each.spot, each.comment, each.body);
        case Statement::Alternative:
            return spoken("case" +
                              saliency(each.once, each.value ? std::vector{&*each.value} : std::vector<const Expr*>{}),
                          each);
        default: page_.line(simple(each), each.spot, each.comment);
        }
    }

    /// Writes a line and whatever is indented under it, in braces after `head` if there is one.
    void spoken(const std::string& head, const Statement& line) {
        const Spoken written = writeLine(line, translation_);
        if (!head.empty() && written.preparation.empty() && isEmpty(line.body)) {
            return page_.line(cat(head, " { ", written.statement, " }"), line.spot, line.comment);
        }
        if (!head.empty()) page_.open(head, line.spot);
        page_.line(written.preparation, line.spot);
        page_.line(written.statement, line.spot, line.comment);
        block(line.body);
        if (!head.empty()) page_.close();
    }

    void branches(const Statement& whole) {
        for (const Statement& branch : whole.body) {
            const std::string head = guard(branch.once, branch.value);
            if (&branch == &whole.body.front()) {
                page_.open(trim(head), branch.spot, branch.comment);
            } else {
                page_.reopen("else" + head, branch.spot, branch.comment);
            }
            block(branch.body);
        }
        page_.close(whole.comment);
    }

    std::string simple(const Statement& each) {
        switch (each.kind) {
        case Statement::Set: return assignment(each);
        case Statement::Call: return call(*each.value);
        case Statement::Command: return writeCommand(each, translation_);
        case Statement::Jump:
        case Statement::Detour: return departure(each);
        case Statement::Return: return "return";
        default: return "";
        }
    }

    std::string assignment(const Statement& set) {
        const std::string& name = glossary_.variable(set.name);
        const Code value = writeExpression(*set.value, translation_);
        if (set.detail == "%=") return cat(name, " = ", writeRemainder({name}, value, translation_).text);
        return cat(name, ' ', set.detail, ' ', value.text);
    }

    // Some of Yarn's own functions become expressions that are no calls, and so could not stand as statements.
    std::string call(const Expr& expr) {
        if (translation_.program.functions.contains(expr.text)) return code(expr);
        return cat("if ", code(expr), " { }");
    }

    std::string departure(const Statement& each) {
        const bool jumps = each.kind == Statement::Jump;
        if (each.value && each.value->kind != Expr::String) {
            const std::string lookup = writeSceneLookup(code(*each.value), translation_);
            return jumps ? cat("jump (", lookup, ")") : lookup + "()";
        }
        const std::string& title = each.value ? each.value->text : each.name;
        const Glossary::Scene* scene = findScene(title, each.spot, translation_);
        // Yarn, too, only fails when the story gets here.
        if (scene == nullptr)
            return cat("assert(false, ", writeString(cat("there is no node titled '", title, "'")), ")");
        return jumps ? cat("jump ", scene->name) : scene->name + "()";
    }

    Page& page_;
    Translation& translation_;
    Glossary& glossary_;
    std::set<const Statement*> hoisted_;
};

} // namespace

void writeScript(const Script& script, Page& page, Translation& translation) {
    ScriptWriter(page, translation).write(script);
}

} // namespace troupe::formats::yarn
