#include "formats/sound/sound_length.hpp"

#include "base/bytes.hpp"
#include "formats/files.hpp"

#include <array>
#include <fstream>

namespace troupe::formats {
namespace {

struct OggPage {
    std::int64_t granule = 0;
    std::uint64_t stream = 0;
    std::string_view body;
    std::size_t bytesAfter = 0;
};

std::optional<OggPage> readOggPage(std::string_view bytes) {
    ByteReader in(bytes);
    if (in.take(4) != "OggS" || in.fixed(1) != 0) return std::nullopt;
    OggPage page;
    in.take(1);
    page.granule = static_cast<std::int64_t>(in.fixed(8));
    page.stream = in.fixed(4);
    in.take(8);
    std::size_t size = 0;
    for (const char segment : in.take(in.fixed(1))) size += static_cast<unsigned char>(segment);
    page.body = in.take(size);
    page.bytesAfter = in.remaining();
    return in.failed() ? std::nullopt : std::optional(page);
}

std::string bytesAt(std::ifstream& file, std::streamoff from, std::streamoff count) {
    std::string bytes(count, '\0');
    file.clear();
    file.seekg(from).read(bytes.data(), count);
    bytes.resize(file.gcount());
    return bytes;
}

struct Mp3Packet {
    std::streamoff size = 0;
    int frames = 0;
};

/// Reads the four bytes that head a packet of MPEG layer III.
std::optional<Mp3Packet> readMp3Packet(std::string_view bytes) {
    constexpr std::array<int, 16> mpeg1Kilobits{0, 32, 40, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320};
    constexpr std::array<int, 16> mpeg2Kilobits{0, 8, 16, 24, 32, 40, 48, 56, 64, 80, 96, 112, 128, 144, 160};
    constexpr std::array<int, 4> mpeg1Rates{44100, 48000, 32000};
    ByteReader in(bytes);
    const std::uint64_t sync = in.fixed(1);
    const std::uint64_t kind = in.fixed(1);
    const std::uint64_t rates = in.fixed(1);
    const bool mpeg1 = (kind & 0x18) == 0x18;
    const int kilobits = (mpeg1 ? mpeg1Kilobits : mpeg2Kilobits)[rates >> 4];
    const int rate = mpeg1Rates[rates >> 2 & 3] / (mpeg1 ? 1 : (kind & 0x10) != 0 ? 2 : 4);
    if (sync != 0xFF || (kind & 0xE6) != 0xE2 || kilobits == 0 || rate == 0) return std::nullopt;
    const int frames = mpeg1 ? 1152 : 576;
    return Mp3Packet{frames * 125 * kilobits / rate + static_cast<int>(rates >> 1 & 1), frames};
}

} // namespace

std::optional<std::int64_t> countMp3Frames(const std::filesystem::path& path) {
    std::ifstream file(path, std::ios::binary);
    std::streamoff at = 0;
    if (const std::string tag = bytesAt(file, 0, 10); tag.size() == 10 && tag.starts_with("ID3")) {
        for (const char sevenBits : tag.substr(6)) at = at << 7 | (sevenBits & 0x7F);
        at += 10;
    }
    const std::string first = bytesAt(file, at, 48);
    if (first.find("Xing") != std::string::npos || first.find("Info") != std::string::npos) return std::nullopt;
    std::int64_t frames = 0;
    while (const std::optional<Mp3Packet> packet = readMp3Packet(bytesAt(file, at, 4))) {
        frames += packet->frames;
        at += packet->size;
    }
    // Tags may follow the sound. Anything else means that the count lost its way.
    const std::string after = bytesAt(file, at, 3);
    const bool whole = after.empty() || after == "TAG" || after == "APE" || after == "LYR";
    return whole && frames > 0 ? std::optional(frames) : std::nullopt;
}

std::optional<screenplay::SoundFormat> formatFromHeaders(const std::filesystem::path& path) {
    constexpr std::streamoff firstPageSize = 58;
    constexpr std::streamoff usualLastPage = 16384;
    std::error_code unreadable;
    if (!hasExtension(path, ".ogg")) return std::nullopt;
    const auto size = static_cast<std::streamoff>(std::filesystem::file_size(path, unreadable));
    if (unreadable) return std::nullopt;

    std::ifstream file(path, std::ios::binary);
    const std::string head = bytesAt(file, 0, firstPageSize);
    const std::optional<OggPage> first = readOggPage(head);
    if (!first || !first->body.starts_with("\x01vorbis")) return std::nullopt;
    ByteReader identity(first->body);
    identity.take(11);
    screenplay::SoundFormat format;
    format.channels = static_cast<int>(identity.fixed(1));
    format.rate = static_cast<int>(identity.fixed(4));

    const std::streamoff tailSize = std::min(size, usualLastPage);
    const std::string tail = bytesAt(file, size - tailSize, tailSize);
    const std::size_t at = tail.rfind("OggS");
    const auto last = at == std::string::npos ? std::nullopt : readOggPage(std::string_view(tail).substr(at));
    if (!last || last->bytesAfter != 0 || last->stream != first->stream) return std::nullopt;
    format.frames = last->granule;

    // A piece cut from a longer stream counts its frames from that stream's start. Even silence takes about a byte
    // for each block of 2,048 frames or fewer, so a count far beyond the file's size gives such a piece away.
    if (format.frames / 64 > size) return std::nullopt;
    return format;
}

} // namespace troupe::formats
