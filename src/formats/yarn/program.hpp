#pragma once

#include "formats/yarn/report.hpp"

namespace troupe::formats::yarn {

template <typename T>
using ByName = std::map<std::string, T, std::less<>>;

struct Enum {
    const Statement* declaration = nullptr;
    Type::Kind raw = Type::Number;
    ByName<const Statement*> cases;
    std::string firstCase;
    /// Whether a raw value is ever shown, converted or given to the game. If not, the numbering can be left out.
    bool rawValuesMatter = false;
};

struct Variable {
    /// Its declaration, or else its first use.
    Spot spot;
    const Statement* declaration = nullptr;
    /// A smart variable is worked out afresh whenever it is read.
    bool smart = false;
    Type type;
};

/// A function that the game defines.
struct Function {
    Spot spot;
    std::vector<Type> parameters;
    Type result;
};

/// What a `.ysls.json` file says of one of the game's functions or commands.
struct Definition {
    struct Parameter {
        std::string name;
        Type::Kind type = Type::Unknown;
    };
    std::vector<Parameter> parameters;
    Type::Kind result = Type::Unknown;
};

struct Definitions {
    ByName<Definition> functions;
    ByName<Definition> commands;
};

/// A whole project, and what the checks find out about it. The tables point into `scripts`.
struct Program {
    /// One for each file, empty for a file of definitions.
    std::vector<Script> scripts;
    Definitions definitions;
    /// The nodes that share each title.
    ByName<std::vector<const Node*>> titles;
    ByName<Enum> enums;
    ByName<Variable> variables;
    ByName<Function> functions;
};

template <typename AnyProgram, typename Visit>
void forEachNode(AnyProgram& program, const Visit& visit) {
    for (auto& script : program.scripts) {
        for (auto& node : script.nodes) visit(node);
    }
}

template <typename AnyProgram, typename Visit>
void forEachStatementOf(AnyProgram& program, const Visit& visit) {
    forEachNode(program, [&](auto& node) { forEachStatement(node.body, visit); });
}

/// Fills in `titles`, and checks titles, subtitles, line ids and shadow lines.
void checkNodes(Program& program, Report& report);

/// Fills in `enums` and the declared `variables`, and checks them.
void checkDeclarations(Program& program, Report& report);

/// Gives a type to every expression, variable and function, and reports where they disagree.
void inferTypes(Program& program, Report& report);

} // namespace troupe::formats::yarn
