#include "formats/strings/inline_ids.hpp"

#include "base/text.hpp"
#include "base/utf8.hpp"
#include "formats/files.hpp"

#include <map>

namespace troupe::formats {

namespace {

/// ASCII text in the encoding of the file `raw`.
std::string encodedLike(std::string_view raw, std::string_view ascii) {
    const bool little = raw.starts_with("\xFF\xFE") || (raw.size() > 1 && raw[1] == '\0');
    const bool big = raw.starts_with("\xFE\xFF") || raw.starts_with('\0');
    std::string out;
    for (const char c : ascii) out += little ? std::string{c, '\0'} : big ? std::string{'\0', c} : std::string{c};
    return out;
}

/// `insertions` are at offsets into `text`, which is `raw` decoded. The two are walked side by side.
std::string withInsertions(std::string_view raw, std::string_view text,
                           const std::map<std::size_t, std::string>& insertions) {
    const std::string crLf = encodedLike(raw, "\r\n");
    const bool wide = crLf.size() > 2;
    std::size_t rawAt = raw.starts_with("\xEF\xBB\xBF")                              ? 3
                        : raw.starts_with("\xFF\xFE") || raw.starts_with("\xFE\xFF") ? 2
                                                                                     : 0;
    std::string out;
    std::size_t copied = 0;
    std::size_t at = 0;
    for (const auto& [offset, inserted] : insertions) {
        while (at < offset) {
            const std::size_t from = at;
            const char32_t c = nextCodePoint(text, at);
            rawAt += raw.substr(rawAt).starts_with(crLf) ? crLf.size() : !wide ? at - from : c > 0xFFFF ? 4 : 2;
        }
        out += cat(raw.substr(copied, rawAt - copied), encodedLike(raw, inserted));
        copied = rawAt;
    }
    return cat(out, raw.substr(copied));
}

} // namespace

Result<std::size_t> writeIdsInline(const script::Program& program) {
    std::size_t count = 0;
    for (const script::Sources::Entry& entry : program.sources.entries()) {
        const script::SourceFile& file = entry.file;
        std::map<std::size_t, std::string> insertions;
        for (const script::Text& text : program.texts) {
            if (text.tagged || text.computed || !text.end || &program.sources.entryAt(text.position) != &entry)
                continue;
            const std::size_t offset = text.end.index - entry.first.index;
            const bool ends = offset == file.text.size() ||
                              std::string_view(" \t\n;}").find(file.text[offset]) != std::string_view::npos;
            insertions[offset] = cat(" #line:", text.id, ends ? "" : " ");
        }
        if (insertions.empty()) continue;
        const Result<std::string> raw = readFile(file.name, 2 * program.limits.scriptBytes);
        const Result<std::string> decoded = raw ? decodeText(*raw, file.name) : raw.error();
        if (!decoded || *decoded != file.text)
            return failure(file.name, "ids can be written only into a .troupe file", "make one with 'troupe import'");
        if (const Status written = writeFile(file.name, withInsertions(*raw, file.text, insertions)); !written)
            return written.error();
        count += insertions.size();
    }
    return count;
}

} // namespace troupe::formats
