#include "formats/yarn/write_text.hpp"

#include "base/text.hpp"
#include "base/unicode.hpp"
#include "base/utf8.hpp"
#include "formats/yarn/cursor.hpp"
#include "formats/yarn/markup.hpp"

#include <algorithm>

namespace troupe::formats::yarn {
namespace {

/// The name in a tag of Unity's rich text at the start of `text`, such as `<b>`, `</b>` or `<color=red>`.
std::string_view richTextTagAt(std::string_view text) {
    constexpr std::size_t longestTag = 80;
    constexpr std::string_view known = " b i u s color size font sprite link mark sub sup align alpha cspace indent "
                                       "lowercase uppercase smallcaps style voffset rotate ";
    const std::size_t end = text.substr(0, longestTag).find('>');
    if (end == std::string_view::npos) return {};
    const std::string_view inside = text.substr(0, end).substr(text.starts_with("</") ? 2 : 1);
    const std::string_view name = inside.substr(0, lengthOfName(inside));
    const bool fits = name == inside || inside.find('=') != std::string_view::npos;
    return fits && known.find(cat(' ', name, ' ')) != std::string_view::npos ? name : std::string_view();
}

std::string withoutCurlyQuotes(std::string_view text) {
    return replaceAll(replaceAll(text, "“", "\\u{201C}"), "”", "\\u{201D}");
}

/// `code` as it must be written inside a shown literal, where a string stands between escaped quotes.
std::string forPlaceholder(std::string_view code) {
    std::string written;
    for (std::size_t at = 0; at < code.size(); ++at) {
        if (code.substr(at, 2) == "\\\"" || code.substr(at, 2) == "\\\\") {
            written += code[++at] == '"' ? "\\u{22}" : "\\u{5C}";
        } else {
            if (code[at] == '"') written += '\\';
            written += code[at];
        }
    }
    return withoutCurlyQuotes(written);
}

class ShownWriter {
public:
    ShownWriter(const Text& text, Translation& translation) : text_(text), translation_(translation) {}

    std::string write(std::string_view raw) {
        for (const Piece& piece : readMarkup(raw)) {
            if (piece.kind == Piece::Words) {
                words(piece.source, Within::Line);
            } else if (choosesText(piece)) {
                choice(piece);
            } else if (piece.name == "pause" && piece.kind == Piece::ClosesItself) {
                pause(piece);
            } else {
                marker(piece);
            }
        }
        return cat('"', out_, '"');
    }

private:
    enum class Within : std::uint8_t { Line, Choice, Property };

    void plain(char c, Within within) {
        const bool special = c == '[' || c == ']' || (within == Within::Choice && (c == '|' || c == '#'));
        if (special || c == '<') out_ += '\\';
        if (c == '"' && within == Within::Property) {
            out_ += "\\u{22}";
        } else {
            appendToLiteral(out_, c);
        }
    }

    void words(std::string_view raw, Within within) {
        for (std::size_t at = 0; at < raw.size();) {
            if (raw[at] == valueOpens) {
                value(text_.valueAt(raw, at), within);
                continue;
            }
            const char c = raw[at++];
            if (c == '\\' && at < raw.size()) {
                plain(raw[at++], within);
            } else if (c == '%' && within == Within::Choice) {
                out_ += '#';
            } else if (c == '<' && within == Within::Line && staysUnescaped(raw.substr(at - 1))) {
                out_ += c;
            } else {
                plain(c, within);
            }
        }
    }

    bool staysUnescaped(std::string_view fromBracket) {
        if (richTextTagAt(fromBracket).empty()) return fromBracket.starts_with("< ") || fromBracket.starts_with("<3");
        if (!translation_.options.richText) ++translation_.richTextTags;
        return translation_.options.richText;
    }

    void value(const Expr& expr, Within within) {
        if (expr.kind == Expr::String) {
            for (const char c : expr.text) plain(c, within);
            return;
        }
        out_ += cat('[', embedded(expr), expr.type.kind == Type::Boolean ? "? true=True|other=False]" : "]");
    }

    std::string embedded(const Expr& expr) { return forPlaceholder(writeExpression(expr, translation_).text); }

    void choice(const Piece& piece) {
        const std::string_view subject = piece.find("value")->value;
        const Expr* expr = text_.soleValue(subject);
        if (expr != nullptr) {
            out_ += cat('[', embedded(*expr));
        } else {
            out_ += cat('[', parseNumber(subject) ? std::string(subject)
                                                  : forPlaceholder(writeJoined(text_, subject, translation_).text));
        }
        out_ += piece.name == "ordinal" ? "? ordinal " : "? ";
        const bool byBoolean = expr != nullptr && expr->type.kind == Type::Boolean;
        std::string_view separator;
        for (const auto& [name, form] : piece.properties) {
            if (name == "value" || name == "trimwhitespace") continue;
            out_ += cat(separator, byBoolean ? toLower(name) : std::string(name), '=');
            words(form, Within::Choice);
            separator = "|";
        }
        if (piece.find("other") == nullptr) out_ += cat(separator, "other=#");
        out_ += ']';
    }

