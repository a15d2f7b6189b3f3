#pragma once

#include "screenplay/strings.hpp"

namespace troupe::screenplay {

/// An empty table with the plural rules that CLDR gives for `locale`. One that it does not know has only "other".
[[nodiscard]] StringTable stringTableFor(std::string_view locale);

} // namespace troupe::screenplay
