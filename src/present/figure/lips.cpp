#include "base/maths.hpp"
#include "present/figure/painting.hpp"

#include <cmath>

namespace troupe::present {
namespace {

/// In skull radii.
struct LipShape {
    double halfWidth;
    double opening;
    /// From 0, with sharp corners, to 1, an oval.
    double roundness;
    /// Shares of the opening.
    double upperTeeth;
    double lowerTeeth;
    double tongue;
};

/// In the order of `screenplay::Mouth`.
constexpr std::array<LipShape, screenplay::mouthCount> lipShapes{{
    {0.165, 0, 0, 0, 0, 0},
    {0.22, 0.095, 0.3, 0.46, 0.38, 0},
    {0.21, 0.18, 0.45, 0.27, 0, 0.34},
    {0.21, 0.28, 0.7, 0.19, 0, 0.36},
    {0.14, 0.2, 1, 0.15, 0, 0.3},
    {0.078, 0.115, 1, 0, 0, 0.2},
    {0.185, 0.062, 0.3, 1, 0, 0},
    {0.19, 0.21, 0.55, 0.22, 0, 0.74},
    {0.195, 0, 0, 0, 0, 0},
}};

constexpr double lipHeight = -0.625;

LipShape lipShapeOf(screenplay::Mouth mouth, const Features& features) {
    if (mouth != screenplay::Mouth::X || features.gape == 0) return lipShapes[static_cast<std::size_t>(mouth)];
    if (features.smile > 0) return {0.22, features.gape, 0.1, 0.065 / features.gape, 0, features.gape};
    return {0.24 - features.gape * 0.65, features.gape, 0.9, 0.03 / features.gape, 0, 0.25};
}

} // namespace

void paintMouth(const Brush& brush, const Sitter& sitter, const Mask& head) {
    const Features features = featuresOf(sitter.expression.mood);
    const LipShape shape = lipShapeOf(sitter.expression.mouth, features);
    const bool pressed = sitter.expression.mouth == screenplay::Mouth::A;
    const double curve = features.smile * (pressed ? 0.035 : 0.095) * (1 - shape.roundness * 0.75);
    const double halfWidth = shape.halfWidth * (1 + 0.2 * std::max(-0.5, features.smile));
    const double raised = 0.16 + 0.2 * shape.roundness - 0.2 * std::min(0.0, features.smile);

    Points upper;
    Points lower;
    constexpr int steps = 16;
    for (int step = 0; step <= steps; ++step) {
        const double across = -std::cos(maths::pi * step / steps);
        const double arch = std::pow(std::max(0.0, 1 - across * across), 0.8 - 0.3 * shape.roundness);
        const double y =
            lipHeight + curve * (across * across - 0.4) + features.wry * sitter.design.side * across * 0.03;
        upper.push_back({across * halfWidth, y + arch * shape.opening * raised});
        lower.push_back({across * halfWidth, y - arch * shape.opening * (1 - raised)});
    }
    const double scale = faceWrapOf(sitter).scale();
    const Colour lipLine = mixed(lineColourOf(sitter.design.colourOf(stage::Material::Skin)), rgb(0x5A1F2C), 0.6);
    const auto line = [&](const Points& points, double width, double endWidth) {
        return brush.mask(Path().addStroke(onFace(sitter, points), std::max(1.0, width * scale), endWidth * scale)) &
               head;
    };
    const Points underLip(lower.begin() + 6, lower.end() - 6);
    brush.shade(line(shifted(underLip, 0, -0.065), 0.04, 0.015), faded(skinShade, 0.8));
    if (shape.opening == 0) {
        brush.fill(line(upper, pressed ? 0.042 : 0.031, 0.02), lipLine);
        return;
    }

    Points outline = upper;
    outline.insert(outline.end(), lower.rbegin(), lower.rend());
    const Mask inside = brush.mask(onFace(sitter, outline)) & head;
    const auto within = [&](const Points& points) { return brush.mask(onFace(sitter, points)) & inside; };
    const auto teeth = [&](const Points& lip, double depth) {
        Points row = shifted(lip, 0, depth > 0 ? -0.02 : 0.02);
        const Points edge = shifted(lip, 0, depth);
        row.insert(row.end(), edge.rbegin(), edge.rend());
        if (depth != 0) brush.fill(within(row), rgb(0xFFFBF4));
    };
    brush.fill(inside, rgb(0x5A1F2C));
    brush.fill(within(ellipse({0, lower[steps / 2].y}, halfWidth * 0.68, shape.opening * shape.tongue)), rgb(0xE8747A));
    teeth(upper, -shape.opening * shape.upperTeeth);
    teeth(lower, shape.opening * shape.lowerTeeth);
    outline.push_back(outline.front());
    brush.fill(line(outline, 0.017, 0.017), lipLine);
}

} // namespace troupe::present
