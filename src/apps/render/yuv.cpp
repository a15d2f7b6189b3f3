#include "apps/render/yuv.hpp"

namespace troupe::apps {
namespace {

char lumaOf(present::Pixel pixel) {
    const present::Colour c = present::rgb(pixel);
    return static_cast<char>((11966 * c.r + 40254 * c.g + 4064 * c.b + (33 << 15)) >> 16);
}

} // namespace

YuvPicture::YuvPicture(present::ScreenSize size)
    : planes_(static_cast<std::size_t>(size.width) * size.height * 3 / 2, '\0') {}

void YuvPicture::update(const present::Canvas& canvas, const present::PixelRect& changed) {
    const std::size_t width = canvas.width;
    const std::size_t area = width * canvas.height;
    const int right = changed.right;
    for (int y = changed.top / 2 * 2; y < changed.bottom; y += 2) {
        const present::Pixel* upper = canvas.row(y);
        const present::Pixel* lower = canvas.row(y + 1);
        char* luma = planes_.data() + y * width;
        char* blueness = planes_.data() + area + y * width / 4;
        char* redness = blueness + area / 4;
        for (int x = changed.left / 2 * 2; x < right; x += 2) {
            const std::array<present::Pixel, 4> block{upper[x], upper[x + 1], lower[x], lower[x + 1]};
            luma[x] = lumaOf(block[0]);
            luma[x + 1] = lumaOf(block[1]);
            luma[x + width] = lumaOf(block[2]);
            luma[x + width + 1] = lumaOf(block[3]);
            const auto sum = [&](present::Pixel mask) {
                return (block[0] & mask) + (block[1] & mask) + (block[2] & mask) + (block[3] & mask);
            };
            const auto r = static_cast<int>(sum(0xFF00FF) >> 16);
            const auto g = static_cast<int>(sum(0xFF00) >> 8);
            const auto b = static_cast<int>(sum(0xFF00FF) & 0xFFFF);
            blueness[x / 2] = static_cast<char>((-6596 * r - 22188 * g + 28784 * b + (257 << 17)) >> 18);
            redness[x / 2] = static_cast<char>((28784 * r - 26145 * g - 2639 * b + (257 << 17)) >> 18);
        }
    }
}

} // namespace troupe::apps
