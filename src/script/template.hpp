#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

// The inside of a shown literal: placeholders, forms that vary and markup.
namespace troupe::script {

struct Piece {
    enum class Kind : std::uint8_t {
        Plain,
        /// `[coins]`
        Insert,
        /// `[Mara:woman]`
        Agree,
        /// `[coins? one=a coin|other=# coins]`
        Select,
        /// The `#` in a form.
        Selected,
        /// `<name>`, with the value of `<name=v>` as a part whose key is empty.
        Open,
        /// `</name>`, or `</>` for all that are open.
        Close,
    };
    /// A form of a `Select`, or an attribute of an `Open`.
    struct Part {
        std::string key;
        std::vector<Piece> pieces;
    };

    Kind kind = Kind::Plain;
    /// The plain text, the word to agree or the markup's name.
    std::string text;
    /// A view into the literal.
    std::string_view expression;
    bool ordinal = false;
    /// `<name/>`
    bool closesItself = false;
    std::vector<Part> parts;
    /// Which of its expression's values it shows, from 0. `[roll()] and [roll()]` rolls twice.
    std::size_t repeat = 0;
};

struct Template {
    struct Problem {
        std::size_t offset = 0;
        std::string message;
        std::string hint;
    };
    std::vector<Piece> pieces;
    std::optional<Problem> problem;
};

/// `literal` is as written between the quotes, and must outlive the result.
[[nodiscard]] Template parseTemplate(std::string_view literal);

/// Each different expression, in the order that they first appear. One that calls is listed again for each repeat.
[[nodiscard]] std::vector<std::string_view> placeholdersOf(const std::vector<Piece>& pieces);

/// The literal, without its quotes, that shows exactly `text`.
[[nodiscard]] std::string escapeForShowing(std::string_view text);

/// What comes before the first placeholder, tag or escape, and so is shown as it stands.
[[nodiscard]] std::string_view plainStartOf(std::string_view literal);

} // namespace troupe::script
