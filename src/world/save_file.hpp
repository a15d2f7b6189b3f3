#pragma once

#include "base/data.hpp"
#include "base/result.hpp"

// The envelope of a save: magic number, format version, length, tree and checksum.
namespace troupe::world {

constexpr std::uint32_t saveFormatVersion = 1;
constexpr std::size_t largestSave = std::size_t{256} << 20;

[[nodiscard]] std::string sealSave(const Data& tree);
/// Says why a file that is foreign, newer, cut, oversized or damaged is refused.
[[nodiscard]] Result<Data> openSave(std::string_view bytes, const std::string& file);
[[nodiscard]] bool looksLikeSave(std::string_view bytes);

} // namespace troupe::world
