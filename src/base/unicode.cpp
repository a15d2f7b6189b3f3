#include "base/unicode.hpp"

#include "base/utf8.hpp"

#include <algorithm>
#include <span>

namespace troupe {
namespace {

/// Every `step`th code point from `first` to `last` changes case by adding `shift`.
struct CaseRun {
    char32_t first, last;
    int step, shift;
};

#include "base/unicode_tables.inc"

/// `edges` lists the code points at which membership turns on and off.
bool isAmong(std::span<const char32_t> edges, char32_t c) {
    return (std::upper_bound(edges.begin(), edges.end(), c) - edges.begin()) % 2 == 1;
}

std::string changeCase(std::string_view text, std::span<const CaseRun> runs) {
    std::string out;
    for (std::size_t at = 0; at < text.size();) {
        char32_t c = nextCodePoint(text, at);
        const auto run = std::partition_point(runs.begin(), runs.end(), [&](const CaseRun& r) { return r.last < c; });
        if (run != runs.end() && c >= run->first && (c - run->first) % run->step == 0) c += run->shift;
        appendCodePoint(out, c);
    }
    return out;
}

} // namespace

bool startsName(char32_t c) {
    if (c < 0x80) return c == '_' || ((c | 0x20) >= 'a' && (c | 0x20) <= 'z');
    return isAmong(letters, c);
}

bool continuesName(char32_t c) {
    return startsName(c) || (c >= '0' && c <= '9') || (c >= 0x80 && isAmong(marksAndDigits, c));
}

int displayWidth(char32_t c) {
    if (c < 0x300) return 1;
    return isAmong(zeroWidth, c) ? 0 : isAmong(wide, c) ? 2 : 1;
}

std::size_t displayWidth(std::string_view text) {
    std::size_t width = 0;
    std::size_t at = 0;
    while (at < text.size() && static_cast<unsigned char>(text[at]) < 0x80) ++at;
    for (width = at; at < text.size();) width += displayWidth(nextCodePoint(text, at));
    return width;
}

std::string toUpper(std::string_view text) {
    return changeCase(text, upperRuns);
}
std::string toLower(std::string_view text) {
    return changeCase(text, lowerRuns);
}

} // namespace troupe
