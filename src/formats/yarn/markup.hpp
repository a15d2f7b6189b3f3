#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace troupe::formats::yarn {

/// A run of a line: words, or one marker such as `[wave size=2]`. All are views of `Text::raw`, escapes and all.
struct Piece {
    enum Kind : std::uint8_t { Words, Opens, Closes, ClosesItself };

    struct Property {
        std::string_view name;
        std::string_view value;
    };

    Kind kind = Words;
    std::string_view source;
    /// Empty for `[/]`.
    std::string_view name;
    /// `[wave=2]` has one called `wave`.
    std::vector<Property> properties;

    [[nodiscard]] const Property* find(std::string_view property) const;
};

/// Splits a line at its markers. Brackets that make no marker are words, as is a bare one that is never closed, such
/// as `[laughs]`.
[[nodiscard]] std::vector<Piece> readMarkup(std::string_view raw);

/// Whether the marker is `select`, `plural` or `ordinal`, which stand for text.
[[nodiscard]] bool choosesText(const Piece& marker);

} // namespace troupe::formats::yarn
