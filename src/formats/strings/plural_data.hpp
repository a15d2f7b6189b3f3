#pragma once

#include "screenplay/strings.hpp"

namespace troupe::formats {

/// An empty table with the plural rules that ICU's data gives for `locale`. One that it does not know has only "other".
[[nodiscard]] screenplay::StringTable stringTableFor(std::string_view locale);

} // namespace troupe::formats
