#include "formats/strings/csv.hpp"

#include "base/text.hpp"

namespace troupe::formats {

namespace {

/// Apostrophes are passed over, so that text which already looks guarded comes back unchanged too.
bool looksLikeFormula(std::string_view cell) {
    const std::size_t first = cell.find_first_not_of("' \t\r\n");
    return first != std::string_view::npos && std::string_view("=+-@").find(cell[first]) != std::string_view::npos;
}

} // namespace

std::vector<CsvRow> parseCsv(std::string_view text, char separator, std::size_t mostRows) {
    std::vector<CsvRow> rows;
    std::uint32_t line = 1;
    for (std::size_t at = 0; at < text.size() && rows.size() < mostRows; ++line) {
        CsvRow& row = rows.emplace_back(CsvRow{{}, line});
        for (bool more = true; more; ++at) {
            std::string& cell = row.cells.emplace_back();
            if (const std::size_t first = text.find_first_not_of(' ', at); first < text.size() && text[first] == '"') {
                for (at = first + 1; at < text.size() && (text[at] != '"' || text.substr(++at).starts_with('"'));
                     ++at) {
                    cell += text[at];
                    if (text[at] == '\n') ++line;
                }
                row.unclosed = at == text.size() && (at == first + 1 || text.back() != '"');
                // What only begins with a quotation was never quoted as a cell.
                if (const std::size_t next = text.find_first_not_of(' ', at);
                    next < text.size() && text[next] != separator && text[next] != '\n')
                    cell = cat('"', cell, '"');
            }
            for (; at < text.size() && text[at] != separator && text[at] != '\n'; ++at) cell += text[at];
            if (const std::size_t first = cell.find_first_not_of(' '); looksLikeFormula(cell) && cell[first] == '\'')
                cell.erase(first, 1);
            more = at < text.size() && text[at] == separator;
        }
    }
    return rows;
}

std::string csvRow(const std::vector<std::string>& cells) {
    std::string row;
    for (const std::string& cell : cells) {
        if (&cell != &cells.front()) row += ',';
        if (!cell.empty()) row += cat('"', looksLikeFormula(cell) ? "'" : "", replaceAll(cell, "\"", "\"\""), '"');
    }
    return row + "\r\n";
}

} // namespace troupe::formats
