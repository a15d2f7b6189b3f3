#pragma once

#include "base/data.hpp"

namespace troupe::world {

/// Something that the player or the host does. A replay is a list of these.
struct Input {
    enum class Kind : std::uint8_t {
        /// `option`, counted from 1 among those shown. 0 is Escape.
        Choose,
        /// The option whose text is `text`.
        ChooseText,
        Type,
        /// The key whose name, in lower case, is `text`.
        Key,
        /// On `thing`; or, when that is empty, at `x` and `y` on a screen of the story's window size.
        Click,
        Hover,
        /// Raises the event `text` on `thing`, with `arguments`.
        Send,
        /// Goes on in the locale `text`.
        Locale,
    };

    Kind kind = Kind::Choose;
    std::int64_t option = 0;
    std::string text;
    std::string thing;
    double x = 0;
    double y = 0;
    Data::List arguments;

    [[nodiscard]] static Input choose(std::int64_t number) { return {Kind::Choose, number}; }
    [[nodiscard]] static Input type(std::string typed) { return {Kind::Type, 0, std::move(typed)}; }
    [[nodiscard]] static Input key(std::string name) { return {Kind::Key, 0, std::move(name)}; }
    [[nodiscard]] static Input locale(std::string name) { return {Kind::Locale, 0, std::move(name)}; }
};

} // namespace troupe::world
