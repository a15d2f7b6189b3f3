#include "present/text/line_breaks.hpp"

#include <memory>
#include <numeric>
#include <unicode/ubrk.h>
#include <unicode/uchar.h>

namespace troupe::present {
namespace {

/// For each place in the text, its end included, whether a break of that type may come there.
std::vector<bool> breaksIn(const std::u32string& text, UBreakIteratorType type, const std::string& locale) {
    std::u16string units;
    std::vector<std::size_t> codePointAt;
    for (std::size_t i = 0; i < text.size(); ++i) {
        if (text[i] > 0xFFFF) units += U16_LEAD(text[i]);
        units += text[i] > 0xFFFF ? U16_TRAIL(text[i]) : static_cast<char16_t>(text[i]);
        codePointAt.resize(units.size(), i);
    }
    codePointAt.push_back(text.size());
    UErrorCode status = U_ZERO_ERROR;
    const std::unique_ptr<UBreakIterator, void (*)(UBreakIterator*)> breaks(
        ubrk_open(type, locale.c_str(), units.data(), static_cast<int>(units.size()), &status), ubrk_close);
    std::vector<bool> allowed(text.size() + 1, breaks == nullptr);
    if (breaks == nullptr) return allowed;
    for (int at = ubrk_next(breaks.get()); at != UBRK_DONE; at = ubrk_next(breaks.get()))
        allowed[codePointAt[at]] = true;
    return allowed;
}

struct Wrapper {
    const std::u32string& text;
    std::vector<double> edges;
    std::vector<bool> betweenWords;
    std::vector<bool> betweenLetters;

    /// Sets `splitWord` if it has to.
    std::vector<std::size_t> wrap(double width, bool& splitWord) const {
        std::vector<std::size_t> ends;
        for (std::size_t start = 0; start < text.size(); start = ends.back()) {
            std::size_t word = 0;
            std::size_t letter = 0;
            for (std::size_t end = start + 1; end <= text.size(); ++end) {
                const char32_t last = text[end - 1];
                const bool hangs = last == U' ' || last == U'\n';
                if (!hangs && letter != 0 && edges[end] - edges[start] > width) break;
                if (betweenLetters[end]) letter = end;
                if (betweenWords[end]) word = end;
                if (last == U'\n') break;
            }
            splitWord = splitWord || word == 0;
            ends.push_back(word != 0 ? word : letter);
        }
        return ends;
    }
};

} // namespace

std::vector<std::size_t> lineEnds(const std::u32string& text, std::span<const double> advances, double width,
                                  bool balanced, const std::string& locale) {
    std::vector<double> edges(text.size() + 1);
    std::partial_sum(advances.begin(), advances.end(), edges.begin() + 1);
    if (width <= 0) width = edges.back() + 1;
    if (edges.back() <= width && text.find(U'\n') == std::u32string::npos) return {text.size()};

    const Wrapper wrapper{text, std::move(edges), breaksIn(text, UBRK_LINE, locale),
                          breaksIn(text, UBRK_CHARACTER, locale)};
    bool splitWord = false;
    std::vector<std::size_t> best = wrapper.wrap(width, splitWord);
    double tooNarrow = width / 2;
    for (int round = 0; round < 6 && balanced && !splitWord; ++round) {
        const double trial = (tooNarrow + width) / 2;
        bool splits = false;
        std::vector<std::size_t> ends = wrapper.wrap(trial, splits);
        if (splits || ends.size() > best.size()) {
            tooNarrow = trial;
        } else {
            width = trial;
            best = std::move(ends);
        }
    }
    return best;
}

bool startsRightToLeft(const std::u32string& text) {
    for (const char32_t c : text) {
        const UCharDirection direction = u_charDirection(static_cast<UChar32>(c));
        if (direction == U_LEFT_TO_RIGHT) return false;
        if (direction == U_RIGHT_TO_LEFT || direction == U_RIGHT_TO_LEFT_ARABIC) return true;
    }
    return false;
}

bool followsItsLetter(char32_t c) {
    return (U_GET_GC_MASK(static_cast<UChar32>(c)) & (U_GC_M_MASK | U_GC_CF_MASK | U_GC_ZS_MASK)) != 0;
}

} // namespace troupe::present
