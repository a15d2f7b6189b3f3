#pragma once

#include "screenplay/language.hpp"
#include "script/runtime.hpp"

namespace troupe::screenplay {

/// A stretch of markup, in code points of the plain text.
struct Span {
    std::string name;
    std::size_t from = 0;
    std::size_t to = 0;
    /// The value of `<name=value>` has an empty key.
    std::vector<std::pair<std::string, std::string>> attributes;

    /// Null when the span has none.
    [[nodiscard]] const std::string* value() const {
        return !attributes.empty() && attributes[0].first.empty() ? &attributes[0].second : nullptr;
    }
};

/// A line, question or option in the words that the player sees.
struct Worded {
    std::string id;
    /// With no markup.
    std::string text;
    /// In the order that they open.
    std::vector<Span> spans;
    std::vector<std::string> tags;

    /// What follows the colon of `#name:value`.
    [[nodiscard]] std::optional<std::string_view> tag(std::string_view name) const;
};

/// Words any value: a `Line` from its literal, a character as its display name, and the rest as they print.
[[nodiscard]] Worded word(const script::Runtime& runtime, const Language& language, script::Value shown,
                          std::string_view playerGender = "");

/// A character's display name, or a label, in the language being played.
[[nodiscard]] std::string displayName(const script::Runtime& runtime, script::Value who);

/// How long a line with no voice lasts.
[[nodiscard]] Millis lengthOf(const Worded& line);

[[nodiscard]] Data toData(const std::vector<Span>& spans);

/// Reports words that cannot agree and tags that make no sense.
void checkTexts(const script::Program& program, const Language& language, Diagnostics& found);

} // namespace troupe::screenplay
