#pragma once

#include "formats/scene/resource.hpp"
#include "formats/yarn/names.hpp"

namespace troupe::formats::scene {

/// The game's facts, which become globals, and the conditions on them.
class Facts {
public:
    struct Condition {
        std::string source;
        std::vector<std::string> facts;
        /// Some of it is for the game to answer.
        bool asksGame = false;
    };

    explicit Facts(yarn::Names& names) : names_(names) {}

    /// With no host, whatever only the game knows comes out as `assumed`.
    [[nodiscard]] Condition condition(const Chunk& written, bool assumed);
    /// The statement for a `questSetVar_NodeType`.
    [[nodiscard]] std::string assignment(const Chunk& setter);
    /// From the game's name to the story's.
    [[nodiscard]] const std::map<std::string, std::string>& globals() const { return globals_; }

private:
    std::string expression(const Chunk& written, bool assumed, int depth, Condition& whole);
    const std::string& globalFor(std::string_view fact);

    yarn::Names& names_;
    std::map<std::string, std::string> globals_;
};

/// A chunk's type and details, as two arguments for the host.
[[nodiscard]] std::string asArguments(const Chunk& chunk);

} // namespace troupe::formats::scene
