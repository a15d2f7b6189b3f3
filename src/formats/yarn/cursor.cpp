#include "formats/yarn/cursor.hpp"

#include "base/text.hpp"
#include "base/utf8.hpp"

namespace troupe::formats::yarn {
namespace {

// Yarn takes nearly everything past ASCII into a name, emoji included, but not blanks and quotation marks.
bool belongsInYarnName(char32_t c) {
    if (c < 0x80) return c == '_' || (c >= '0' && c <= '9') || ((c | 0x20U) >= 'a' && (c | 0x20U) <= 'z');
    if (c >= 0x2000 && c <= 0x2029) return c >= 0x200B && c <= 0x200D;
    return c >= 0xA8 && c != replacementCharacter && (c < 0x3000 || c > 0x3003);
}

} // namespace

std::size_t lengthOfName(std::string_view text) {
    std::size_t length = 0;
    for (std::size_t at = 0; at < text.size() && belongsInYarnName(nextCodePoint(text, at));) length = at;
    return length;
}

Spot Cursor::spot() const {
    return {start_.file, start_.line, start_.offset + static_cast<std::uint32_t>(at_)};
}

std::string_view Cursor::take(std::size_t count) {
    const std::string_view taken = line_.substr(at_, count);
    at_ += taken.size();
    return taken;
}

bool Cursor::accept(std::string_view text) {
    if (!sees(text)) return false;
    at_ += text.size();
    return true;
}

void Cursor::skipBlanks() {
    while (accept(" ") || accept("\t") || accept("\u00A0")) {
    }
}

std::string_view Cursor::peekName() const {
    if (done() || isDigit(line_[at_])) return {};
    return rest().substr(0, lengthOfName(rest()));
}

std::string_view Cursor::takeName() {
    // Messages and the output repeat a name at every use.
    constexpr std::size_t longestYarnName = 1000;
    if (peekName().size() > longestYarnName) fail("a name can be at most 1,000 bytes long");
    return take(peekName().size());
}

std::string Cursor::takeVariableName() {
    std::string name(takeName());
    while (!name.empty() && sees(".")) name += take(1 + lengthOfName(rest().substr(1)));
    return name;
}

bool Cursor::acceptWord(std::string_view word) {
    return sees(word) && peekName() == word && accept(word);
}

void Cursor::countPart() {
    if (report_.admitPart(spot())) return;
    failed_ = true;
    take();
}

void Cursor::failAt(Spot spot, std::string message, std::string hint) {
    if (!failed_) report_.error(spot, std::move(message), std::move(hint));
    failed_ = true;
    take();
}

} // namespace troupe::formats::yarn
