#include "formats/yarn/names.hpp"

#include "base/text.hpp"
#include "base/unicode.hpp"
#include "base/utf8.hpp"

namespace troupe::formats::yarn {
namespace {

constexpr std::string_view reservedWords = " let function return struct if else while for in break continue and or "
                                           "true false null print wait async choice ";

// A story may hide these, but a writer who carries on would then be surprised to find them gone.
constexpr std::string_view wordsWithAMeaning =
    " _ import scene goto jump exit all once pick case option cancel within with on pass self enum command character "
    "cast section to priority ordinal random round floor ceil abs min max sqrt pow sin cos atan2 length array map "
    "arrayCopy push pop shuffle sort contains keys has remove string number type upper lower substring indexOf split "
    "join codePointAt fromCodePoint clock assert line ask input send visits available sceneNamed story script dialogue "
    "camera ";

/// One name is written at every use, so an endless one would multiply the size of the output.
constexpr std::size_t longestName = 200;

bool isListed(std::string_view list, std::string_view word) {
    return list.find(cat(' ', word, ' ')) != std::string_view::npos;
}

} // namespace

bool Names::isFree(std::string_view name) const {
    return !taken_.contains(name) && !isListed(reservedWords, name) &&
           (scope_ == Inner || !isListed(wordsWithAMeaning, name));
}

std::string Names::claim(std::string_view wanted) {
    std::string stem = validName(wanted);
    if (stem.empty()) stem = "unnamed";
    std::string name = stem;
    while (!isFree(name)) {
        const int suffix = ++taken_[stem];
        name = suffix == 1 ? cat(stem, '_') : cat(stem, '_', suffix);
    }
    taken_.emplace(name, 0);
    return name;
}

std::string validName(std::string_view text) {
    std::string name;
    bool gap = false;
    for (std::size_t at = 0; at < text.size() && name.size() < longestName;) {
        const char32_t c = nextCodePoint(text, at);
        if (!continuesName(c)) {
            gap = true;
            continue;
        }
        if (name.empty() ? !startsName(c) : gap) name += '_';
        appendCodePoint(name, c);
        gap = false;
    }
    return name;
}

std::string joinedName(std::string_view text) {
    std::string joined;
    for (const std::string_view word : split(text, ' ')) {
        std::string letters;
        for (std::size_t at = 0; at < word.size();) {
            if (const char32_t c = nextCodePoint(word, at); continuesName(c)) appendCodePoint(letters, c);
        }
        const std::size_t second = joined.empty() ? 0 : offsetOfCodePoint(letters, 1);
        joined += toUpper(letters.substr(0, second)) + letters.substr(second);
    }
    return validName(joined);
}

} // namespace troupe::formats::yarn
