#include "world/save_file.hpp"

#include "base/crc.hpp"
#include "base/text.hpp"

namespace troupe::world {

namespace {

constexpr std::string_view saveMagic = "TROUPESV";
constexpr int versionBytes = 4, lengthBytes = 8, checksumBytes = 4;

} // namespace

bool looksLikeSave(std::string_view bytes) {
    return bytes.starts_with(saveMagic);
}

std::string sealSave(const Data& tree) {
    const std::string body = encode(tree);
    ByteWriter out{std::string(saveMagic)};
    out.fixed(saveFormatVersion, versionBytes);
    out.fixed(body.size(), lengthBytes);
    out.bytes += body;
    out.fixed(crc32Of(out.bytes), checksumBytes);
    return std::move(out.bytes);
}

Result<Data> openSave(std::string_view bytes, const std::string& file) {
    if (bytes.size() > largestSave)
        return failure(file, cat("this is larger than a save can be (", largestSave >> 20, " MiB)"));
    if (bytes.empty()) return failure(file, "this save is empty");
    if (!saveMagic.starts_with(bytes.substr(0, saveMagic.size()))) return failure(file, "this is not a Troupe save");
    ByteReader in(bytes);
    in.take(saveMagic.size());
    const std::uint64_t version = in.fixed(versionBytes);
    if (version > saveFormatVersion)
        return failure(file,
                       cat("this save is of format ", version, ", which is newer than this release reads (",
                           saveFormatVersion, ")"),
                       "load it with a newer release");
    const std::string_view body = in.take(in.fixed(lengthBytes));
    const std::uint64_t checksum = in.fixed(checksumBytes);
    if (in.failed()) return failure(file, "this save is cut short");
    if (in.remaining() > 0) return failure(file, "this save is damaged: something follows its end");
    if (checksum != crc32Of(bytes.substr(0, bytes.size() - checksumBytes)))
        return failure(file, "this save is damaged: its checksum is wrong");
    std::optional<Data> tree = version == 0 ? std::nullopt : decode(body);
    if (!tree || !tree->isRecord()) return failure(file, "this save is damaged: its contents cannot be read");
    return std::move(*tree);
}

} // namespace troupe::world
