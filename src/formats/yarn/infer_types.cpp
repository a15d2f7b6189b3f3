#include "base/text.hpp"
#include "base/unicode.hpp"
#include "formats/yarn/library.hpp"
#include "formats/yarn/program.hpp"
#include "formats/yarn/type_slots.hpp"

#include <set>

namespace troupe::formats::yarn {
namespace {

std::string phraseFor(Type type) {
    if (type.enumeration != nullptr) return cat("a case of ", type.enumeration->declaration->name);
    return type.kind == Type::Number ? "a number" : type.kind == Type::String ? "a string" : "a boolean";
}

/// A use may come before whatever settles its type, so the walk only joins slots. What depends on the outcome is
/// noted on the way and judged at the end.
class Inference {
public:
    Inference(Program& program, Report& report) : program_(program), report_(report) {
        for (auto& [name, enumeration] : program.enums) {
            for (const auto& item : enumeration.cases) enumsWithCase_[item.first].push_back(&enumeration);
        }
    }

    void run() {
        forEachStatementOf(program_, [&](Statement& statement) {
            if (statement.kind == Statement::Declare) declare(statement);
        });
        forEachNode(program_, [&](Node& node) {
            for (Expr& condition : node.conditions) expect(condition, Type::Boolean, "a condition");
            forEachStatement(node.body, [&](Statement& statement) { visit(statement); });
        });
        settle();
        if (!report_.failed()) record();
    }

private:
    struct Typed {
        Expr* expr;
        Slot slot;
    };
    struct Parameter {
        Slot slot;
        /// Whether its type is stated, and not just guessed from the calls.
        bool stated;
    };
    struct Signature {
        std::vector<Parameter> parameters;
        Slot result;
    };
    struct Argument {
        Typed given;
        Parameter parameter;
        /// Null for the destination of a jump or detour.
        const Expr* call;
    };

    Slot variable(const std::string& name, Spot spot) {
        const auto found = variables_.find(name);
        if (found != variables_.end()) return found->second;
        program_.variables.emplace(name, Variable{spot});
        return variables_[name] = slots_.add();
    }

    std::optional<Type> typeNamed(const std::string& name) {
        const auto found = program_.enums.find(name);
        if (found != program_.enums.end()) return Type{found->second.raw, &found->second};
        const std::string lower = toLower(name);
        if (lower == "number") return Type{Type::Number};
        if (lower == "string") return Type{Type::String};
        if (lower == "bool") return Type{Type::Boolean};
        return std::nullopt;
    }

    void declare(Statement& declaration) {
        const Slot slot = variable(declaration.name, declaration.spot);
        if (!declaration.detail.empty()) {
            const std::optional<Type> type = typeNamed(declaration.detail);
            if (!type)
                return report_.error(declaration.spot, cat("there is no type called '", declaration.detail, "'"));
            if (!slots_.join(slot, slots_.add(*type))) {
                return report_.error(declaration.spot, cat("$", declaration.name, " is declared as ", phraseFor(*type),
                                                           ", but used as ", phraseFor(slots_[slot])));
            }
        }
        assign(declaration, slot);
    }

    void assign(Statement& statement, Slot target) {
        Expr& value = *statement.value;
        const Slot given = infer(value);
        if (slots_.join(target, given)) return;
        if (value.kind == Expr::Call && findInLibrary(value.text) == nullptr) {
            return report_.error(value.spot,
                                 cat("'", value.text, "' returns ", phraseFor(slots_[given]),
                                     " elsewhere, so it cannot return ", phraseFor(slots_[target]), " here"));
        }
        report_.error(value.spot, cat("$", statement.name, " is ", phraseFor(slots_[target]),
                                      ", so it cannot be given ", phraseFor(slots_[given])));
    }

