// The eyes, brows, nose and cheeks. Places are in skull radii from the middle of the face.
#include "base/maths.hpp"
#include "present/figure/painting.hpp"

#include <cmath>

namespace troupe::present {
namespace {

using stage::Material;

constexpr double eyeAcross = 0.41;
constexpr double eyeHeight = -0.12;
constexpr Colour lashColour = rgb(0x2A1C28);

struct FacePainter {
    const Brush& brush;
    const Sitter& sitter;
    const Mask& head;
    Features features;
    Wrap wrap;

    [[nodiscard]] Mask patch(const Points& points) const { return brush.mask(onFace(sitter, points)) & head; }

    void stroke(const Points& points, double width, double endWidth, Colour colour) const {
        const double scale = wrap.scale();
        const Path path = Path().addStroke(onFace(sitter, points), std::max(0.9, width * scale), endWidth * scale);
        brush.fill(brush.mask(path) & head, colour);
    }

    /// `side` is 1 for the figure's left eye and -1 for its right.
    void paintEye(double side) const {
        const double halfWidth = 0.195 * sitter.design.eyeSize;
        const double halfHeight = 0.205 * sitter.design.eyeSize * (1 - std::min(0.0, features.upperLid) * 0.6);
        const double lid = std::max(0.0, features.upperLid);
        const double shut = lid + (1 - lid) * sitter.expression.blink;
        Points upper;
        Points lower;
        constexpr int steps = 16;
        for (int step = 0; step <= steps; ++step) {
            const double outward = -std::cos(maths::pi * step / steps);
            const double arch = std::sin(maths::pi * step / steps);
            const double bottom = arch * (-0.86 + features.lowerLid * 1.3);
            const double closed = features.lowerLid > 0.9 ? arch * arch * 0.55 - 0.2 : -0.42 * arch * arch - 0.1;
            const double slant = -features.browTilt * outward * 0.3 * arch * (1 - shut);
            const double top = std::min(arch, arch + (closed - arch) * shut + slant * lid * 4);
            const double x = side * (eyeAcross + outward * halfWidth);
            upper.push_back({x, eyeHeight + halfHeight * (top + outward * 0.05)});
            lower.push_back({x, eyeHeight + halfHeight * (std::min(top, bottom) + outward * 0.05)});
        }
        if (shut < 0.85) {
            Points opening = upper;
            opening.insert(opening.end(), lower.rbegin(), lower.rend());
            paintEyeball(side, patch(opening), upper);
            stroke(lower, 0.011, 0.011, faded(lineColourOf(sitter.design.colourOf(Material::Skin)), 0.55));
        }
        stroke(upper, sitter.design.lashes ? 0.056 : 0.042, 0.018, lashColour);
        if (!sitter.design.lashes) return;
        const ScreenPoint root = upper[steps - 3];
        stroke(smoothed({root, {root.x + side * 0.05, root.y - 0.005}, {root.x + side * 0.085, root.y + 0.04}}, 4),
               0.036, 0.012, lashColour);
    }

    void paintEyeball(double side, const Mask& opening, const Points& lid) const {
        const Colour iris = sitter.design.colourOf(Material::Eyes);
        const double radius = 0.142 * sitter.design.eyeSize * (1 + std::min(0.0, features.upperLid));
        const ScreenPoint centre{side * (eyeAcross - 0.018) + sitter.expression.gaze * 0.07,
                                 eyeHeight + 0.005 + features.gazeUp * 0.055};
        const auto disc = [&](double x, double y, double size) {
            const Points points =
                ellipse({centre.x + x * radius, centre.y + y * radius}, size * radius, size * radius * 1.1);
            return brush.mask(onFace(sitter, points)) & opening;
        };
        brush.fill(opening, rgb(0xFFFCF8));
        brush.fill(disc(0, 0, 1), mixed(iris, lashColour, 0.6));
        const Mask coloured = disc(0, 0, 0.88);
        brush.fill(coloured, mixed(iris, rgb(0xFFF0C8), 0.2));
        brush.fill(coloured & disc(0, 0.45, 0.98), mixed(iris, lashColour, 0.25));
        brush.fill(disc(0, 0.03, 0.53), rgb(0x1C1420));
        const Path shadow = Path().addStroke(onFace(sitter, lid), 0.13 * wrap.scale(), 0.04 * wrap.scale());
        brush.shade(brush.mask(shadow) & opening, rgb(0xD2CCE2));
        brush.fill(disc(-0.36, 0.38, 0.27), rgb(0xFFFFFF));
        brush.fill(disc(0.4, -0.4, 0.12), rgb(0xFFFFFF, 0.75));
    }

    void paintBrow(double side) const {
        const double lift = features.browRaise + sitter.expression.emphasis * 0.55 +
                            features.wry * (side == sitter.design.side ? 0.75 : -0.35);
        const double y = 0.215 + 0.07 * lift;
        const double tilt = features.browTilt;
        const Points brow = smoothed({{side * 0.23, y + 0.075 * tilt},
                                      {side * 0.43, y + 0.07 - 0.05 * std::abs(tilt) + 0.02 * lift},
                                      {side * 0.61, y - 0.025 - 0.05 * tilt}});
        const double width = sitter.design.lashes ? 0.048 : 0.072;
        stroke(brow, width, width * 0.55, mixed(sitter.design.colourOf(Material::Hair), lashColour, 0.42));
    }

