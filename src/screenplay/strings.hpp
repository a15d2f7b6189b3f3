#pragma once

#include "screenplay/ids.hpp"
#include "screenplay/language.hpp"
#include "screenplay/plurals.hpp"

#include <map>
#include <span>

namespace troupe::screenplay {

/// One string in one locale. Each form is a literal as script/template.hpp reads it, or is empty.
struct Forms {
    std::string any;
    std::string female;
    std::string male;

    [[nodiscard]] const std::string& forPlayer(std::string_view gender) const;
    [[nodiscard]] bool empty() const { return any.empty() && female.empty() && male.empty(); }
    bool operator==(const Forms&) const = default;
};

struct StringTable {
    std::string locale;
    PluralRules cardinal;
    PluralRules ordinal;
    std::map<StringId, Forms> strings;
};

constexpr std::string_view pseudoLocale = "pseudo";

/// In a translation, `[player? female=…|male=…]` picks by the player's gender.
constexpr std::string_view playerPlaceholder = "player";

/// The line id under which a speaker's name is translated.
[[nodiscard]] std::string nameLineId(std::string_view name);

/// "pt_br" as "pt-BR". Empty when `written` is no locale.
[[nodiscard]] std::string canonicalLocale(std::string_view written);

/// `source` as it is played in `locale`. The first of `tables` is for the source's own locale.
[[nodiscard]] Language languageFor(const Language& source, std::span<const StringTable> tables,
                                   std::string_view locale);

struct FoundString {
    const StringTable* table = nullptr;
    /// Empty when the source's own text stands.
    std::string_view literal;
};

[[nodiscard]] FoundString findString(const Language& language, std::string_view lineId, std::string_view playerGender);

/// Whether two placeholders are the same but for the escapes that only a script needs.
[[nodiscard]] bool samePlaceholder(std::string_view a, std::string_view b);

/// `text` with its Latin letters accented.
[[nodiscard]] std::string accented(std::string_view text);

} // namespace troupe::screenplay
