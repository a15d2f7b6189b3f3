#include "formats/pack/pack_file.hpp"

#include "formats/files.hpp"
#include "world/pack/layout.hpp"

#include <fstream>

namespace troupe::formats {

bool isPack(const std::filesystem::path& path) {
    std::error_code ignored;
    // A look at a pipe would use up its first bytes.
    if (!is_regular_file(path, ignored)) return hasExtension(path, ".troupack") && !is_directory(path, ignored);
    std::string start(world::pack::signature.size(), '\0');
    std::ifstream(path, std::ios::binary).read(start.data(), std::ssize(start));
    return world::looksLikePack(start) || hasExtension(path, ".troupack");
}

Result<std::shared_ptr<const PackFile>> readPack(const std::filesystem::path& path) {
    Result<std::string> bytes = readFile(path, world::pack::largestPack);
    if (!bytes) return bytes.error();
    const auto file = std::make_shared<PackFile>(PackFile{std::move(*bytes)});
    Result<world::Pack> opened = world::Pack::open(file->bytes, path.string());
    if (!opened) return opened.error();
    file->pack = std::move(*opened);
    return std::shared_ptr<const PackFile>(file);
}

} // namespace troupe::formats
