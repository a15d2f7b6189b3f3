#include "screenplay/strings.hpp"

#include "base/text.hpp"
#include "base/unicode.hpp"
#include "base/utf8.hpp"

#include <algorithm>

namespace troupe::screenplay {

const std::string& Forms::forPlayer(std::string_view gender) const {
    if (gender == "female" && !female.empty()) return female;
    return gender == "male" && !male.empty() ? male : any;
}

std::string nameLineId(std::string_view name) {
    return cat("name:", name);
}

std::string canonicalLocale(std::string_view written) {
    const std::string lower = replaceAll(toLower(written), "_", "-");
    const auto isPlain = [](char c) { return isDigit(c) || (c >= 'a' && c <= 'z'); };
    constexpr std::size_t longestSubtag = 8, scriptLength = 4, regionLength = 2;
    std::string canonical;
    for (const std::string_view subtag : split(lower, '-')) {
        if (subtag.empty() || subtag.size() > longestSubtag || !std::all_of(subtag.begin(), subtag.end(), isPlain))
            return "";
        if (canonical.empty())
            canonical = subtag;
        else if (subtag.size() == scriptLength)
            canonical += cat('-', toUpper(subtag.substr(0, 1)), subtag.substr(1));
        else
            canonical += cat('-', subtag.size() == regionLength ? toUpper(subtag) : std::string(subtag));
    }
    return canonical;
}

Language languageFor(const Language& source, std::span<const StringTable> tables, std::string_view locale) {
    Language language{canonicalLocale(locale), source.families};
    if (language.locale.empty()) language.locale = source.locale;
    if (tables.empty()) return language;
    for (std::string wanted = language.locale + "-"; wanted.find('-') != std::string::npos;) {
        wanted.resize(wanted.rfind('-'));
        if (wanted == tables.front().locale) break;
        for (const StringTable& table : tables)
            if (table.locale == wanted) language.tables.push_back(&table);
    }
    language.tables.push_back(&tables.front());
    return language;
}

FoundString findString(const Language& language, std::string_view lineId, std::string_view playerGender) {
    for (const StringTable* table : language.tables) {
        const auto found = table->strings.empty() ? table->strings.end() : table->strings.find(stringIdOf(lineId));
        if (found == table->strings.end()) continue;
        if (const std::string& form = found->second.forPlayer(playerGender); !form.empty()) return {table, form};
    }
    return {language.tables.empty() ? nullptr : language.tables.back()};
}

bool samePlaceholder(std::string_view a, std::string_view b) {
    return a == b || (a.size() != b.size() && a.find('"') != std::string_view::npos &&
                      replaceAll(a, "\\", "") == replaceAll(b, "\\", ""));
}

std::string accented(std::string_view text) {
    constexpr std::u32string_view lower = U"àƀçđéƒĝĥîĵķłɱñöþǫŕšţûṽŵẋýž";
    constexpr std::u32string_view upper = U"ÀƁÇĐÉƑĜĤÎĴĶŁṀÑÖÞǪŔŠŢÛṼŴẊÝŽ";
    std::string out;
    for (const char c : text) {
        if (c >= 'a' && c <= 'z')
            appendCodePoint(out, lower[static_cast<std::size_t>(c - 'a')]);
        else if (c >= 'A' && c <= 'Z')
            appendCodePoint(out, upper[static_cast<std::size_t>(c - 'A')]);
        else
            out += c;
    }
    return out;
}

} // namespace troupe::screenplay
