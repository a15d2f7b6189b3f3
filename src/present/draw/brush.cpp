#include "present/draw/brush.hpp"

#include "base/hash.hpp"

#include <cstring>

namespace troupe::present {
namespace {

// The compiler's own vector types, which become SSE2, NEON or WebAssembly SIMD.
using FourPixels = std::uint32_t __attribute__((vector_size(16)));
using EightChannels = std::uint16_t __attribute__((vector_size(16)));

/// Each channel becomes (channel * scale + offset) / 256, which serves both to blend and to filter. Each number holds
/// two channels of 16 bits: blue and red, or green and alpha.
struct Tint {
    std::uint32_t evenScale;
    std::uint32_t evenOffset;
    std::uint32_t oddScale;
    std::uint32_t oddOffset;

    [[nodiscard]] FourPixels operator()(FourPixels pixels) const {
        const auto spread = [](std::uint32_t pair) { return bitCast<EightChannels>(FourPixels{} + pair); };
        const auto channels = bitCast<EightChannels>(pixels);
        const EightChannels even = ((channels & 0xFF) * spread(evenScale) + spread(evenOffset)) >> 8;
        const EightChannels odd = ((channels >> 8) * spread(oddScale) + spread(oddOffset)) & 0xFF00;
        return bitCast<FourPixels>(even | odd);
    }
};

unsigned strengthOf(Colour colour, unsigned coverage) {
    const unsigned alpha = colour.a * coverage / 255;
    return alpha + (alpha >> 7);
}

Tint blendingTint(Colour colour, unsigned coverage) {
    const unsigned share = strengthOf(colour, coverage);
    return {(256 - share) * 0x10001, (pixelOf(colour) & 0xFF00FF) * share, (256 - share) | 256 << 16, colour.g * share};
}

Tint filteringTint(Colour filter, unsigned coverage) {
    const unsigned share = strengthOf(filter, coverage);
    const auto scale = [share](unsigned channel) { return 256 - ((255 - channel) * share >> 8); };
    return {scale(filter.b) | scale(filter.r) << 16, 0, scale(filter.g) | 256 << 16, 0};
}

void applyTint(Pixel* pixels, int count, const Tint tint) {
    for (; count >= 4; count -= 4, pixels += 4) {
        FourPixels four;
        std::memcpy(&four, pixels, sizeof four);
        four = tint(four);
        std::memcpy(pixels, &four, sizeof four);
    }
    for (; count > 0; --count, ++pixels) *pixels = tint(FourPixels{*pixels})[0];
}

/// Calls `paint(x, count)` for each stretch of a row that is inside the clip and not hidden.
template <typename Paint>
void forEachShowing(const Brush& brush, int y, int left, int right, Paint paint) {
    const Target& target = brush.target;
    left = std::max(left, target.clip.left);
    right = std::min(right, target.clip.right);
    if (left >= right) return;
    if (target.scenery == nullptr || target.scenery->clears(y, brush.depth)) {
        paint(left, right - left);
        return;
    }
    const float* depths = target.scenery->row(y);
    for (int x = left; x < right; ++x) {
        const int start = x;
        while (x < right && brush.depth <= depths[x]) ++x;
        if (x > start) paint(start, x - start);
    }
}

template <Tint (*tintOf)(Colour, unsigned)>
void tintShape(const Brush& brush, const Mask& shape, Colour colour) {
    if (colour.a == 0) return;
    for (const Span& span : shape.spans) {
        Pixel* row = brush.target.canvas->row(span.y());
        forEachShowing(brush, span.y(), span.left(), span.right(),
                       [&](int x, int count) { applyTint(row + x, count, tintOf(colour, span.coverage)); });
    }
}

/// A wash is worked out at every column that is a multiple of this, and runs evenly between them.
constexpr int washStep = 32;

std::array<Pixel, washStep> washBetween(stage::Vector from, stage::Vector to, int y) {
    // An ordered dither hides the bands of a slow gradient.
    constexpr std::array<FourPixels, 2> dithers{{{0x2000, 0xA000, 0x2000, 0xA000}, {0xE000, 0x6000, 0xE000, 0x6000}}};
    struct Ramp {
        FourPixels value;
        std::uint32_t step;
    };
    const auto ramp = [&](double first, double last) {
        const auto fixed = [](double channel) { return static_cast<int>(std::clamp(channel, 0.0, 255.0) * 0x10000); };
        const auto step = static_cast<std::uint32_t>((fixed(last) - fixed(first)) / washStep);
        return Ramp{dithers[y & 1] + static_cast<std::uint32_t>(fixed(first)) + FourPixels{0, 1, 2, 3} * step,
                    step * 4};
    };
    Ramp red = ramp(from.x, to.x);
    Ramp green = ramp(from.y, to.y);
    Ramp blue = ramp(from.z, to.z);
    std::array<Pixel, washStep> pixels;
    for (int x = 0; x < washStep; x += 4) {
        const FourPixels four = (red.value & 0xFF0000) | (green.value >> 8 & 0xFF00) | blue.value >> 16 | 0xFF000000U;
        std::memcpy(&pixels[x], &four, sizeof four);
        red.value += red.step;
        green.value += green.step;
        blue.value += blue.step;
    }
    return pixels;
}

} // namespace

void Brush::fill(const Mask& shape, Colour colour) const {
    tintShape<blendingTint>(*this, shape, colour);
}

void Brush::shade(const Mask& shape, Colour filter) const {
    tintShape<filteringTint>(*this, shape, filter);
}

void Brush::glow(ScreenPoint centre, double radiusX, double radiusY, Colour colour) const {
    if (!(radiusX > 0 && radiusY > 0)) return;
    const PixelRect area =
        PixelRect::around({centre.x - radiusX, centre.y - radiusY, 2 * radiusX, 2 * radiusY}).within(target.clip);
    const double perColumn = 1 / radiusX;
    for (int y = area.top; y < area.bottom; ++y) {
        const double down = (y + 0.5 - centre.y) / radiusY;
        Pixel* row = target.canvas->row(y);
        forEachShowing(*this, y, area.left, area.right, [&](int start, int count) {
            for (int x = start; x < start + count; ++x) {
                const double across = (x + 0.5 - centre.x) * perColumn;
                const double near = 1 - across * across - down * down;
                if (near > 0) row[x] = blended(row[x], pixelOf(colour), static_cast<unsigned>(near * near * colour.a));
            }
        });
    }
}

void Brush::wash(const Mask& shape, const std::function<stage::Vector(double, double)>& colourAt) const {
    for (const Span& span : shape.spans) {
        const int y = span.y();
        const int left = std::max(span.left(), target.clip.left);
        const int right = std::min(span.right(), target.clip.right);
        Pixel* row = target.canvas->row(y);
        int knot = left / washStep * washStep;
        for (stage::Vector from = colourAt(knot, y + 0.5); knot < right; knot += washStep) {
            const stage::Vector to = colourAt(knot + washStep, y + 0.5);
            const std::array<Pixel, washStep> pixels = washBetween(from, to, y);
            from = to;
            if (span.coverage == 255 && knot >= left && knot + washStep <= right) {
                std::memcpy(row + knot, pixels.data(), sizeof pixels);
                continue;
            }
            for (int x = std::max(left, knot); x < std::min(right, knot + washStep); ++x) {
                row[x] = blended(row[x], pixels[x - knot], span.coverage);
            }
        }
    }
}

} // namespace troupe::present