    void set(Statement& statement) {
        const Slot target = variable(statement.name, statement.spot);
        if (program_.variables[statement.name].smart) {
            return report_.error(statement.spot, cat("$", statement.name, " is a smart variable, so it cannot be set"));
        }
        if (statement.detail == "+=") {
            sums_.push_back({&*statement.value, target});
        } else if (statement.detail != "=" && !slots_.join(target, slots_.add({Type::Number}))) {
            return report_.error(statement.spot,
                                 cat("'", statement.detail, "' needs a number, not ", phraseFor(slots_[target])));
        }
        assign(statement, target);
    }

    void visit(Statement& statement) {
        for (Expr& value : statement.text.values) exposed_.push_back(infer(value));
        if (!statement.value) return;
        Expr& value = *statement.value;
        switch (statement.kind) {
        case Statement::Declare:
        case Statement::Case: break;
        case Statement::Set: set(statement); break;
        case Statement::Call: call(value); break;
        case Statement::Jump:
        case Statement::Detour:
            arguments_.push_back({{&value, infer(value)}, {slots_.add({Type::String}), true}, nullptr});
            break;
        default: expect(value, Type::Boolean, "a condition");
        }
    }

    void expect(Expr& expr, Type::Kind kind, std::string_view what) {
        const Slot slot = infer(expr);
        if (slots_.join(slot, slots_.add({kind}))) return;
        report_.error(expr.spot, cat(what, " must be ", phraseFor({kind}), ", not ", phraseFor(slots_[slot])));
    }

    Slot infer(Expr& expr) {
        const Slot slot = slotOf(expr);
        expressions_.push_back({&expr, slot});
        return slot;
    }

    Slot slotOf(Expr& expr) {
        switch (expr.kind) {
        case Expr::Number: return slots_.add({Type::Number});
        case Expr::String: return slots_.add({Type::String});
        case Expr::Boolean: return slots_.add({Type::Boolean});
        case Expr::Variable: return variable(expr.text, expr.spot);
        case Expr::Call: return call(expr);
        case Expr::Member: return member(expr);
        default: return operation(expr);
        }
    }

    Slot member(Expr& expr) {
        Type type;
        const auto owners = enumsWithCase_.find(expr.text);
        if (!expr.owner.empty()) {
            type = typeNamed(expr.owner).value_or(Type{});
            if (type.enumeration == nullptr) {
                report_.error(expr.spot, cat("there is no enum called '", expr.owner, "'"));
                return slots_.add();
            }
        } else if (owners == enumsWithCase_.end()) {
            report_.error(expr.spot, cat("no enum has a case called '", expr.text, "'"));
            return slots_.add();
        } else if (owners->second.size() == 1) {
            type = {owners->second.front()->raw, owners->second.front()};
        }
        members_.push_back({&expr, slots_.add(type)});
        return members_.back().slot;
    }

    Slot operation(Expr& expr) {
        const std::string& sign = expr.text;
        if (sign == "+" || sign == "==" || sign == "!=") {
            const Slot left = infer(expr.operands[0]);
            const Slot right = infer(expr.operands[1]);
            if (!slots_.join(left, right)) {
                report_.error(expr.spot,
                              cat(phraseFor(slots_[left]),
                                  sign == "+" ? " cannot be added to " : " cannot be compared with ",
                                  phraseFor(slots_[right])),
                              "string(), number() and bool() convert a value");
            }
            if (sign != "+") return slots_.add({Type::Boolean});
            sums_.push_back({&expr, left});
            return left;
        }
        const bool logical = sign == "and" || sign == "or" || sign == "xor" || sign == "!";
        for (Expr& operand : expr.operands) {
            expect(operand, logical ? Type::Boolean : Type::Number, cat("an operand of '", sign, "'"));
        }
        return slots_.add({logical || sign[0] == '<' || sign[0] == '>' ? Type::Boolean : Type::Number});
    }

