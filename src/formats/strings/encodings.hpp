#pragma once

#include "base/result.hpp"

namespace troupe::formats {

/// As `decodeText`; but what is neither UTF-8 nor UTF-16 is taken to be in `charset`, such as "windows-1252".
[[nodiscard]] Result<std::string> decodeTextOr(std::string_view bytes, const std::string& charset,
                                               const std::string& file);

/// The code page that Windows programs save in for a user of that locale.
[[nodiscard]] std::string windowsCharsetOf(std::string_view locale);

} // namespace troupe::formats
