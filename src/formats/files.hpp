#pragma once

#include "base/result.hpp"

#include <filesystem>

namespace troupe::formats {

constexpr std::size_t mebibyte = std::size_t{1} << 20;

/// Refuses a file of more than `limit` bytes without reading it all.
[[nodiscard]] Result<std::string> readFile(const std::filesystem::path& path, std::size_t limit);

/// `readFile`, then `decodeText`.
[[nodiscard]] Result<std::string> readText(const std::filesystem::path& path, std::size_t limit);

/// What can be made again need not wait for the disk.
enum class Flush : bool { No, Yes };

/// Writes a temporary file, flushes it and renames it, so a crash or a full disk leaves the old file whole.
[[nodiscard]] Status writeFile(const std::filesystem::path& path, std::string_view bytes, Flush flush = Flush::Yes);

/// Finds `name` under `folder` in any letter case and with either slash. A name that leads outside the folder, by
/// dots or through a link, is refused.
[[nodiscard]] Result<std::filesystem::path> findInside(const std::filesystem::path& folder, std::string_view name);

/// Whether the name ends in `extension`, such as ".yarn", in any letter case.
[[nodiscard]] bool hasExtension(const std::filesystem::path& path, std::string_view extension);

/// Every file under `folder` with that extension, sorted. Hidden files and folders are passed over.
[[nodiscard]] std::vector<std::filesystem::path> filesUnder(const std::filesystem::path& folder,
                                                            std::string_view extension);

} // namespace troupe::formats
