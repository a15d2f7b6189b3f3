#include "present/draw/brush.hpp"

#include "present/draw/lanes.hpp"

namespace troupe::present {
namespace {

/// Laying a colour on a pixel and filtering a pixel both come to (channel * scale + offset) / 256.
class Tint {
public:
    static Tint laying(Colour colour) {
        const unsigned share = colour.a + (colour.a >> 7);
        return {pairOf(256 - share, 256 - share), pairOf(colour.b * share, colour.r * share), pairOf(256 - share, 256),
                pairOf(colour.g * share, 0)};
    }

    static Tint filtering(Colour filter) {
        const auto scale = [&](unsigned channel) { return 256 - (255 - channel) * filter.a / 255; };
        return {pairOf(scale(filter.b), scale(filter.r)), pairOf(0, 0), pairOf(scale(filter.g), 256), pairOf(0, 0)};
    }

    void apply(Pixel* pixels, int count, unsigned coverage) const {
        if (coverage != 255) {
            for (; count > 0; --count, ++pixels) *pixels = blended(*pixels, tinted(FourPixels{*pixels})[0], coverage);
            return;
        }
        for (; count >= 4; count -= 4, pixels += 4) storeFour(pixels, tinted(loadFour(pixels)));
        for (; count > 0; --count, ++pixels) *pixels = tinted(FourPixels{*pixels})[0];
    }

private:
    Tint(EightChannels evenScale, EightChannels evenOffset, EightChannels oddScale, EightChannels oddOffset)
        : evenScale_(evenScale), evenOffset_(evenOffset), oddScale_(oddScale), oddOffset_(oddOffset) {}

    static EightChannels pairOf(unsigned low, unsigned high) {
        return bitCast<EightChannels>(FourPixels{} + (low | high << 16));
    }

    [[nodiscard]] FourPixels tinted(FourPixels pixels) const {
        const auto channels = bitCast<EightChannels>(pixels);
        const EightChannels even = ((channels & 0xFF) * evenScale_ + evenOffset_) >> 8;
        const EightChannels odd = ((channels >> 8) * oddScale_ + oddOffset_) & 0xFF00;
        return bitCast<FourPixels>(even | odd);
    }

    EightChannels evenScale_;
    EightChannels evenOffset_;
    EightChannels oddScale_;
    EightChannels oddOffset_;
};

void paintOpaque(Pixel* pixels, int count, Pixel colour, unsigned coverage) {
    if (coverage != 255 || count < 4) {
        for (; count > 0; --count, ++pixels) *pixels = blended(*pixels, colour, coverage);
        return;
    }
    const FourPixels four = FourPixels{} + colour;
    for (int x = 0; x + 4 < count; x += 4) storeFour(pixels + x, four);
    storeFour(pixels + count - 4, four);
}

/// Calls `paint(x, count)` for each stretch of a row that is inside the clip and not hidden.
template <typename Paint>
inline void forEachShowing(const Brush& brush, int y, int left, int right, Paint paint) {
    const Target& target = brush.target;
    right = std::min(right, target.clip.right);
    const bool clear = target.scenery == nullptr || target.scenery->clears(y, brush.depth);
    for (int x = std::max(left, target.clip.left); x < right; ++x) {
        const int start = x;
        if (clear) x = right;
        while (x < right && brush.depth <= target.scenery->row(y)[x]) ++x;
        paint(start, x - start);
    }
}

/// The brush is a copy so that the compiler knows that painting does not change it.
template <typename Paint>
void paintShape(const Brush brush, const Mask& shape, const Paint paint) {
    Pixel* const pixels = brush.target.canvas->row(0);
    const std::ptrdiff_t width = brush.target.canvas->width;
    for (const Span& span : shape.spans) {
        Pixel* row = pixels + span.y() * width;
        forEachShowing(brush, span.y(), span.left(), span.right(),
                       [&](int x, int count) { paint(row + x, count, span.coverage); });
    }
}

void tintShape(const Brush& brush, const Mask& shape, const Tint& tint) {
    paintShape(brush, shape,
               [tint](Pixel* pixels, int count, unsigned coverage) { tint.apply(pixels, count, coverage); });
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
        storeFour(&pixels[x], four);
        red.value += red.step;
        green.value += green.step;
        blue.value += blue.step;
    }
    return pixels;
}

} // namespace

void Brush::fill(const Mask& shape, Colour colour) const {
    if (colour.a == 255) {
        paintShape(*this, shape, [solid = pixelOf(colour)](Pixel* pixels, int count, unsigned coverage) {
            paintOpaque(pixels, count, solid, coverage);
        });
    } else if (colour.a > 0) {
        tintShape(*this, shape, Tint::laying(colour));
    }
}

void Brush::shade(const Mask& shape, Colour filter) const {
    tintShape(*this, shape, Tint::filtering(filter));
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
