#pragma once

#include "formats/strings/translation.hpp"

// Translations as a spreadsheet, with a row for each line.
namespace troupe::formats {

/// Finds the separator, the encoding and the row of headings. `locale` tells which code page an old encoding is.
[[nodiscard]] Result<Translations> readSheet(std::string_view bytes, const std::string& file, std::string_view locale);

/// The entries have been merged.
[[nodiscard]] std::string writeSheet(const Translations& translations);

} // namespace troupe::formats
