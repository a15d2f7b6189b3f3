#pragma once

#include <cstdint>
#include <string_view>

namespace troupe {

/// The CRC-32 of zlib and PNG. The runtime has its own, as it may link no library.
[[nodiscard]] std::uint32_t crc32Of(std::string_view bytes);

} // namespace troupe
