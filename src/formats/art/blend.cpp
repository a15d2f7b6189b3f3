#include "formats/art/blend.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace troupe::formats {
namespace {

using stage::Colour;
using Shade = std::array<double, 3>;

Shade shadeOf(Colour colour) {
    return {colour.r / 255.0, colour.g / 255.0, colour.b / 255.0};
}

double hardLight(double under, double over) {
    return over < 0.5 ? 2 * under * over : 1 - 2 * (1 - under) * (1 - over);
}

double softLight(double under, double over) {
    if (over <= 0.5) return under - (1 - 2 * over) * under * (1 - under);
    const double lifted = under <= 0.25 ? ((16 * under - 12) * under + 4) * under : std::sqrt(under);
    return under + (2 * over - 1) * (lifted - under);
}

double quotientUpToOne(double a, double b) {
    if (a == 0) return 0;
    return a >= b ? 1 : a / b;
}

double blendChannel(double under, double over, BlendMode mode) {
    switch (mode) {
    case BlendMode::Multiply: return under * over;
    case BlendMode::Screen: return under + over - under * over;
    case BlendMode::Overlay: return hardLight(over, under);
    case BlendMode::Darken: return std::min(under, over);
    case BlendMode::Lighten: return std::max(under, over);
    case BlendMode::ColourDodge: return quotientUpToOne(under, 1 - over);
    case BlendMode::ColourBurn: return 1 - quotientUpToOne(1 - under, over);
    case BlendMode::HardLight: return hardLight(under, over);
    case BlendMode::SoftLight: return softLight(under, over);
    case BlendMode::Difference: return std::abs(under - over);
    case BlendMode::Exclusion: return under + over - 2 * under * over;
    case BlendMode::Addition: return under + over;
    case BlendMode::Subtract: return under - over;
    case BlendMode::Divide: return quotientUpToOne(under, over);
    default: return over;
    }
}

double luminosityOf(const Shade& shade) {
    return 0.3 * shade[0] + 0.59 * shade[1] + 0.11 * shade[2];
}

Shade withLuminosityOf(Shade shade, const Shade& model) {
    const double wanted = luminosityOf(model);
    const double lift = wanted - luminosityOf(shade);
    for (double& channel : shade) channel += lift;
    const auto [least, most] = std::minmax({shade[0], shade[1], shade[2]});
    for (double& channel : shade) {
        if (least < 0 && wanted > least) channel = wanted + (channel - wanted) * wanted / (wanted - least);
        if (most > 1 && most > wanted) channel = wanted + (channel - wanted) * (1 - wanted) / (most - wanted);
    }
    return shade;
}

Shade withSaturationOf(Shade shade, const Shade& model) {
    const auto [modelLeast, modelMost] = std::minmax({model[0], model[1], model[2]});
    const auto [least, most] = std::minmax({shade[0], shade[1], shade[2]});
    for (double& channel : shade) {
        channel = most > least ? (channel - least) * (modelMost - modelLeast) / (most - least) : 0;
    }
    return shade;
}

Shade blendShade(const Shade& under, const Shade& over, BlendMode mode) {
    switch (mode) {
    case BlendMode::Hue: return withLuminosityOf(withSaturationOf(over, under), under);
    case BlendMode::Saturation: return withLuminosityOf(withSaturationOf(under, over), under);
    case BlendMode::Colour: return withLuminosityOf(over, under);
    case BlendMode::Luminosity: return withLuminosityOf(under, over);
    default:
        return {blendChannel(under[0], over[0], mode), blendChannel(under[1], over[1], mode),
                blendChannel(under[2], over[2], mode)};
    }
}

/// `over` as the mode changes it, which it does only as far as there is something under it.
Colour recoloured(Colour under, Colour over, BlendMode mode) {
    const Shade own = shadeOf(over);
    const Shade mixed = blendShade(shadeOf(under), own, mode);
    const auto channel = [&](std::size_t i) {
        return static_cast<std::uint8_t>(
            std::lround(own[i] * (255 - under.a) + std::clamp(mixed[i], 0.0, 1.0) * under.a));
    };
    return {channel(0), channel(1), channel(2), over.a};
}

} // namespace

Colour blended(Colour under, Colour over, std::uint8_t opacity, BlendMode mode) {
    over.a = timesByte(over.a, opacity);
    if (over.a == 0) return under;
    if (mode != BlendMode::Normal) over = recoloured(under, over, mode);
    const int alpha = over.a + under.a - timesByte(over.a, under.a);
    const auto channel = [&](int was, int now) {
        return static_cast<std::uint8_t>(was + (now - was) * over.a / alpha);
    };
    return {channel(under.r, over.r), channel(under.g, over.g), channel(under.b, over.b),
            static_cast<std::uint8_t>(alpha)};
}

void drawOver(stage::Image& canvas, const stage::Image& image, int left, int top, std::uint8_t opacity,
              BlendMode mode) {
    for (int y = std::max(0, -top); y < std::min(image.height, canvas.height - top); ++y) {
        for (int x = std::max(0, -left); x < std::min(image.width, canvas.width - left); ++x) {
            Colour& pixel = canvas.at(left + x, top + y);
            pixel = blended(pixel, image.at(x, y), opacity, mode);
        }
    }
}

} // namespace troupe::formats
