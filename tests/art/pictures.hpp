#pragma once

#include "formats/art/image.hpp"

#include <gtest/gtest.h>
#include <stb_image_write.h>

#include <algorithm>

namespace troupe::testing {

constexpr stage::Colour red{255, 0, 0, 255};
constexpr stage::Colour green{0, 255, 0, 255};
constexpr stage::Colour blue{0, 0, 255, 255};

inline stage::Image filled(int width, int height, stage::Colour colour) {
    return {width, height, std::vector(static_cast<std::size_t>(width) * height, colour)};
}

inline void appendEncoded(void* out, void* bytes, int size) {
    static_cast<std::string*>(out)->append(static_cast<const char*>(bytes), size);
}

inline std::string asPng(const stage::Image& image) {
    std::string bytes;
    stbi_write_png_to_func(appendEncoded, &bytes, image.width, image.height, 4, image.pixels.data(), 0);
    return bytes;
}

inline std::string asJpeg(const stage::Image& image) {
    std::string bytes;
    stbi_write_jpg_to_func(appendEncoded, &bytes, image.width, image.height, 4, image.pixels.data(), 95);
    return bytes;
}

/// Fails the test, with the reason, when there is no value.
template <typename T>
T got(Result<T> result) {
    if (!result) throw std::runtime_error(describe(result.error()));
    return std::move(*result);
}

template <typename T>
std::string errorOf(const Result<T>& result) {
    return result ? "no error" : describe(result.error());
}

/// How many pixels differ by more than `tolerance` in some channel. Transparent pixels are all alike.
inline std::size_t differingPixels(const stage::Image& a, const stage::Image& b, int tolerance = 0) {
    EXPECT_EQ(std::pair(a.width, a.height), std::pair(b.width, b.height));
    if (a.width != b.width || a.height != b.height) return a.pixels.size();
    std::size_t count = 0;
    for (std::size_t i = 0; i < a.pixels.size(); ++i) {
        const stage::Colour p = a.pixels[i];
        const stage::Colour q = b.pixels[i];
        const int gap = std::max({std::abs(p.r - q.r), std::abs(p.g - q.g), std::abs(p.b - q.b), std::abs(p.a - q.a)});
        if (gap > tolerance && (p.a != 0 || q.a != 0)) ++count;
    }
    return count;
}

#define EXPECT_SAYS(text, part) EXPECT_PRED_FORMAT2(::testing::IsSubstring, part, text)

} // namespace troupe::testing
