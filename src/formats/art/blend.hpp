#pragma once

#include "stage/art.hpp"

namespace troupe::formats {

/// In the order that Aseprite's files number them.
enum class BlendMode : std::uint8_t {
    Normal,
    Multiply,
    Screen,
    Overlay,
    Darken,
    Lighten,
    ColourDodge,
    ColourBurn,
    HardLight,
    SoftLight,
    Difference,
    Exclusion,
    Hue,
    Saturation,
    Colour,
    Luminosity,
    Addition,
    Subtract,
    Divide,
};

/// The product of two fractions of 255.
[[nodiscard]] constexpr std::uint8_t timesByte(int a, int b) {
    return static_cast<std::uint8_t>((a * b + 127) / 255);
}

[[nodiscard]] stage::Colour blended(stage::Colour under, stage::Colour over, std::uint8_t opacity,
                                    BlendMode mode = BlendMode::Normal);

/// Draws `image` on `canvas` with its top left corner at (left, top).
void drawOver(stage::Image& canvas, const stage::Image& image, int left, int top, std::uint8_t opacity,
              BlendMode mode = BlendMode::Normal);

} // namespace troupe::formats
