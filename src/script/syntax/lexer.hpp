#pragma once

#include "script/syntax/report.hpp"

namespace troupe::script {

// clang-format off
enum class Tok : std::uint8_t {
    End, Name, Number, String, Tag,
    Let, Function, Return, Struct, If, Else, While, For, In, Break, Continue, And, Or, True, False, Null, Print, Wait,
    Async, Choice,
    LeftParen, RightParen, LeftBracket, RightBracket, LeftBrace, RightBrace, Comma, Dot, Ellipsis, Colon, Semicolon,
    Plus, Minus, Star, Slash, Percent, Bang, Equal, NotEqual, Less, AtMost, More, AtLeast,
    Assign, PlusAssign, MinusAssign, StarAssign, SlashAssign,
};
// clang-format on

struct Token {
    Tok kind = Tok::End;
    bool startsLine = false;
    bool afterBlank = false;
    /// The bytes of a string's quotes, or of a tag's `#`.
    std::uint8_t opening = 0;
    std::uint8_t closing = 0;
    Position position;
    /// Without its quotes or `#`, and with escapes as written.
    std::string_view text;

    [[nodiscard]] bool isReserved() const { return kind >= Tok::Let && kind <= Tok::Choice; }
    [[nodiscard]] bool isWord(std::string_view word) const { return kind == Tok::Name && text == word; }
    [[nodiscard]] Position end() const {
        return {static_cast<std::uint32_t>(position.index + opening + text.size() + closing)};
    }
};

enum class Dialect : std::uint8_t {
    Story,
    /// Inside the brackets of a literal, where a string's quotes are written `\"`.
    Placeholder,
    /// The engine's own script, whose names may start with `$`.
    Prelude,
};

/// The last token is always `End`. `start` is the position of the first byte of `text`.
[[nodiscard]] std::vector<Token> tokenize(std::string_view text, Position start, Dialect dialect, Report& report);

/// Reads the escape whose backslash is at `at`, appends what it stands for and steps past it. False if it is no escape.
bool readEscape(std::string_view text, std::size_t& at, std::string& out);
[[nodiscard]] std::string unescape(std::string_view text);

[[nodiscard]] bool isReservedWord(std::string_view word);

} // namespace troupe::script
