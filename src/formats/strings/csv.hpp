#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace troupe::formats {

struct CsvRow {
    std::vector<std::string> cells;
    /// Where it starts, from 1.
    std::uint32_t line = 0;
    /// It has a quote that the file never closes.
    bool unclosed = false;
};

/// Takes off the guard that `csvRow` puts on a cell.
[[nodiscard]] std::vector<CsvRow> parseCsv(std::string_view text, char separator,
                                           std::size_t mostRows = ~std::size_t{0});

/// A cell that a spreadsheet would take for a formula gets an apostrophe before it.
[[nodiscard]] std::string csvRow(const std::vector<std::string>& cells);

/// Excel reads a file as UTF-8 only when it starts with this.
constexpr std::string_view byteOrderMark = "\xEF\xBB\xBF";

} // namespace troupe::formats
