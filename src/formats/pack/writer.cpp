#include "formats/pack/writer.hpp"

#include "base/bytes.hpp"
#include "base/crc.hpp"
#include "base/text.hpp"
#include "base/utf8.hpp"
#include "formats/art/packing.hpp"
#include "world/pack.hpp"
#include "world/pack/layout.hpp"

namespace troupe::formats {

bool PackWriter::has(std::string_view kind, std::string_view name) const {
    return sections_.contains({std::string(kind), mendUtf8(name)});
}

void PackWriter::add(std::string_view kind, std::string_view name, std::string contents, bool required) {
    Section section{required ? world::pack::requiredFlag : 0, contents.size(), std::move(contents)};
    // A sound is played from where it lies. Anything else is deflated when that saves enough to be worth undoing.
    if (kind != world::pack::soundKind) {
        if (auto smaller = deflated(section.stored); smaller && smaller->size() < section.size - section.size / 32) {
            section.stored = std::move(*smaller);
            section.flags |= world::pack::deflatedFlag;
        }
    }
    sections_[{std::string(kind), mendUtf8(name)}] = std::move(section);
}

Result<std::string> PackWriter::finish(const std::string& story) const {
    ByteWriter directory;
    std::size_t stored = 0;
    for (const auto& [key, section] : sections_) {
        directory.text(key.first);
        directory.text(key.second);
        directory.varint(section.flags);
        directory.varint(section.stored.size());
        if ((section.flags & world::pack::deflatedFlag) != 0) directory.varint(section.size);
        directory.fixed(crc32Of(section.stored), 4);
        stored += section.stored.size();
    }
    ByteWriter out{std::string(world::pack::signature)};
    out.fixed(world::packFormat, 4);
    out.fixed(directory.bytes.size(), 4);
    out.fixed(crc32Of(directory.bytes), 4);
    out.bytes += directory.bytes;
    if (out.bytes.size() + stored > world::pack::largestPack) return packTooLarge(story);
    out.bytes.reserve(out.bytes.size() + stored);
    for (const auto& [key, section] : sections_) out.bytes += section.stored;
    return std::move(out.bytes);
}

Diagnostic packTooLarge(const std::string& story) {
    return failure(story, cat("the pack would be over the limit of ", world::pack::largestPack >> 20, " MiB"),
                   "WAV files are about ten times the size of Ogg");
}

} // namespace troupe::formats
