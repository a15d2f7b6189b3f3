#pragma once

#include "formats/yarn/glossary.hpp"

namespace troupe::formats::yarn {

/// What every part of the writing needs.
struct Translation {
    const Program& program;
    const YarnOptions& options;
    Report& report;
    Glossary glossary{program};
    /// How many tags such as `<b>` were kept as text.
    std::size_t richTextTags = 0;
};

/// A Troupe expression.
struct Code {
    /// How tightly it holds together, loosest first.
    enum Binding : std::uint8_t { Or, And, Equality, Order, Sum, Product, Prefix, Whole };

    std::string text;
    Binding binding = Whole;

    /// In parentheses if it is looser than `needed`.
    [[nodiscard]] std::string at(Binding needed) const { return binding < needed ? "(" + text + ")" : text; }
};

[[nodiscard]] Code writeExpression(const Expr& expr, Translation& translation);

/// Yarn's `left % right`.
[[nodiscard]] Code writeRemainder(const Code& left, const Code& right, Translation& translation);

/// A string expression for a piece of `text` that has no escapes, with its values put in.
[[nodiscard]] Code writeJoined(const Text& text, std::string_view part, Translation& translation);

/// The scene that `title` names at run time, or null.
[[nodiscard]] std::string writeSceneLookup(std::string_view title, Translation& translation);

/// The scene with that title. When there is none, a warning.
[[nodiscard]] const Glossary::Scene* findScene(const std::string& title, Spot spot, Translation& translation);

/// The value that Yarn gives a variable that is never declared.
[[nodiscard]] std::string writeDefault(Type type, const Glossary& glossary);

/// Adds one byte of UTF-8 to the inside of a string literal.
void appendToLiteral(std::string& literal, char c);
[[nodiscard]] std::string writeString(std::string_view text);

} // namespace troupe::formats::yarn
