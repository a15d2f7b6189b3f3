#include "base/text.hpp"
#include "formats/strings/encodings.hpp"
#include "formats/strings/po.hpp"
#include "screenplay/strings.hpp"

#include <algorithm>
#include <charconv>

namespace troupe::formats {

namespace {

/// Reads C's escapes. Nothing when `quoted` is not one whole string.
std::optional<std::string> poString(std::string_view quoted) {
    if (!quoted.starts_with('"')) return std::nullopt;
    constexpr std::string_view letters = "ntrabfv\"\\", meanings = "\n\t\r\a\b\f\v\"\\";
    std::string text;
    for (std::size_t at = 1; at < quoted.size(); ++at) {
        if (quoted[at] == '"') return at + 1 == quoted.size() ? std::optional(text) : std::nullopt;
        if (quoted[at] != '\\' || at + 1 == quoted.size()) {
            text += quoted[at];
            continue;
        }
        const std::string_view digits = quoted.substr(at + 1, 3);
        unsigned code = 0;
        const char* end = std::from_chars(digits.data(), digits.data() + digits.size(), code, 8).ptr;
        if (const std::size_t letter = letters.find(digits[0]); letter != std::string_view::npos) {
            text += meanings[letter];
            ++at;
        } else if (end != digits.data() && code < 0x80) {
            text += static_cast<char>(code);
            at += static_cast<std::size_t>(end - digits.data());
        } else {
            // Someone who edits by hand writes the story's \[ as it is.
            text += '\\';
        }
    }
    return std::nullopt;
}

std::string_view headerValue(std::string_view header, std::string_view name, std::string_view ends) {
    const std::size_t at = header.find(name);
    if (at == std::string_view::npos) return "";
    header.remove_prefix(at + name.size());
    return trim(header.substr(0, header.find_first_of(ends)));
}

class PoReader {
public:
    explicit PoReader(const std::string& file) : place_{file} {}

    Result<Translations> read(std::string_view text) {
        for (const std::string_view whole : split(text, '\n')) {
            ++place_.line;
            if (std::string problem = take(trim(whole)); !problem.empty())
                return Diagnostic{place_, std::move(problem), "", std::string(whole)};
        }
        if (entry_.source && !hasText_) return Diagnostic{place_, "the file ends in the middle of an entry"};
        finishEntry();
        return std::move(read_);
    }

private:
    std::string take(std::string_view line) {
        if (line.starts_with("#~")) line = trim(line.substr(2));
        if (line.starts_with("#|")) line.remove_prefix(1);
        if (line.empty()) return "";
        if (line.starts_with("<<<<<<<") || line.starts_with("=======") || line.starts_with(">>>>>>>"))
            return "this merge conflict has not been resolved";
        const bool former = line.starts_with('|');
        if (former) line = trim(line.substr(1));
        if (hasText_ && (former || !(line.starts_with('"') || line.starts_with("msgstr")))) finishEntry();
        if (line.starts_with('#')) return comment(line);
        if (!line.starts_with('"')) {
            const std::string_view keyword = line.substr(0, line.find_first_of(" \t\""));
            line = trim(line.substr(keyword.size()));
            if (std::string problem = former ? beginFormer(keyword) : begin(keyword); !problem.empty()) return problem;
        }
        const std::optional<std::string> piece = poString(line);
        if (!piece || !field_) return "expected one string in double quotes, with \\\" for a quote inside it";
        *field_ += *piece;
        return "";
    }

    std::string comment(std::string_view line) {
        if (line.starts_with("#,")) {
            for (const std::string_view flag : split(line.substr(2), ',')) entry_.fuzzy |= trim(flag) == "fuzzy";
        } else if (!line.starts_with("#.") && !line.starts_with("#:") && line.size() > 1) {
            entry_.notes.emplace_back(trim(line.substr(1)));
        }
        return "";
    }

    std::string beginFormer(std::string_view keyword) {
        field_ = keyword == "msgid" ? &entry_.formerSource : &unused_;
        return "";
    }

    std::string begin(std::string_view keyword) {
        if (keyword == "msgid_plural" || keyword.starts_with("msgstr["))
            return "plural entries are not used: write the forms in one string, like [coins? one=…|other=…]";
        if (keyword == "msgstr" && entry_.source && !hasText_) {
            field_ = &entry_.text;
            entry_.place = place_;
            hasText_ = true;
        } else if ((keyword == "msgctxt" || keyword == "msgid") && !entry_.source) {
            field_ = keyword == "msgid" ? &entry_.source.emplace() : &entry_.id;
        } else {
            return entry_.source && !hasText_ ? "expected msgstr" : "expected msgctxt or msgid";
        }
        return "";
    }

    void finishEntry() {
        for (const std::string gender : {"female", "male"}) {
            if (!entry_.id.ends_with(cat(" (", gender, ")"))) continue;
            entry_.id.resize(entry_.id.rfind(" ("));
            entry_.gender = gender;
        }
        if (entry_.id.empty() && entry_.source == "") {
            read_.locale = screenplay::canonicalLocale(headerValue("\n" + entry_.text, "\nLanguage:", "\n@."));
            read_.header = std::move(entry_.text);
            read_.headerNotes = std::move(entry_.notes);
        } else if (hasText_) {
            read_.entries.push_back(std::move(entry_));
        } else {
            read_.headerNotes.insert(read_.headerNotes.end(), entry_.notes.begin(), entry_.notes.end());
        }
        entry_ = {};
        field_ = nullptr;
        hasText_ = false;
    }

    Translations read_;
    Place place_;
    Translation entry_;
    bool hasText_ = false;
    /// What a line that is only a string goes on with.
    std::string* field_ = nullptr;
    std::string unused_;
};

} // namespace

Result<Translations> readPo(std::string_view bytes, const std::string& file) {
    const Result<std::string> text = decodeTextOr(bytes, std::string(headerValue(bytes, "charset=", "\\\"\n")), file);
    if (!text) return text.error();
    return PoReader(file).read(*text);
}

} // namespace troupe::formats
