#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace troupe::life::words {

struct Spelt {
    /// In lower case and without accents. An apostrophe inside it is kept, as '.
    std::string folded;
    /// The part of the text that it came from.
    std::string_view typed;
    /// The punctuation before it.
    enum class Gap : std::uint8_t { None, Comma, Stop } gap = Gap::None;
    /// A script that has no spaces is split into single characters, which phrases put together again.
    enum class Sort : std::uint8_t { Word, Character, Symbol } sort = Sort::Word;
};

/// With `elides`, an apostrophe ends a word.
[[nodiscard]] std::vector<Spelt> splitIntoWords(std::string_view text, bool elides);

} // namespace troupe::life::words
