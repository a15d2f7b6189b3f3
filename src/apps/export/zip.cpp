#include "apps/export/site.hpp"

#include "base/bytes.hpp"
#include "base/crc.hpp"
#include "base/text.hpp"

#include <zlib.h>

// PKWARE's APPNOTE, sections 4.3.7, 4.3.12 and 4.3.16, without the 64-bit extensions.
namespace troupe::apps {
namespace {

constexpr std::string_view zipComment = "troupe export ";
/// The length of the comment, and its checksum in ten digits.
constexpr std::size_t zipSealSize = 2 + zipComment.size() + 10;

std::string littleEndian(std::uint64_t number, int size) {
    ByteWriter writer;
    writer.fixed(number, size);
    return writer.bytes;
}

std::string zipSealOf(std::string_view body) {
    const std::string digits = cat(crc32Of(body));
    return cat(littleEndian(zipSealSize - 2, 2), zipComment, std::string(10 - digits.size(), '0'), digits);
}

} // namespace

std::string zlibStreamOf(std::string_view bytes) {
    uLongf size = compressBound(bytes.size());
    std::string out(size, 0);
    compress2(reinterpret_cast<Bytef*>(out.data()), &size, reinterpret_cast<const Bytef*>(bytes.data()), bytes.size(),
              Z_BEST_COMPRESSION);
    out.resize(size);
    return out;
}

Result<std::string> zipOf(const Site& site) {
    constexpr int versionNeeded = 20, firstOfJanuary1980 = 0x21, madeOnUnix = 0x300;
    constexpr std::uint64_t readableFile = std::uint64_t{0100644} << 16;
    std::string zip;
    std::string directory;
    for (const auto& [name, bytes] : site) {
        // A zip holds the stream without zlib's header and checksum.
        const std::string stream = zlibStreamOf(bytes);
        const std::string_view packed = std::string_view(stream).substr(2, stream.size() - 6);
        const std::string fields =
            cat(littleEndian(versionNeeded, 2), littleEndian(0, 2), littleEndian(Z_DEFLATED, 2), littleEndian(0, 2),
                littleEndian(firstOfJanuary1980, 2), littleEndian(crc32Of(bytes), 4), littleEndian(packed.size(), 4),
                littleEndian(bytes.size(), 4), littleEndian(name.size(), 2), littleEndian(0, 2));
        directory += cat("PK\1\2", littleEndian(madeOnUnix | versionNeeded, 2), fields, littleEndian(0, 6),
                         littleEndian(readableFile, 4), littleEndian(zip.size(), 4), name);
        zip += cat("PK\3\4", fields, name, packed);
        if (zip.size() >= 0xFFFFFFFF || bytes.size() >= 0xFFFFFFFF)
            return failure("", "a zip cannot hold more than 4 GiB", "export to a folder");
    }
    zip += cat(directory, "PK\5\6", littleEndian(0, 4), littleEndian(site.size(), 2), littleEndian(site.size(), 2),
               littleEndian(directory.size(), 4), littleEndian(zip.size(), 4));
    return zip + zipSealOf(zip);
}

bool isUntouchedZip(std::string_view bytes) {
    return bytes.size() > zipSealSize && bytes.ends_with(zipSealOf(bytes.substr(0, bytes.size() - zipSealSize)));
}

} // namespace troupe::apps
