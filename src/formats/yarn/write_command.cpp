#include "formats/yarn/write_command.hpp"

#include "base/text.hpp"

namespace troupe::formats::yarn {
namespace {

struct CommandWord {
    std::string raw;
    bool quoted = false;
};

// As Yarn's runners do: at blanks, but not inside double quotes.
std::vector<CommandWord> splitCommand(std::string_view raw) {
    std::vector<CommandWord> words;
    bool inWord = false;
    bool inQuotation = false;
    for (std::size_t at = 0; at < raw.size(); ++at) {
        if (!inQuotation && (raw[at] == ' ' || raw[at] == '\t')) {
            inWord = false;
            continue;
        }
        if (!inWord) words.emplace_back();
        inWord = true;
        if (raw[at] == '"') {
            words.back().quoted = true;
            inWord = inQuotation = !inQuotation;
            continue;
        }
        if (inQuotation && (raw.substr(at, 2) == "\\\"" || raw.substr(at, 2) == "\\\\")) ++at;
        words.back().raw += raw[at];
    }
    return words;
}

/// Whether nothing is lost by passing the word as a number, as it would be for `007` or `+1`.
bool isPlainNumber(std::string_view word) {
    const std::optional<double> number = parseNumber(word);
    if (!number || word.ends_with('.')) return false;
    if (word.find('.') != std::string_view::npos) word = word.substr(0, word.find_last_not_of('0') + 1);
    if (word.ends_with('.')) word.remove_suffix(1);
    return cat(*number) == word;
}

std::string writeArgument(const CommandWord& word, const Text& text, Translation& translation) {
    if (!word.quoted) {
        if (const Expr* value = text.soleValue(word.raw)) return writeExpression(*value, translation).text;
        if (word.raw == "true" || word.raw == "false" || isPlainNumber(word.raw)) return word.raw;
    }
    return writeJoined(text, word.raw, translation).text;
}

std::optional<std::string> writeSeconds(std::string_view word, const Text& text, Translation& translation) {
    if (const Expr* value = text.soleValue(word); value != nullptr && value->type.kind != Type::Boolean) {
        const std::string code = writeExpression(*value, translation).text;
        return value->type.kind == Type::Number ? code : cat("number(", code, ")");
    }
    const std::optional<double> seconds = parseNumber(word.starts_with('.') ? cat('0', word) : std::string(word));
    if (seconds && *seconds >= 0) return cat(*seconds);
    return std::nullopt;
}

} // namespace

std::string writeCommand(const Statement& command, Translation& translation) {
    const Text& text = command.text;
    if (text.raw == "stop") return "exit all";
    const std::vector<CommandWord> words = splitCommand(text.raw);
    if (words.size() == 2 && words[0].raw == "wait") {
        if (const auto seconds = writeSeconds(words[1].raw, text, translation)) return cat("wait ", *seconds);
    }

    Glossary& glossary = translation.glossary;
    const std::string& group = glossary.helper("game");
    constexpr std::size_t mostWords = 64;
    if (words.empty() || words.size() > mostWords || words[0].raw.find(valueOpens) != std::string::npos ||
        validName(words[0].raw).empty()) {
        return cat(group, '.', glossary.command("", 1, command), '(', writeJoined(text, text.raw, translation).text,
                   ')');
    }
    std::string code = cat(group, '.', glossary.command(words[0].raw, words.size() - 1, command), '(');
    for (std::size_t i = 1; i < words.size(); ++i)
        code += cat(i > 1 ? ", " : "", writeArgument(words[i], text, translation));
    return code + ")";
}

} // namespace troupe::formats::yarn
