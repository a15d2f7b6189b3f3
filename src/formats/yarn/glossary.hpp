#pragma once

#include "formats/yarn/names.hpp"
#include "formats/yarn/program.hpp"

namespace troupe::formats::yarn {

/// A command of the game's, as its uses show it.
struct GameCommand {
    std::string name;
    /// Its first use.
    Spot spot;
    std::string example;
    std::size_t fewestArguments = 0;
    std::size_t mostArguments = 0;
};

/// What everything in a project is called in Troupe. Characters, commands and helpers join it as they are met.
class Glossary {
public:
    struct Scene {
        std::string name;
        /// The first node, for a group.
        const Node* node;
    };
    struct Character {
        std::string name;
        Spot spot;
    };

    explicit Glossary(const Program& program);

    /// By title, or by `Title.Subtitle` for one node of a group.
    [[nodiscard]] const ByName<Scene>& scenes() const { return scenes_; }
    [[nodiscard]] const std::string& sceneOf(const Node& node) const { return nodes_.at(&node); }
    [[nodiscard]] const std::string& variable(const std::string& name) const { return variables_.at(name); }
    [[nodiscard]] const std::string& function(const std::string& name) const { return functions_.at(name); }
    [[nodiscard]] const std::string& enumOrCase(const Statement& declaration) const { return enums_.at(&declaration); }
    [[nodiscard]] std::string qualifiedCase(const Enum& enumeration, const std::string& name) const;
    [[nodiscard]] bool renamesAScene() const { return renamesAScene_; }

    const std::string& character(std::string_view shownName, Spot spot);
    /// The empty name stands for the command that takes a whole text.
    const std::string& command(const std::string& name, std::size_t arguments, const Statement& use);
    /// A name that the import itself needs, such as `game` or `dice`.
    const std::string& helper(std::string_view name);

    [[nodiscard]] const ByName<Character>& characters() const { return characters_; }
    [[nodiscard]] const ByName<GameCommand>& commands() const { return commands_; }
    [[nodiscard]] const ByName<std::string>& helpers() const { return helpers_; }

private:
    void nameScenes(const Program& program);

    Names globals_{Names::Global};
    Names commandNames_{Names::Inner};
    ByName<Scene> scenes_;
    std::map<const Node*, std::string> nodes_;
    ByName<std::string> variables_;
    ByName<std::string> functions_;
    std::map<const Statement*, std::string> enums_;
    ByName<Character> characters_;
    ByName<GameCommand> commands_;
    ByName<std::string> helpers_;
    bool renamesAScene_ = false;
};

} // namespace troupe::formats::yarn
