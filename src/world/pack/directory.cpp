// Opening a pack, and finding things in it.
#include "base/crc.hpp"
#include "base/text.hpp"
#include "base/unicode.hpp"
#include "base/utf8.hpp"
#include "world/pack/inflate.hpp"
#include "world/pack/reader.hpp"

namespace troupe::world {
namespace {

using SectionKey = std::pair<std::string_view, std::string_view>;

SectionKey keyOf(const PackSection& section) {
    return {section.kind, section.name};
}

/// Each section's bytes follow the last one's, so none can overlap another or lie outside the pack.
Result<PackSection> readEntry(ByteReader& directory, ByteReader& body, const std::string& file) {
    PackSection section;
    section.kind = directory.text();
    section.name = directory.text();
    const std::uint64_t flags = directory.varint();
    section.required = (flags & pack::requiredFlag) != 0;
    section.compressed = (flags & pack::deflatedFlag) != 0;
    const std::uint64_t stored = directory.varint();
    section.size = section.compressed ? directory.varint() : stored;
    section.checksum = static_cast<std::uint32_t>(directory.fixed(4));
    section.stored = body.take(stored);
    if (directory.failed() || flags > (pack::requiredFlag | pack::deflatedFlag) ||
        findBadUtf8(cat(section.kind, ' ', section.name)) != std::string_view::npos ||
        (section.compressed && (section.kind == pack::soundKind || section.size > pack::largestPack)))
        return pack::damaged(file, "its directory makes no sense");
    if (body.failed()) return pack::damaged(file, "it is cut short");
    if (crc32Of(section.stored) != section.checksum)
        return pack::damaged(file, cat("the checksum of ", pack::titleOf(section.kind, section.name), " is wrong"));
    if (section.required && !pack::isKnownKind(section.kind))
        return failure(file, cat("this pack needs '", section.kind, "' sections, which this release cannot read"),
                       "use a newer release of Troupe");
    return section;
}

/// With forward slashes, and without "." and "..".
std::string plainPath(std::string_view name) {
    const std::string slashed = replaceAll(name, "\\", "/");
    std::string path;
    for (const std::string_view part : split(slashed, '/')) {
        if (part == ".." && path.empty()) return "";
        if (part == "..")
            path.resize(path.rfind('/'));
        else if (!part.empty() && part != ".")
            path += cat('/', part);
    }
    return path.empty() || slashed.starts_with('/') ? "" : path.substr(1);
}

} // namespace

bool looksLikePack(std::string_view bytes) {
    return bytes.starts_with(pack::signature);
}

Result<Pack> Pack::open(std::string_view bytes, std::string file) {
    if (!looksLikePack(bytes)) {
        if (bytes.empty()) return pack::damaged(file, "it is empty");
        if (bytes.substr(0, 2 * pack::signature.size()).find("TRPK") != std::string_view::npos)
            return pack::damaged(file, "it has been cut short, or copied as text");
        return failure(file, "this is not a pack", "make one with 'troupe build'");
    }
    if (bytes.size() > pack::largestPack)
        return failure(file, cat("this pack is over the limit of ", pack::largestPack >> 20, " MiB"));
    ByteReader body(bytes.substr(pack::signature.size()));
    Pack opened;
    opened.format_ = static_cast<std::uint32_t>(body.fixed(4));
    if (opened.format_ > packFormat)
        return failure(file,
                       cat("this pack is of format ", opened.format_, ", and this release reads up to ", packFormat),
                       "use a newer release of Troupe");
    const std::uint64_t size = body.fixed(4);
    const std::uint64_t checksum = body.fixed(4);
    const std::string_view listed = body.take(size);
    if (body.failed()) return pack::damaged(file, "it is cut short");
    if (crc32Of(listed) != checksum) return pack::damaged(file, "the checksum of its directory is wrong");
    if (opened.format_ == 0) return pack::damaged(file, "there is no format 0");

    std::vector<PackSection>& sections = opened.sections_;
    for (ByteReader directory(listed); directory.remaining() > 0;) {
        if (sections.size() == pack::mostSections)
            return failure(file, cat("this pack has more than ", pack::mostSections, " sections"));
        const Result<PackSection> section = readEntry(directory, body, file);
        if (!section) return section.error();
        if (!sections.empty() && keyOf(*section) <= keyOf(sections.back()))
            return pack::damaged(file, "its directory is out of order");
        sections.push_back(*section);
    }
    if (body.remaining() > 0) return pack::damaged(file, "there are bytes after its end");
    opened.file_ = std::move(file);
    return opened;
}

std::span<const PackSection> Pack::sectionsOf(std::string_view kind) const {
    const auto first =
        std::partition_point(sections_.begin(), sections_.end(), [&](auto& one) { return one.kind < kind; });
    const auto end = std::partition_point(first, sections_.end(), [&](auto& one) { return one.kind == kind; });
    return std::span(sections_).subspan(first - sections_.begin(), end - first);
}

const PackSection* Pack::find(std::string_view kind, std::string_view name) const {
    const SectionKey key{kind, name};
    const auto found =
        std::partition_point(sections_.begin(), sections_.end(), [&](auto& one) { return keyOf(one) < key; });
    return found != sections_.end() && keyOf(*found) == key ? &*found : nullptr;
}

const PackSection* Pack::findFile(std::string_view kind, std::string_view name) const {
    const std::string path = plainPath(name);
    if (const PackSection* exact = find(kind, path)) return exact;
    const std::string lower = toLower(path);
    for (const PackSection& section : sectionsOf(kind))
        if (toLower(section.name) == lower) return &section;
    return nullptr;
}

Result<std::string> Pack::contents(const PackSection& section) const {
    if (!section.compressed) return std::string(section.stored);
    if (auto expanded = pack::inflate(section.stored, static_cast<std::size_t>(section.size)))
        return std::move(*expanded);
    return pack::damaged(file_, pack::titleOf(section.kind, section.name) + " cannot be expanded");
}

std::string_view Pack::sound(std::string_view name) const {
    const PackSection* section = findFile(pack::soundKind, name);
    return section != nullptr ? section->stored : std::string_view();
}

std::optional<PackedLips> Pack::lips(std::string_view name) const {
    const PackSection* section = findFile(pack::soundKind, name);
    if (section == nullptr) return std::nullopt;
    // Hours of speech take less.
    constexpr std::uint64_t mostForLips = std::uint64_t{64} << 20;
    Result<PackedLips> read = pack::Reader(*this, mostForLips).read<PackedLips>(pack::lipsKind, section->name);
    return read ? std::optional(std::move(*read)) : std::nullopt;
}

Result<SoundFormats> Pack::soundFormats() const {
    return pack::Reader(*this).readIfThere<SoundFormats>(pack::soundsKind);
}

Result<PackHeading> Pack::heading() const {
    return pack::Reader(*this).read<PackHeading>(pack::storyKind);
}

} // namespace troupe::world
