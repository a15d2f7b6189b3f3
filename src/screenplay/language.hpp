#pragma once

#include <array>
#include <string>
#include <string_view>
#include <vector>

// The grammar that wording a line needs.
namespace troupe::screenplay {

/// The female, male and neutral forms of one word, in lower case.
using WordFamily = std::array<std::string, 3>;

struct StringTable;

struct Language {
    std::string locale = "en";
    /// The story's own, which are tried before the built-in ones.
    std::vector<WordFamily> families;
    /// Where strings are looked for, in order. The last is for the locale that the story is written in.
    std::vector<const StringTable*> tables;
};

/// Null when `word` is in no family.
[[nodiscard]] const WordFamily* familyOf(const Language& language, std::string_view word);

/// The member of the family of `word` for that gender, in the case that `word` is written in.
[[nodiscard]] std::string agreeing(const Language& language, std::string_view word, std::string_view gender);

} // namespace troupe::screenplay
