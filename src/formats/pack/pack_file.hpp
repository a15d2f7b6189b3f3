#pragma once

#include "world/pack.hpp"

#include <filesystem>

namespace troupe::formats {

/// The memory that the command lets a pack expand to.
constexpr std::uint64_t mostForAPack = std::uint64_t{8} << 30;

/// A pack with the bytes that it is a view of.
struct PackFile {
    std::string bytes;
    world::Pack pack;
};

/// By its extension, or else by its first bytes.
[[nodiscard]] bool isPack(const std::filesystem::path& path);

[[nodiscard]] Result<std::shared_ptr<const PackFile>> readPack(const std::filesystem::path& path);

} // namespace troupe::formats
