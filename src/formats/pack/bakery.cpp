#include "formats/pack/bakery.hpp"

#include "formats/files.hpp"

namespace troupe::formats {

/// The size keeps apart the entries of stories that use the same names. Their contents decide whether one is used.
std::string Bakery::keyFor(std::string_view recipe, std::string_view file) const {
    if (!cache_.enabled()) return "";
    Result<std::filesystem::path> path = findInside(folder_, file);
    if (!path) path = findInside(folder_, file.substr(0, file.rfind('#')));
    std::error_code ignored;
    return cat(recipe, '\n', file, '\n', path ? file_size(*path, ignored) : 0);
}

void Bakery::noteFiles(const std::vector<FileQuestion>& questions) {
    for (const FileQuestion& question : questions) {
        const bool isName = question.kind == FileQuestion::Kind::Find;
        const std::filesystem::path name = replaceAll(isName ? question.detail : "", "\\", "/");
        // A name that was found is also among what was read or listed.
        if (isName && question.answer != 0) continue;
        const std::filesystem::path path = folder_ / question.path;
        named_.push_back((isName ? path / name.relative_path() : path).lexically_normal());
    }
}

} // namespace troupe::formats
