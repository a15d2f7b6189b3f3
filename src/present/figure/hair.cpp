// Hairlines are drawn in degrees round the head and skull radii up, for a parting on the figure's left.
#include "present/figure/painting.hpp"

#include <cmath>

namespace troupe::present {
namespace {

using stage::Haircut;

/// Below the longest hair.
constexpr double belowHair = -3;

/// A dome on a column, since long hair hangs straight.
Wrap::Section hairSection(double height) {
    const double share = std::clamp(height / 1.1, 0.0, 0.98);
    const double radius = std::sqrt(1 - share * share);
    return {radius * 1.02, radius * 1.02, 0, share / radius};
}

/// From the figure's right temple to its left.
Points fringeOf(Haircut haircut) {
    switch (haircut) {
    case Haircut::Parted:
    case Haircut::Ponytail:
        return {{-66, 0.16}, {-66, 0.16}, {-30, 0.3}, {-8, 0.46}, {-8, 0.46}, {-16, 0.36}, {-16, 0.36},
                {16, 0.44},  {36, 0.72},  {36, 0.72}, {44, 0.42}, {66, 0.2},  {66, 0.2}};
    case Haircut::Quiff:
        return {{-64, 0.2}, {-56, 0.4}, {-50, 0.62}, {-20, 0.6}, {0, 0.54},
                {24, 0.62}, {50, 0.64}, {56, 0.4},   {64, 0.2}};
    case Haircut::Tousled:
        return {{-66, 0.2},  {-54, 0.46}, {-54, 0.46}, {-46, 0.28}, {-46, 0.28}, {-32, 0.38}, {-24, 0.54},
                {-24, 0.54}, {-18, 0.3},  {-18, 0.3},  {0, 0.38},   {10, 0.58},  {10, 0.58},  {14, 0.37},
                {14, 0.37},  {30, 0.44},  {40, 0.6},   {40, 0.6},   {50, 0.36},  {66, 0.2}};
    case Haircut::Curls:
        return {{-68, 0.12}, {-52, 0.14}, {-53, 0.38}, {-53, 0.38}, {-34, 0.32}, {-28, 0.54},
                {-28, 0.54}, {-12, 0.38}, {0, 0.58},   {0, 0.58},   {14, 0.38},  {28, 0.55},
                {28, 0.55},  {36, 0.32},  {53, 0.38},  {53, 0.38},  {52, 0.14},  {68, 0.12}};
    case Haircut::Bob:
    case Haircut::Bunches:
        return {{-60, 0.26}, {-60, 0.26},  {-44, 0.33},  {-24, 0.34}, {-24, 0.34}, {-21, 0.5},
                {-21, 0.5},  {-17, 0.345}, {-17, 0.345}, {4, 0.35},   {24, 0.35},  {24, 0.35},
                {29, 0.58},  {29, 0.58},   {36, 0.33},   {36, 0.33},  {60, 0.26},  {60, 0.26}};
    case Haircut::Long:
    case Haircut::Bun: break;
    }
    return {{-64, 0.08}, {-44, 0.32}, {-6, 0.42}, {14, 0.74}, {14, 0.74}, {28, 0.42}, {54, 0.3}, {64, 0.08}};
}

/// From the temple to the back of the head.
Points sideOf(Haircut haircut) {
    if (haircut == Haircut::Bob)
        return {{63, 0}, {62, -0.5}, {48, -0.9}, {40, -1.2}, {40, belowHair}, {40, belowHair}, {180, belowHair}};
    if (haircut == Haircut::Long)
        return {{66, -0.1}, {62, -0.6}, {52, -1.2}, {62, -2}, {62, belowHair}, {62, belowHair}, {180, belowHair}};
    return {{68, 0.02}, {73, -0.3}, {73, -0.3}, {84, -0.12}, {102, -0.12}, {108, -0.5}, {130, -0.86}, {180, -0.98}};
}

/// Goes right round the head, from one side of the viewer to the other.
Points hairlineOf(const stage::Design& design, double facing) {
    const Points side = sideOf(design.haircut);
    Points controls;
    for (auto point = side.rbegin(); point != side.rend(); ++point) controls.push_back({-point->x, point->y});
    for (const ScreenPoint point : fringeOf(design.haircut)) controls.push_back(point);
    controls.insert(controls.end(), side.begin(), side.end());
    Points once = smoothed(controls);
    if (design.side < 0) {
        std::reverse(once.begin(), once.end());
        for (ScreenPoint& point : once) point.x = -point.x;
    }
    Points line;
    for (const double lap : {-360.0, 0.0, 360.0}) {
        for (const ScreenPoint point : once) {
            if (std::abs(point.x + lap - facing) < 200) line.push_back({point.x + lap, point.y});
        }
    }
    return line;
}

/// A streak of light that stays towards the lamp as the head turns.
Path shineOf(const stage::Axes& head, double radius) {
    const auto arc = [&](double from, double to) {
        Points points;
        for (int step = 0; step <= 10; ++step) {
            const double angle = from + (to - from) * step / 10;
            points.push_back({head.origin.x - radius * 0.9 * std::sin(angle),
                              head.origin.y - radius * (0.2 + 0.78 * std::cos(angle))});
        }
        return points;
    };
    return Path()
        .addStroke(arc(-0.05, 0.7), radius * 0.11, radius * 0.03)
        .addStroke(arc(0.82, 1.0), radius * 0.06, radius * 0.03);
}

/// A few lines that show which way the hair falls.
Path strandsOf(const stage::Design& design, const Wrap& wrap, double width) {
    const bool hanging = design.haircut == Haircut::Long || design.haircut == Haircut::Bob;
    Path strands;
    for (int strand = 0; strand < 7; ++strand) {
        const double round = wrap.facing() + std::remainder(80 + strand * 33 - wrap.facing(), 360);
        const double top = strand % 2 == 0 ? 0.6 : 0.25;
        if (wrap.openness(round) < 0.2) continue;
        if (design.haircut == Haircut::Curls) {
            const Points curl =
                smoothed({{round - 9, top}, {round - 6, top - 0.2}, {round + 8, top - 0.17}, {round + 10, top - 0.04}});
            strands.addStroke(wrap(curl), width, width * 0.3);
        } else {
            const double bottom = top - (hanging ? 1.15 : 0.55);
            strands.addStroke(wrap(smoothed({{round, top}, {round + 4, (top + bottom) / 2}, {round - 2, bottom}})),
                              width, 0);
        }
    }
    return strands;
}

} // namespace

void paintFrontHair(const Brush& brush, const Sitter& sitter, const stage::Part& hair, const Mask& head) {
    const Wrap wrap(sitter.standIn.head, hairSection);
    const Colour colour = sitter.design.colourOf(stage::Material::Hair);
    const Points hairline = wrap(hairlineOf(sitter.design, wrap.facing()));
    Points bare = hairline;
    for (const double round : {200.0, 0.0, -200.0}) bare.push_back(wrap({wrap.facing() + round, belowHair - 1}));

    brush.shade(head - brush.mask(shifted(bare, wrap.scale() * 0.025, wrap.scale() * 0.075)), skinShade);
    const Mask opening = brush.mask(bare);
    const Mask outer = brush.mask(pathOf(hair, sitter.line));
    const Mask shape = brush.mask(pathOf(hair)) - opening;
    brush.fill(outer - opening, lineColourOf(colour));
    brush.fill(shape, colour);
    brush.fill(brush.mask(shineOf(sitter.standIn.head, wrap.scale())) & shape,
               faded(mixed(colour, rgb(0xFFDCC0), 0.4), 0.55 + 0.6 * brightnessOf(colour)));
    brush.shade(brush.mask(strandsOf(sitter.design, wrap, sitter.line * 1.2)) & shape, clothShade);
    brush.shade(shape - brush.mask(litPathOf(hair, 0.2)), clothShade);
    brush.fill(brush.mask(Path().addStroke(hairline, sitter.line * 0.9)) & outer, lineColourOf(colour));
}

} // namespace troupe::present
