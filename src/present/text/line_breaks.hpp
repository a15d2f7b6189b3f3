#pragma once

#include <span>
#include <string>
#include <vector>

namespace troupe::present {

/// Where each line ends, by Unicode's rules and ICU's dictionaries. `advances` has a width for each code point. A word
/// that is too long for a line is split between its letters.
[[nodiscard]] std::vector<std::size_t> lineEnds(const std::u32string& text, std::span<const double> advances,
                                                double width, bool balanced, const std::string& locale);

/// Whether the first letter that has a direction runs from right to left.
[[nodiscard]] bool startsRightToLeft(const std::u32string& text);

/// Whether it is a space, a mark or a joiner, which belongs with the letter before it whatever fonts have it.
[[nodiscard]] bool followsItsLetter(char32_t c);

} // namespace troupe::present
