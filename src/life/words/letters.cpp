#include "life/words/letters.hpp"

#include "base/unicode.hpp"
#include "base/utf8.hpp"

#include <algorithm>

namespace troupe::life::words {
namespace {

/// The plain letter under each accented one, from U+00C0 and from U+1E00. A dot leaves it as it is.
constexpr std::string_view plainLatin =
    "aaaaaa.ceeeeiiiidnooooo.ouuuuyt.aaaaaa.ceeeeiiiidnooooo.ouuuuytyaaaaaaccccccccddddeeeeeeeeeegggggggghhhhiiiiiiii"
    "ii..jjkk.llllll..llnnnnnn...oooooo..rrrrrrssssssssttttttuuuuuuuuuuuuwwyyyzzzzzz................................."
    "oo.............uu............................aaiioouuuuuuuuuu.aaaa....ggkkoooo..j...gg..nnaa....aaaaeeeeiiiioooo"
    "rrrruuuusstt..hh";
constexpr std::string_view plainLatinAdditional =
    "aabbbbbbccddddddddddeeeeeeeeeeffgghhhhhhhhhhiiiikkkkkkllllllllmmmmmmnnnnnnnnoooooooopppprrrrrrrrsssssssssstttttt"
    "ttuuuuuuuuuuvvvvwwwwwwwwwwxxxxyyzzzzzzhtwy......aaaaaaaaaaaaaaaaaaaaaaaaeeeeeeeeeeeeeeeeiiiioooooooooooooooooooo"
    "oooouuuuuuuuuuuuuuyyyyyyyy......";

bool isOneOf(char32_t c, std::u32string_view set) {
    return set.find(c) != std::u32string_view::npos;
}

/// Accents that are typed after their letter, vowel points, joiners and the selectors that follow emoji.
bool isIgnored(char32_t c) {
    return (c >= 0x300 && c <= 0x36F) || (c >= 0x5B0 && c <= 0x5BD) || (c >= 0x64B && c <= 0x652) ||
           (c >= 0x200C && c <= 0x200F) || (c >= 0xFE00 && c <= 0xFE0F) || (c >= 0x1F3FB && c <= 0x1F3FF) ||
           c == 0xAD || c == 0x640 || c == 0xFEFF;
}

/// Thai, Lao, Burmese, Khmer, and the wide scripts. Korean has spaces, but joins its particles to its words.
bool isUnspaced(char32_t c) {
    return (c >= 0xE00 && c <= 0xEFF) || (c >= 0x1000 && c <= 0x109F) || (c >= 0x1780 && c <= 0x17FF) ||
           displayWidth(c) == 2;
}

void appendFolded(std::string& out, char32_t c) {
    constexpr std::u32string_view marked = U"άέήίόύώϊϋΐΰςё", unmarked = U"αεηιουωιυιυσе";
    constexpr char32_t katakanaToHiragana = 0x60;
    if (c < 0x80) return out.push_back(static_cast<char>(c >= 'A' && c <= 'Z' ? c + ('a' - 'A') : c));
    const char plain = c - 0xC0 < plainLatin.size()               ? plainLatin[c - 0xC0]
                       : c - 0x1E00 < plainLatinAdditional.size() ? plainLatinAdditional[c - 0x1E00]
                                                                  : '.';
    if (plain != '.') return out.push_back(plain);
    std::string one;
    appendCodePoint(one, c);
    std::size_t at = 0;
    c = nextCodePoint(toLower(one), at);
    if (isOneOf(c, marked)) c = unmarked[marked.find(c)];
    if (c >= U'ァ' && c <= U'ヶ') c -= katakanaToHiragana;
    if (isOneOf(c, U"ßæœ"))
        out += c == U'ß' ? "ss" : c == U'æ' ? "ae" : "oe";
    else
        appendCodePoint(out, c);
}

Spelt::Gap gapOf(char32_t c) {
    if (isOneOf(c, U".!?;\n。…¿¡؟।")) return Spelt::Gap::Stop;
    return isOneOf(c, U",:()—–、،") ? Spelt::Gap::Comma : Spelt::Gap::None;
}

} // namespace

std::vector<Spelt> splitIntoWords(std::string_view text, bool elides) {
    constexpr char32_t fullWidthToAscii = 0xFEE0;
    std::vector<Spelt> words;
    Spelt::Gap gap = Spelt::Gap::None;
    bool inWord = false, afterApostrophe = false;
    for (std::size_t at = 0; at < text.size();) {
        const std::size_t from = at;
        char32_t c = nextCodePoint(text, at);
        if (c >= U'！' && c <= U'～') c -= fullWidthToAscii;
        if (isIgnored(c)) continue;
        if (isOneOf(c, U"'’‘`´ʼ")) {
            afterApostrophe = inWord = inWord && !elides;
            continue;
        }
        const bool isLetter = continuesName(c) && c != '_';
        const bool isSymbol = (c >= 0x2190 && c < 0x2C00) || (c >= 0x1F000 && c < 0x20000);
        if (!isLetter && !isSymbol && c != '&') {
            // A hyphen joins words, and a dash between spaces parts them.
            gap = std::max(gap, c == '-' && !inWord ? Spelt::Gap::Comma : gapOf(c));
            inWord = afterApostrophe = false;
            continue;
        }
        const auto sort = !isLetter ? Spelt::Sort::Symbol : isUnspaced(c) ? Spelt::Sort::Character : Spelt::Sort::Word;
        if (!inWord || sort != Spelt::Sort::Word)
            words.push_back({"", text.substr(from, 0), gap, sort});
        else if (afterApostrophe)
            words.back().folded += '\'';
        Spelt& word = words.back();
        appendFolded(word.folded, c);
        word.typed = {word.typed.data(), static_cast<std::size_t>(text.data() + at - word.typed.data())};
        inWord = sort == Spelt::Sort::Word;
        afterApostrophe = false;
        gap = Spelt::Gap::None;
    }
    return words;
}

} // namespace troupe::life::words