    // Yarn's pause is in milliseconds when whole and in seconds when not.
    void pause(const Piece& piece) {
        const Piece::Property* length = piece.find("pause");
        if (length == nullptr) {
            out_ += "<pause=1>";
        } else if (const Expr* expr = text_.soleValue(length->value);
                   expr != nullptr && expr->type.kind == Type::Number) {
            out_ +=
                cat("<pause=[", forPlaceholder(writeExpression(*expr, translation_).at(Code::Product)), " / 1000]>");
        } else if (const std::optional<double> number = parseNumber(length->value)) {
            out_ += cat("<pause=", parseUnsigned(length->value) ? *number / 1000 : *number, ">");
        }
    }

    void marker(const Piece& piece) {
        out_ += cat(piece.kind == Piece::Closes ? "</" : "<", validName(piece.name));
        for (const Piece::Property& property : piece.properties) {
            if (property.name == "trimwhitespace") continue;
            if (property.name != piece.name || &property != &piece.properties.front())
                out_ += cat(' ', validName(property.name));
            const bool bare = !property.value.empty() &&
                              (lengthOfName(property.value) == property.value.size() || parseNumber(property.value));
            out_ += bare ? "=" : "=\\\"";
            const std::size_t start = out_.size();
            words(property.value, Within::Property);
            out_.replace(start, std::string::npos, withoutCurlyQuotes(std::string_view(out_).substr(start)));
            if (!bare) out_ += "\\\"";
        }
        out_ += piece.kind == Piece::ClosesItself ? "/>" : ">";
    }

    const Text& text_;
    Translation& translation_;
    std::string out_;
};

// Yarn takes all that stands before the first colon for a name. Prose with a colon in it stays whole here, which
// shows the same words and keeps the sentence in one piece for a translator.
bool looksLikeAName(std::string_view name, std::string_view after) {
    constexpr std::size_t wordsInAnyName = 4;
    constexpr std::size_t wordsInATitle = 8;
    if (name.empty() || trim(after).empty() || name.find_first_of("[<\\") != std::string_view::npos) return false;
    if (isDigit(after.front()) || after.front() == '/') return false;
    const auto words = static_cast<std::size_t>(std::ranges::count(name, ' ')) + 1;
    const std::string_view lastWord = name.substr(name.rfind(' ') + 1);
    return words <= wordsInAnyName || (words <= wordsInATitle && toLower(lastWord) != lastWord);
}

bool wouldEndATag(char32_t c) {
    const bool blank =
        c <= ' ' || c == 0xA0 || (c >= 0x2000 && c <= 0x200F) || c == 0x202F || c == 0x3000 || c == 0xFEFF;
    return blank || c == ';' || c == '}';
}

} // namespace

Spoken writeLine(const Statement& line, Translation& translation) {
    std::string_view words = line.text.raw;
    if (words.starts_with("[[") && words.ends_with("]]")) {
        translation.report.warn(line.spot, "this looks like a link of Yarn Spinner 1, and is kept as text",
                                "write '-> text' for an option, and <<jump Node>> to go on");
    }
    Spoken spoken;
    const std::size_t colon = words.find(':');
    const std::string_view name = trim(words.substr(0, colon));
    if (colon != std::string_view::npos && looksLikeAName(name, words.substr(colon + 1))) {
        words = trim(words.substr(colon + 1));
        const Expr* sole = line.text.soleValue(name);
        if (name.find(valueOpens) == std::string_view::npos) {
            spoken.statement = translation.glossary.character(name, line.spot);
        } else if (sole != nullptr && sole->kind == Expr::Variable && sole->type.kind == Type::String &&
                   !translation.program.variables.at(sole->text).smart) {
            spoken.statement = translation.glossary.variable(sole->text);
        } else {
            spoken.statement = translation.glossary.helper("speaker");
            spoken.preparation = cat(spoken.statement, " = ", writeJoined(line.text, name, translation).text);
        }
        spoken.statement += ' ';
    }
    spoken.statement += ShownWriter(line.text, translation).write(words) + writeTags(line);
    return spoken;
}

std::string writeShown(const Text& text, Translation& translation) {
    return ShownWriter(text, translation).write(text.raw);
}

std::string writeTags(const Statement& line) {
    std::string written;
    for (const std::string& tag : line.tags) {
        // To Troupe these two would say who hears the line and how long it lasts.
        const bool hasAMeaning = tag.starts_with("only:") || tag.starts_with("lasts:");
        written += hasAMeaning ? " #yarn-" : " #";
        for (std::size_t at = 0; at < tag.size();) {
            const char32_t c = nextCodePoint(tag, at);
            appendCodePoint(written, wouldEndATag(c) ? '_' : c);
        }
    }
    return written;
}

} // namespace troupe::formats::yarn
