// Note strings, such as "tempo=90 c4/8 d e/4 | c+e+g/2". docs/music.md describes them.
#include "life/music/tune.hpp"

#include "base/text.hpp"
#include "base/unicode.hpp"

#include <algorithm>
#include <cmath>

namespace troupe::life {
namespace {

constexpr std::string_view notationSpace = " \t\n\r", notationBreaks = " \t\n\r|;";

class NotationReader {
public:
    explicit NotationReader(std::string_view text) : text_(text) {}

    Result<Tune> read() {
        while ((at_ = text_.find_first_not_of(notationSpace, at_)) != std::string_view::npos) {
            const std::size_t end = std::max(text_.find_first_of(notationBreaks, at_), at_ + 1);
            const std::string_view word = text_.substr(at_, end - at_);
            if (const std::string problem = take(toLower(word)); !problem.empty())
                return Diagnostic{{"", 1, static_cast<std::uint32_t>(at_ + 1)}, cat("'", word, "' ", problem)};
            if (score_.entries.size() > mostNotes) break;
            at_ += word.size();
        }
        if (score_.length == 0) return failure("", "there are no notes");
        return performed(score_);
    }

private:
    /// What stays as it was last written, until the next part.
    struct Part {
        double beat = 0, barStart = 0, length = 1, ring = 0;
        int octave = 4;
        Note note;
        /// The entries that the next notes of the same pitch make longer.
        std::vector<std::size_t> tied;
    };

    /// These give what is wrong with `word`, or nothing.
    std::string take(std::string_view word) {
        if (word == "|") return barLine();
        if (word == ";") {
            constexpr std::uint16_t mostParts = 256;
            part_ = {.note = {.part = static_cast<std::uint16_t>(part_.note.part + 1)}};
            return part_.note.part < mostParts ? "" : cat("starts a part too many; there can be ", mostParts);
        }
        const std::size_t equals = word.find('=');
        return equals == std::string_view::npos ? notes(word)
                                                : setting(word.substr(0, equals), word.substr(equals + 1));
    }

    std::string barLine() {
        const double filled = part_.beat - part_.barStart;
        const bool isUpbeat = part_.barStart == 0 && filled < bar_;
        part_.barStart = part_.beat;
        if (bar_ == 0 || filled == 0 || isUpbeat || std::abs(filled - bar_) < 1e-6) return "";
        return cat("ends a bar of ", filled, " quarter notes, not ", bar_);
    }

    std::string setting(std::string_view name, std::string_view value) {
        const auto within = [](std::string_view written, double least, double most) {
            const double number = parseNumber(written).value_or(-1);
            return number >= least && number <= most ? std::optional(number) : std::nullopt;
        };
        if (name == "voice") {
            const Result<Instrument> named = instrumentNamed(value);
            if (!named) return "is wrong: " + named.error().message;
            part_.note.instrument = *named;
        } else if (name == "tempo") {
            const auto tempo = within(value, 10, 1000);
            if (!tempo) return "needs from 10 to 1000 quarter notes a minute";
            score_.tempos[part_.beat] = 60 / *tempo;
        } else if (name == "loud") {
            const auto level = within(value, 1, highestPitch);
            if (!level) return "needs a level from 1 to 127";
            part_.note.velocity = static_cast<std::uint8_t>(*level);
        } else if (name == "ring") {
            const auto beats = within(value, 0, 64);
            if (!beats) return "needs from 0 to 64 quarter notes";
            part_.ring = *beats;
        } else if (name == "time") {
            const std::vector<std::string_view> halves = split(value, '/');
            const auto count = within(halves.front(), 1, 64), unit = within(halves.back(), 1, 64);
            if (halves.size() != 2 || !count || !unit) return "needs a time such as 3/4";
            bar_ = 4 * *count / *unit;
        } else {
            return "is no setting; there are tempo, time, voice, loud and ring";
        }
        return "";
    }

