#pragma once

#include "formats/yarn/write_expression.hpp"

namespace troupe::formats::yarn {

struct Spoken {
    /// A statement that must come first, to work out the speaker. Usually empty.
    std::string preparation;
    /// The speaker, the text and the tags.
    std::string statement;
};

[[nodiscard]] Spoken writeLine(const Statement& line, Translation& translation);

/// The whole of `text` as a literal that is shown, in its quotes.
[[nodiscard]] std::string writeShown(const Text& text, Translation& translation);

/// Each with a space before it.
[[nodiscard]] std::string writeTags(const Statement& line);

} // namespace troupe::formats::yarn