    void paintCheek(double side) const {
        const double blush = std::clamp(0.22 + features.blush + sitter.design.blush, 0.0, 1.1);
        constexpr int rings = 4;
        for (int ring = 0; ring < rings; ++ring) {
            const double size = 1 - 0.14 * ring;
            brush.fill(patch(ellipse({side * 0.57, -0.44}, 0.2 * size, 0.125 * size, 24)), rgb(0xF2605E, blush * 0.17));
        }
        if (!sitter.design.freckles) return;
        for (const ScreenPoint spot : Points{{0.38, -0.4}, {0.48, -0.45}, {0.55, -0.385}, {0.62, -0.45}}) {
            brush.shade(patch(ellipse({side * spot.x, spot.y}, 0.015, 0.015, 10)), rgb(0xC89A82));
        }
    }

    /// The nose is filled over the face and lined only on the side that it points to.
    void paintNose() const {
        const stage::Axes& axes = sitter.standIn.head;
        const double size = 0.095 * sitter.design.nose * wrap.scale();
        const stage::Vector tip = axes.at({0, -0.37, 0.97 + 0.04 * sitter.design.nose});
        const double aside = axes.z.x / wrap.scale();
        const Colour skin = sitter.design.colourOf(Material::Skin);
        brush.shade(brush.mask(ellipse({tip.x + size * 0.15, tip.y + size * 0.5}, size, size * 0.72)) & head,
                    skinShade);
        const Points ball = ellipse({tip.x, tip.y}, size, size * (0.8 + 0.2 * std::abs(aside)));
        brush.fill(ball, skin);
        brush.fill(brush.mask(ellipse({tip.x, tip.y}, size * 0.9, size * 0.72)), rgb(0xF2605E, 0.13));
        Points edge;
        for (int step = -5; step <= 5; ++step) {
            const double angle = maths::pi / 2 - std::clamp(aside * 1.7, -1.0, 1.0) * 1.0 + step * 0.24;
            edge.push_back(
                {tip.x + size * std::cos(angle), tip.y + size * std::sin(angle) * (0.8 + 0.2 * std::abs(aside))});
        }
        brush.fill(Path().addStroke(edge, sitter.line, sitter.line * 0.3), faded(lineColourOf(skin), 0.85));
    }

    void paintWhiskers() const {
        if (sitter.design.whiskers != stage::Whiskers::Beard) return;
        Points beard = smoothed({{-100, -0.1},
                                 {-76, -0.1},
                                 {-72, -0.56},
                                 {-40, -0.6},
                                 {-22, -0.46},
                                 {22, -0.46},
                                 {40, -0.6},
                                 {72, -0.56},
                                 {76, -0.1},
                                 {100, -0.1}});
        for (int x = 100; x >= -100; x -= 20) beard.push_back({static_cast<double>(x), -1.6});
        Points mapped = wrap(beard);
        brush.fill(brush.mask(mapped) & head, sitter.design.colourOf(Material::Hair));
        brush.fill(patch(ellipse({0, -0.67}, 0.3, 0.15)), sitter.design.colourOf(Material::Skin));
    }

    void paintMoustache(double side) const {
        const Points half = smoothed({{0, -0.47},
                                      {side * 0.16, -0.42},
                                      {side * 0.28, -0.57},
                                      {side * 0.37, -0.56},
                                      {side * 0.37, -0.56},
                                      {side * 0.2, -0.66},
                                      {0, -0.55}});
        brush.fill(patch(half), sitter.design.colourOf(Material::Hair));
    }

    void paintGlasses() const {
        const Colour rim = rgb(0x3A2A38);
        for (const double side : {-1.0, 1.0}) {
            Points lens = ellipse({side * (eyeAcross + 0.01), eyeHeight}, 0.31, 0.285);
            brush.fill(patch(lens), rgb(0xE4F2FF, 0.07));
            lens.push_back(lens.front());
            stroke(lens, 0.032, 0.032, rim);
            stroke(smoothed({{side * 0.73, -0.07}, {side * 1.1, -0.03}, {side * 1.5, -0.06}}), 0.03, 0.03, rim);
        }
        stroke(smoothed({{-0.11, -0.1}, {0, -0.04}, {0.11, -0.1}}), 0.03, 0.03, rim);
    }
};

} // namespace

void paintFace(const Brush& brush, const Sitter& sitter, const Mask& head) {
    const FacePainter face{brush, sitter, head, featuresOf(sitter.expression.mood), faceWrapOf(sitter)};
    if (face.wrap.openness(0) < -0.85) return;
    for (const double side : {-1.0, 1.0}) face.paintCheek(side);
    face.paintWhiskers();
    for (const double side : {-1.0, 1.0}) {
        if (face.wrap.openness(side * 25) < -0.05) continue;
        face.paintEye(side);
        face.paintBrow(side);
    }
    if (face.wrap.openness(0) > -0.25) {
        paintMouth(brush, sitter, head);
        if (sitter.design.whiskers != stage::Whiskers::None) {
            for (const double side : {-1.0, 1.0}) face.paintMoustache(side);
        }
    }
    if (sitter.design.glasses) face.paintGlasses();
    if (face.wrap.openness(0) > -0.1) face.paintNose();
}

} // namespace troupe::present