    std::optional<int> pitchOf(std::string_view name) {
        constexpr std::string_view letters = "c d ef g a b";
        if (name.empty() || letters.find(name[0]) == std::string_view::npos) return std::nullopt;
        auto pitch = static_cast<int>(letters.find(name[0]));
        for (name.remove_prefix(1); name.starts_with('#') || name.starts_with('b'); name.remove_prefix(1))
            pitch += name[0] == '#' ? 1 : -1;
        if (name.size() > 1 || (name.size() == 1 && !isDigit(name[0]))) return std::nullopt;
        if (!name.empty()) part_.octave = name[0] - '0';
        pitch += 12 * (part_.octave + 1);
        return pitch >= 0 && pitch <= highestPitch ? std::optional(pitch) : std::nullopt;
    }

    std::string notes(std::string_view word) {
        const bool ties = word.ends_with('~'), isShort = word.ends_with('\'');
        if (ties || isShort) word.remove_suffix(1);
        if (const std::size_t slash = word.find('/'); slash != std::string_view::npos) {
            const std::size_t dots = std::min(word.find('.'), word.size());
            const std::uint64_t share =
                dots > slash ? parseUnsigned(word.substr(slash + 1, dots - slash - 1)).value_or(0) : 0;
            if (share == 0 || share > 256 || word.find_first_not_of('.', dots) != std::string_view::npos)
                return "has a wrong length; write /4 for a quarter note, or /4. for a dotted one";
            double added = part_.length = 4.0 / static_cast<double>(share);
            for (std::size_t i = dots; i < word.size(); ++i) part_.length += added /= 2;
            word = word.substr(0, slash);
        }
        std::vector<std::size_t> sounded;
        for (const std::string_view name : word == "r" ? std::vector<std::string_view>{} : split(word, '+')) {
            const std::optional<int> pitch = pitchOf(name);
            if (!pitch) return "is not a note such as c4, f#5/8, c+e+g/2 or r/4";
            const auto before = std::find_if(part_.tied.begin(), part_.tied.end(),
                                             [&](std::size_t i) { return score_.entries[i].note.pitch == *pitch; });
            sounded.push_back(before != part_.tied.end() ? *before : score_.entries.size());
            if (before == part_.tied.end()) score_.entries.push_back({part_.beat, 0, 0, part_.note});
            Score::Entry& entry = score_.entries[sounded.back()];
            entry.note.pitch = static_cast<std::uint8_t>(*pitch);
            entry.held += isShort ? part_.length / 2 : part_.length;
            entry.sounds = std::max(entry.held, part_.ring);
        }
        part_.tied = ties ? sounded : std::vector<std::size_t>{};
        part_.beat += part_.length;
        score_.length = std::max(score_.length, part_.beat);
        return "";
    }

    std::string_view text_;
    std::size_t at_ = 0;
    Score score_;
    Part part_;
    /// In quarter notes. With none, bars are not checked.
    double bar_ = 0;
};

} // namespace

Result<Tune> readNotes(std::string_view text) {
    return NotationReader(text).read();
}

bool looksLikeNotes(std::string_view text) {
    text = trim(text);
    const std::string_view ending = text.substr(std::min(text.rfind('.'), text.size()));
    const auto isLetter = [](char c) { return (c | 0x20) >= 'a' && (c | 0x20) <= 'z'; };
    if (ending.size() > 2 && isLetter(ending[1]) && ending.find_first_of(notationBreaks) == ending.npos) return false;
    const std::string_view first = text.substr(0, text.find_first_of(notationBreaks));
    if (first.find('=') != std::string_view::npos) return true;
    // "b" and "a storm" may be names that a host knows; "c d e" and "c4" are not.
    const bool isMarked = std::any_of(first.begin(), first.end(), isDigit);
    return isMarked ? static_cast<bool>(readNotes(first)) : first != text && readNotes(text);
}

} // namespace troupe::life