    const Signature& signatureOf(const Expr& expr) {
        const auto [entry, isNew] = signatures_.try_emplace(expr.text);
        Signature& signature = entry->second;
        if (!isNew) return signature;
        if (const LibraryFunction* function = findInLibrary(expr.text)) {
            for (std::size_t i = 0; i < function->arity; ++i) {
                signature.parameters.push_back({slots_.add({function->parameters[i]}), true});
            }
            signature.result = slots_.add({function->result});
            return signature;
        }
        program_.functions[expr.text].spot = expr.spot;
        const auto defined = program_.definitions.functions.find(expr.text);
        const bool stated = defined != program_.definitions.functions.end() &&
                            defined->second.parameters.size() == expr.operands.size();
        for (std::size_t i = 0; i < expr.operands.size(); ++i) {
            signature.parameters.push_back(
                {slots_.add({stated ? defined->second.parameters[i].type : Type::Unknown}), stated});
        }
        signature.result = slots_.add();
        return signature;
    }

    Slot call(Expr& expr) {
        const Signature& signature = signatureOf(expr);
        if (signature.parameters.size() != expr.operands.size()) {
            const auto first = program_.functions.find(expr.text);
            report_.error(expr.spot,
                          cat("'", expr.text, "' takes ", counted(signature.parameters.size(), "argument"), ", not ",
                              expr.operands.size()),
                          first == program_.functions.end()
                              ? ""
                              : cat("it is first called at ", describe(report_.placeOf(first->second.spot))));
            return signature.result;
        }
        for (std::size_t i = 0; i < expr.operands.size(); ++i) {
            const Slot given = infer(expr.operands[i]);
            const Parameter parameter = signature.parameters[i];
            exposed_.push_back(given);
            const bool takesAnything = parameter.stated && !slots_.isKnown(parameter.slot);
            if (!takesAnything) arguments_.push_back({{&expr.operands[i], given}, parameter, &expr});
        }
        return signature.result;
    }

    // An enum's case is accepted wherever the type of its raw value is.
    void pass(const Argument& argument) {
        const Type given = slots_[argument.given.slot];
        Type& wanted = slots_[argument.parameter.slot];
        const Spot spot = argument.given.expr->spot;
        if (given.kind == Type::Unknown) {
            slots_.join(argument.given.slot, argument.parameter.slot);
        } else if (wanted.kind == Type::Unknown) {
            wanted = given;
        } else if (given.kind != wanted.kind) {
            const std::string what = argument.call != nullptr ? cat("this argument of '", argument.call->text, "'")
                                                              : "the destination of a jump or detour";
            report_.error(spot, cat(what, " must be ", phraseFor(wanted), ", not ", phraseFor(given)));
        } else if (given.kind == Type::Number && given.enumeration != nullptr && wanted.enumeration != nullptr &&
                   given != wanted) {
            report_.error(spot,
                          cat("'", argument.call->text, "' is given ", phraseFor(wanted), " elsewhere and ",
                              phraseFor(given),
                              " here, but only enums of strings can share a parameter, and these hold numbers"),
                          "if it does take any number, pass number(…) or define it in a .ysls.json file");
        }
    }

    void settle() {
        for (const auto& [name, signature] : signatures_) {
            const auto defined = program_.definitions.functions.find(name);
            if (defined == program_.definitions.functions.end()) continue;
            slots_.join(signature.result, slots_.add({defined->second.result}));
        }
        // Arguments whose types are known go first, so that they can tell the others.
        std::vector<const Argument*> later;
        for (const Argument& argument : arguments_) {
            if (slots_.isKnown(argument.given.slot)) {
                pass(argument);
            } else {
                later.push_back(&argument);
            }
        }
        for (const Argument* argument : later) pass(*argument);

        for (const Typed& use : members_) checkMember(*use.expr, slots_[use.slot]);
        for (const auto& [expr, slot] : sums_) {
            if (slots_[slot].kind != Type::Boolean && slots_[slot].enumeration == nullptr) continue;
            report_.error(expr->spot, cat("'+' needs numbers or strings, not ", phraseFor(slots_[slot])));
        }
        if (report_.failed()) return;
        guessTypesThatOnlyTheGameKnows();
        checkVariablesAreKnown();
    }

