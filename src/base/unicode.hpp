#pragma once

#include <string>
#include <string_view>

namespace troupe {

[[nodiscard]] bool startsName(char32_t c);
[[nodiscard]] bool continuesName(char32_t c);

/// 2 for a wide East Asian character, 0 for a combining mark and 1 for any other.
[[nodiscard]] int displayWidth(char32_t c);
[[nodiscard]] std::size_t displayWidth(std::string_view text);

/// One code point for one, the same in every locale.
[[nodiscard]] std::string toUpper(std::string_view text);
[[nodiscard]] std::string toLower(std::string_view text);

} // namespace troupe
