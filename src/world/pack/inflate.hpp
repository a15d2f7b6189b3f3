#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace troupe::world::pack {

/// Deflate cannot shrink anything by more than this factor.
constexpr std::uint64_t greatestDeflation = 1032;

/// Reads raw Deflate data (RFC 1951). Gives nothing when it is damaged or does not come to exactly `size` bytes.
/// The runtime has its own, as it may link no library.
[[nodiscard]] std::optional<std::string> inflate(std::string_view deflated, std::size_t size);

} // namespace troupe::world::pack
