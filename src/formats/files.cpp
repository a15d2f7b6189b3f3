#include "formats/files.hpp"

#include "base/text.hpp"
#include "base/unicode.hpp"
#include "base/utf8.hpp"
#include "formats/file_log.hpp"

#include <algorithm>
#include <cerrno>
#include <cstring>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

namespace troupe::formats {
namespace fs = std::filesystem;
namespace {

class Descriptor {
public:
    explicit Descriptor(int number) : number_(number) {}
    Descriptor(const Descriptor&) = delete;
    ~Descriptor() {
        if (number_ >= 0) close(number_);
    }
    operator int() const { return number_; }

private:
    int number_;
};

Diagnostic systemFailure(const fs::path& path, std::string_view action) {
    return failure(path.string(), cat("cannot ", action, " this file: ", std::strerror(errno)));
}

bool writeAll(int file, std::string_view bytes) {
    while (!bytes.empty()) {
        const ssize_t written = write(file, bytes.data(), bytes.size());
        if (written < 0 && errno != EINTR) return false;
        if (written > 0) bytes.remove_prefix(written);
    }
    return true;
}

fs::path childInAnyCase(const fs::path& folder, const fs::path& name) {
    std::error_code error;
    if (fs::exists(folder / name, error)) return folder / name;
    const std::string wanted = toLower(name.string());
    fs::path found;
    for (const auto& entry : fs::directory_iterator(folder.empty() ? "." : folder, error)) {
        const fs::path candidate = entry.path().filename();
        if (toLower(candidate.string()) == wanted && (found.empty() || candidate < found)) found = candidate;
    }
    return folder / (found.empty() ? name : found);
}

Result<std::string> readWhole(const fs::path& path, std::size_t limit) {
    const Descriptor file(open(path.c_str(), O_RDONLY | O_CLOEXEC));
    struct stat status {};
    if (file < 0 || fstat(file, &status) != 0) return systemFailure(path, "read");
    const auto tooLarge = [&] {
        return failure(path.string(), cat("this file is over the limit of ", limit / mebibyte, " MiB"));
    };
    if (static_cast<std::size_t>(status.st_size) > limit) return tooLarge();
    std::string bytes;
    bytes.reserve(status.st_size);
    char block[1 << 16];
    while (const ssize_t count = read(file, block, sizeof block)) {
        if (count < 0 && errno != EINTR) return systemFailure(path, "read");
        if (count > 0) bytes.append(block, count);
        if (bytes.size() > limit) return tooLarge();
    }
    return bytes;
}

Result<fs::path> locateInside(const fs::path& folder, std::string_view name) {
    const auto outside = [&] { return failure("", cat("'", name, "' is outside the story's folder")); };
    const fs::path relative = fs::path(replaceAll(name, "\\", "/")).lexically_normal();
    if (relative.is_absolute() || (!relative.empty() && *relative.begin() == "..")) return outside();
    fs::path found = folder;
    for (const fs::path& part : relative)
        if (!part.empty()) found = childInAnyCase(found, part);
    std::error_code error;
    const fs::path real = fs::canonical(found, error);
    if (error) return failure("", cat("there is no file '", name, "' in the story's folder"));
    const fs::path within = real.lexically_relative(fs::canonical(folder.empty() ? "." : folder, error));
    if (within.empty() || *within.begin() == "..") return outside();
    return found;
}

} // namespace

Result<std::string> readFile(const fs::path& path, std::size_t limit) {
    Result<std::string> bytes = readWhole(path, limit);
    if (bytes)
        FileLog::noteContents(path, *bytes);
    else
        FileLog::noteUnseenReads();
    return bytes;
}

Result<std::string> readText(const fs::path& path, std::size_t limit) {
    const auto bytes = readFile(path, limit);
    return bytes ? decodeText(*bytes, path.string()) : bytes;
}

Status writeFile(const fs::path& path, std::string_view bytes, Flush flush) {
    struct stat old {};
    const bool exists = stat(path.c_str(), &old) == 0;
    if (exists && !S_ISREG(old.st_mode)) {
        // A device or a pipe must be written to, and never replaced.
        const Descriptor stream(open(path.c_str(), O_WRONLY | O_CLOEXEC));
        if (stream < 0 || !writeAll(stream, bytes)) return systemFailure(path, "write");
        return Done{};
    }
    std::error_code error;
    const fs::path target = exists ? fs::canonical(path, error) : path;
    const fs::path temporary = target.parent_path() / cat(".", target.filename().string(), ".", getpid(), ".tmp");
    const Descriptor file(open(temporary.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC | O_NOFOLLOW, 0666));
    if (file < 0 || (exists && fchmod(file, old.st_mode & 0777) != 0) || !writeAll(file, bytes) ||
        (flush == Flush::Yes && fsync(file) != 0) || rename(temporary.c_str(), target.c_str()) != 0) {
        const Diagnostic failed = systemFailure(path, "write");
        unlink(temporary.c_str());
        return failed;
    }
    const Descriptor folder(open(target.has_parent_path() ? target.parent_path().c_str() : ".", O_RDONLY | O_CLOEXEC));
    if (folder >= 0 && flush == Flush::Yes) fsync(folder);
    return Done{};
}

Result<fs::path> findInside(const fs::path& folder, std::string_view name) {
    Result<fs::path> found = locateInside(folder, name);
    FileLog::notePaths(FileQuestion::Kind::Find, folder, name, found ? std::vector{*found} : std::vector<fs::path>{});
    return found;
}

bool hasExtension(const fs::path& path, std::string_view extension) {
    return toLower(path.filename().string()).ends_with(extension);
}

std::vector<fs::path> filesUnder(const fs::path& folder, std::string_view extension) {
    std::vector<fs::path> files;
    std::error_code error, ignored;
    fs::recursive_directory_iterator entry(folder, fs::directory_options::skip_permission_denied, error);
    for (; !error && entry != fs::recursive_directory_iterator(); entry.increment(error)) {
        if (entry->path().filename().string().starts_with('.'))
            entry.disable_recursion_pending();
        else if (hasExtension(entry->path(), extension) && entry->is_regular_file(ignored))
            files.push_back(*entry);
    }
    std::sort(files.begin(), files.end());
    FileLog::notePaths(FileQuestion::Kind::List, folder, extension, files);
    return files;
}

} // namespace troupe::formats