    // Yarn's compiler learns the types of a game's functions from the game. Without it, a variable that carries a
    // value from such a function to a line or to another function can still be translated.
    void guessTypesThatOnlyTheGameKnows() {
        std::set<Slot> open;
        for (const auto& [name, function] : program_.functions) {
            const Signature& signature = signatures_[name];
            open.insert(slots_.rootOf(signature.result));
            for (const Parameter& parameter : signature.parameters) open.insert(slots_.rootOf(parameter.slot));
        }
        for (const auto& [expr, slot] : expressions_) {
            if (expr->kind != Expr::Variable || slots_.isKnown(slot) || !open.contains(slots_.rootOf(slot))) continue;
            slots_[slot] = {Type::String};
            report_.warn(expr->spot,
                         cat("only the game knows the type of $", expr->text, ", so it is taken for a string"),
                         "declare it if it is something else");
        }
    }

    void checkMember(const Expr& expr, Type type) {
        if (type.kind == Type::Unknown) {
            const std::vector<Enum*>& owners = enumsWithCase_[expr.text];
            report_.error(expr.spot,
                          cat(".", expr.text, " is ambiguous: it could be ", phraseFor({{}, owners[0]}), " or ",
                              phraseFor({{}, owners[1]})),
                          "write the enum's name before the dot");
        } else if (type.enumeration == nullptr || !type.enumeration->cases.contains(expr.text)) {
            report_.error(expr.spot, cat(".", expr.text, " is not ", phraseFor(type)));
        }
    }

    void checkVariablesAreKnown() {
        ByName<std::string_view> setFrom;
        forEachStatementOf(program_, [&](const Statement& statement) {
            const bool assigns = statement.kind == Statement::Set || statement.kind == Statement::Declare;
            if (assigns && statement.value->kind == Expr::Call) setFrom.emplace(statement.name, statement.value->text);
        });
        for (const auto& [name, slot] : variables_) {
            if (slots_.isKnown(slot)) continue;
            const auto function = setFrom.find(name);
            report_.error(program_.variables[name].spot,
                          cat("nothing shows the type of $", name,
                              function == setFrom.end() ? "" : cat(", nor what '", function->second, "' returns")),
                          cat("declare it, as in <<declare $", name, " = \"\">>"));
        }
    }

    void record() {
        for (const auto& [expr, slot] : expressions_) {
            // Only a game's function can still be open, and a string will do for one that is only shown or compared.
            if (!slots_.isKnown(slot)) slots_[slot] = {Type::String};
            expr->type = slots_[slot];
        }
        for (const Slot slot : exposed_) {
            if (Enum* enumeration = slots_[slot].enumeration) enumeration->rawValuesMatter = true;
        }
        for (const auto& [name, slot] : variables_) program_.variables[name].type = slots_[slot];
        for (auto& [name, function] : program_.functions) {
            const Signature& signature = signatures_[name];
            function.result = slots_[signature.result];
            for (const Parameter& parameter : signature.parameters)
                function.parameters.push_back(slots_[parameter.slot]);
        }
    }

    Program& program_;
    Report& report_;
    TypeSlots slots_;
    ByName<std::vector<Enum*>> enumsWithCase_;
    ByName<Slot> variables_;
    ByName<Signature> signatures_;
    std::vector<Typed> expressions_;
    std::vector<Typed> members_;
    std::vector<Typed> sums_;
    std::vector<Argument> arguments_;
    /// Values that are shown, converted or given to the game.
    std::vector<Slot> exposed_;
};

} // namespace

void inferTypes(Program& program, Report& report) {
    Inference(program, report).run();
}

} // namespace troupe::formats::yarn
