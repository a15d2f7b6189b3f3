#include "base/crc.hpp"

#include <array>

namespace troupe {

namespace {

#ifdef __EMSCRIPTEN__
/// Each table is a kibibyte more to download.
constexpr std::size_t crcStride = 4;
#else
constexpr std::size_t crcStride = 8;
#endif

/// Table k gives the effect of a byte that has k more after it, so that several are taken at once.
constexpr auto crcTables = [] {
    constexpr std::uint32_t polynomial = 0xEDB88320;
    std::array<std::array<std::uint32_t, 256>, crcStride> tables{};
    for (std::uint32_t byte = 0; byte < 256; ++byte) {
        std::uint32_t crc = byte;
        for (auto& table : tables) {
            for (int bit = 0; bit < 8; ++bit) crc = crc >> 1 ^ (crc % 2 == 1 ? polynomial : 0);
            table[byte] = crc;
        }
    }
    return tables;
}();

} // namespace

std::uint32_t crc32Of(std::string_view bytes) {
    std::uint32_t crc = ~0U;
    for (; bytes.size() >= crcStride; bytes.remove_prefix(crcStride)) {
        std::uint64_t carried = crc;
        crc = 0;
#pragma GCC unroll 8
        for (std::size_t i = 0; i < crcStride; ++i)
            crc ^= crcTables[crcStride - 1 - i][static_cast<std::uint8_t>(bytes[i] ^ carried >> 8 * i)];
    }
    for (const char byte : bytes) crc = crc >> 8 ^ crcTables[0][static_cast<std::uint8_t>(byte ^ crc)];
    return ~crc;
}

} // namespace troupe
