#pragma once

#include <map>
#include <string>
#include <string_view>

namespace troupe::formats::yarn {

/// Hands out Troupe names, each once. Yarn keeps nodes, variables, functions and speakers apart, and Troupe does not.
class Names {
public:
    enum Scope : char {
        /// Must avoid every keyword and built-in name.
        Global,
        /// Stands after a dot or in a parameter list, so it need only avoid the reserved words.
        Inner,
    };

    explicit Names(Scope scope) : scope_(scope) {}

    [[nodiscard]] bool isFree(std::string_view name) const;

    /// `wanted` made valid, with a suffix if it is not free.
    std::string claim(std::string_view wanted);

private:
    Scope scope_;
    /// Each name in use, with the last suffix tried for it.
    std::map<std::string, int, std::less<>> taken_;
};

/// `text` with each run of characters that cannot be in a name replaced by `_`. Empty when nothing is left.
[[nodiscard]] std::string validName(std::string_view text);

/// "Dr Node" as `DrNode`.
[[nodiscard]] std::string joinedName(std::string_view text);

} // namespace troupe::formats::yarn
