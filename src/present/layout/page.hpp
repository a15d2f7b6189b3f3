#pragma once

#include "present/moment.hpp"

namespace troupe::present {

/// The colours of lines, plaques and menus.
namespace theme {
constexpr Colour paper = rgb(0xFFFAF0);
constexpr Colour ink = rgb(0x2A2238);
constexpr Colour night = rgb(0x17142B, 0.88);
constexpr Colour light = rgb(0xF8F2E8);
constexpr Colour gold = rgb(0xF6C560);
} // namespace theme

/// What every layout needs.
struct Page {
    Typesetter& typesetter;
    const Viewing& viewing;
    std::string locale;

    [[nodiscard]] double width() const { return viewing.size.width; }
    [[nodiscard]] double height() const { return viewing.size.height; }

    /// Layouts are measured in these, each of which is a pixel at 1280 by 720 with the usual text size.
    [[nodiscard]] double unit() const { return std::min(height() / 720, width() / 800) * viewing.textScale; }

    /// `size` is in units and `wrapWidth` in pixels.
    [[nodiscard]] TextStyle style(double size, double wrapWidth = 0) const {
        return {.size = size * unit(), .width = wrapWidth, .font = {.locale = locale}};
    }
};

} // namespace troupe::present
