#include "formats/art/png.hpp"

#include <algorithm>
#include <zlib.h>

// stb's writer is not used because it cannot be given zlib's stronger compression.
namespace troupe::formats {
namespace {

std::string bigEndianWord(std::size_t word) {
    return {static_cast<char>(word >> 24), static_cast<char>(word >> 16), static_cast<char>(word >> 8),
            static_cast<char>(word)};
}

std::string pngChunk(std::string_view type, std::string_view data) {
    const std::string body = std::string(type).append(data);
    return bigEndianWord(data.size()) + body +
           bigEndianWord(crc32_z(0, reinterpret_cast<const Bytef*>(body.data()), body.size()));
}

} // namespace

std::string encodePng(const stage::Image& image) {
    const bool opaque =
        std::all_of(image.pixels.begin(), image.pixels.end(), [](stage::Colour c) { return c.a == 255; });
    constexpr Bytef differenceFromLeft = 1;
    std::vector<Bytef> rows;
    rows.reserve(image.pixels.size() * 4 + image.height);
    for (int y = 0; y < image.height; ++y) {
        rows.push_back(differenceFromLeft);
        stage::Colour left;
        for (int x = 0; x < image.width; ++x) {
            const stage::Colour pixel = image.at(x, y);
            rows.push_back(pixel.r - left.r);
            rows.push_back(pixel.g - left.g);
            rows.push_back(pixel.b - left.b);
            if (!opaque) rows.push_back(pixel.a - left.a);
            left = pixel;
        }
    }
    uLongf size = compressBound(rows.size());
    std::string packed(size, '\0');
    compress(reinterpret_cast<Bytef*>(packed.data()), &size, rows.data(), rows.size());
    packed.resize(size);
    const std::string depthAndKind{8, opaque ? '\2' : '\6', 0, 0, 0};
    return "\x89PNG\r\n\x1A\n" +
           pngChunk("IHDR", bigEndianWord(image.width) + bigEndianWord(image.height) + depthAndKind) +
           pngChunk("IDAT", packed) + pngChunk("IEND", "");
}

} // namespace troupe::formats
