#pragma once

#include "stage/stand_in.hpp"

#include <algorithm>

namespace troupe::present {

using stage::Colour;
using stage::ScreenPoint;
using stage::ScreenRect;
using stage::ScreenSize;

/// 0xAARRGGBB, which SDL calls ARGB8888. Alpha is always full.
using Pixel = std::uint32_t;

/// Neither side of a picture is longer, so that a column fits 16 bits with room to spare.
constexpr int longestSide = 8192;

[[nodiscard]] constexpr Pixel pixelOf(Colour c) {
    return 0xFF000000U | Pixel{c.r} << 16 | Pixel{c.g} << 8 | c.b;
}

/// From 0xRRGGBB and an opacity from 0 to 1.
[[nodiscard]] constexpr Colour rgb(std::uint32_t value, double opacity = 1) {
    return {static_cast<std::uint8_t>(value >> 16), static_cast<std::uint8_t>(value >> 8),
            static_cast<std::uint8_t>(value), static_cast<std::uint8_t>(std::clamp(opacity, 0.0, 1.0) * 255)};
}

[[nodiscard]] constexpr Colour faded(Colour colour, double share) {
    colour.a = static_cast<std::uint8_t>(colour.a * std::clamp(share, 0.0, 1.0));
    return colour;
}

[[nodiscard]] constexpr Colour mixed(Colour from, Colour to, double share) {
    const auto mix = [share](int a, int b) { return static_cast<std::uint8_t>(a + (b - a) * share); };
    return {mix(from.r, to.r), mix(from.g, to.g), mix(from.b, to.b), mix(from.a, to.a)};
}

/// `colour` as it looks through a filter.
[[nodiscard]] constexpr Colour filtered(Colour colour, Colour filter) {
    const auto times = [](int a, int b) { return static_cast<std::uint8_t>(a * b / 255); };
    return {times(colour.r, filter.r), times(colour.g, filter.g), times(colour.b, filter.b), colour.a};
}

/// From 0 for black to 1 for white.
[[nodiscard]] constexpr double brightnessOf(Colour colour) {
    return (0.3 * colour.r + 0.59 * colour.g + 0.11 * colour.b) / 255;
}

/// `above` laid on `below`, with `alpha` from 0 to 255.
[[nodiscard]] constexpr Pixel blended(Pixel below, Pixel above, unsigned alpha) {
    const unsigned share = alpha + (alpha >> 7);
    const Pixel redBlue = (below & 0xFF00FF) * (256 - share) + (above & 0xFF00FF) * share;
    const Pixel green = (below & 0xFF00) * (256 - share) + (above & 0xFF00) * share;
    return 0xFF000000U | ((redBlue & 0xFF00FF00) | (green & 0xFF0000)) >> 8;
}

/// Whole pixels. `right` and `bottom` are just outside it.
struct PixelRect {
    int left = 0;
    int top = 0;
    int right = 0;
    int bottom = 0;

    /// Every pixel that `rect` touches once it has grown by `margin`.
    [[nodiscard]] static PixelRect around(const ScreenRect& rect, double margin = 0);
    [[nodiscard]] bool empty() const { return left >= right || top >= bottom; }
    [[nodiscard]] PixelRect within(const PixelRect& other) const {
        return {std::max(left, other.left), std::max(top, other.top), std::min(right, other.right),
                std::min(bottom, other.bottom)};
    }
    [[nodiscard]] PixelRect joined(const PixelRect& other) const {
        return {std::min(left, other.left), std::min(top, other.top), std::max(right, other.right),
                std::max(bottom, other.bottom)};
    }
    bool operator==(const PixelRect&) const = default;
};

struct Canvas {
    int width = 0;
    int height = 0;
    /// Row after row from the top, with no gaps.
    std::vector<Pixel> pixels;

    void resize(ScreenSize size);
    [[nodiscard]] PixelRect whole() const { return {0, 0, width, height}; }
    [[nodiscard]] Pixel* row(int y) { return pixels.data() + static_cast<std::size_t>(y) * width; }
    [[nodiscard]] const Pixel* row(int y) const { return pixels.data() + static_cast<std::size_t>(y) * width; }
    [[nodiscard]] Colour at(int x, int y) const { return rgb(row(y)[x]); }
    bool operator==(const Canvas&) const = default;
};

[[nodiscard]] stage::Image toImage(const Canvas& canvas);

/// How far the scenery is at each pixel.
class DepthBuffer {
public:
    static constexpr auto open = static_cast<float>(stage::infinitelyFar);

    /// Opens every pixel. Only the rows that were written cost anything.
    void reset(ScreenSize size);
    /// Whether a thing at that depth shows all along the row.
    [[nodiscard]] bool clears(int y, float depth) const { return depth <= nearest_[y]; }
    [[nodiscard]] const float* row(int y) const { return depths_.data() + static_cast<std::size_t>(y) * width_; }
    /// For writing depths that are no nearer than `nearest`.
    [[nodiscard]] float* rowFor(int y, float nearest);

private:
    int width_ = 0;
    std::vector<float> depths_;
    std::vector<float> nearest_;
};

/// Where drawing goes. What lands inside the clip does not depend on the clip.
struct Target {
    Canvas* canvas = nullptr;
    const DepthBuffer* scenery = nullptr;
    PixelRect clip;
};

} // namespace troupe::present
