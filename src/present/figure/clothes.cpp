// Clothes are drawn in degrees round the body and thousandths of the height above the hips.
#include "present/figure/painting.hpp"

namespace troupe::present {
namespace {

using stage::Material;
using stage::Outfit;

struct Tailor {
    const Brush& brush;
    const Sitter& sitter;
    const Mask& torso;
    Wrap wrap;

    [[nodiscard]] Colour colour(Material material) const { return sitter.design.colourOf(material); }

    /// Straight sides are divided, so that they bend round the body.
    [[nodiscard]] Points draped(const Points& corners) const {
        Points points{corners.front()};
        for (std::size_t i = 1; i < corners.size(); ++i) {
            const ScreenPoint middle{(corners[i - 1].x + corners[i].x) / 2, (corners[i - 1].y + corners[i].y) / 2};
            curveTo(points, middle, corners[i], 10);
        }
        return wrap(points);
    }

    void seam(const Points& corners) const {
        const Path line = Path().addStroke(draped(corners), sitter.line * 0.7);
        brush.fill(brush.mask(line) & torso, faded(lineColourOf(colour(Material::Top)), 0.8));
    }

    void panel(Points corners, Colour cloth) const {
        corners.push_back(corners.front());
        brush.fill(brush.mask(draped(corners)) & torso, cloth);
        seam(corners);
    }

    void band(double bottom, double top, Colour cloth) const {
        const double x = wrap.facing();
        const Points ring =
            draped({{x - 150, bottom}, {x, bottom}, {x + 150, bottom}, {x + 150, top}, {x, top}, {x - 150, top}});
        brush.fill(brush.mask(ring) & torso, cloth);
    }

    void button(double x, double y, Colour paint) const {
        if (wrap.openness(x) > 0.1) brush.fill(brush.mask(wrap(ellipse({x, y}, 4, 6, 16))) & torso, paint);
    }

    void openNeck(double width, double bottom) const {
        panel({{-width, 310}, {0, bottom}, {width, 310}}, colour(Material::Shirt));
    }

    void jacket(Colour darker) const {
        openNeck(30, 135);
        panel({{-5, 284}, {5, 284}, {3, 268}, {8, 190}, {0, 165}, {-8, 190}, {-3, 268}}, colour(Material::Accent));
        for (const double side : {-1.0, 1.0}) {
            panel({{side * 28, 300}, {side * 42, 258}, {side * 30, 246}, {side * 35, 232}, {0, 135}}, darker);
            seam({{side * 28, 62}, {side * 58, 62}});
        }
        seam({{0, 135}, {0, 40}, {12, -30}});
        for (const double y : {112.0, 72.0}) button(7, y, colour(Material::Accent));
    }

    void waistcoat() const {

        for (const double side : {-1.0, 1.0}) {
            panel({{side * 50, 320}, {side * 52, 210}, {side * 90, 165}, {side * 128, 210}, {side * 130, 320}},
                  colour(Material::Shirt));
        }

        openNeck(27, 178);
        seam({{0, 178}, {0, 10}});
        for (const double y : {152.0, 116.0, 80.0}) button(6, y, colour(Material::Accent));
        for (const double side : {-1.0, 1.0}) {
            panel({{0, 268}, {side * 17, 281}, {side * 17, 254}}, colour(Material::Accent));
        }
    }

    void dungarees() const {
        band(118, 340, colour(Material::Shirt));
        for (const double x : {-180.0, 0.0, 180.0}) {
            for (const double side : {-1.0, 1.0}) {
                panel({{x + side * 22, 205}, {x + side * 28, 320}, {x + side * 44, 320}, {x + side * 36, 205}},
                      colour(Material::Top));
            }
            panel({{x - 44, 112}, {x - 37, 214}, {x + 37, 214}, {x + 44, 112}}, colour(Material::Top));
        }
        seam({{-17, 182}, {17, 182}, {15, 142}, {-15, 142}, {-17, 182}});
        for (const double x : {-29.0, 29.0}) button(x, 202, colour(Material::Accent));
    }
};

} // namespace

void paintClothes(const Brush& brush, const Sitter& sitter, const Mask& torso) {
    const double girth = sitter.design.girth;
    const auto section = [girth](double height) {
        const double shoulder = std::clamp((height - 225) / 85, 0.0, 1.0);
        return Wrap::Section{84 * girth, 63 * girth * (1 - 0.62 * shoulder * shoulder), 2, 0};
    };
    const Tailor tailor{brush, sitter, torso, Wrap(sitter.standIn.chest, section)};
    const Colour darker = filtered(tailor.colour(Material::Top), rgb(0xD2CAD8));
    const Colour accent = tailor.colour(Material::Accent);
    switch (sitter.design.outfit) {
    case Outfit::Jumper:
        tailor.band(166, 218, tailor.colour(Material::Shirt));
        tailor.band(176, 208, accent);
        tailor.band(-40, 48, darker);
        break;
    case Outfit::Stripes:
        for (const double y : {72.0, 118.0, 164.0, 210.0}) tailor.band(y, y + 19, tailor.colour(Material::Shirt));

        break;
    case Outfit::Jacket: tailor.jacket(darker); break;
    case Outfit::Waistcoat: tailor.waistcoat(); break;
    case Outfit::Dungarees: tailor.dungarees(); break;
    case Outfit::Coat:
        tailor.seam({{-24, 280}, {-24, 40}});
        tailor.band(40, 98, darker);
        for (const double y : {212.0, 170.0, 128.0}) {
            for (const double x : {-14.0, 14.0}) tailor.button(x, y, rgb(0xF3DFAE));
        }
        tailor.panel({{10, 290}, {34, 290}, {40, 160}, {17, 154}}, accent);
        break;
    case Outfit::Dress:
        tailor.band(40, 106, accent);
        for (const double side : {-1.0, 1.0}) {
            tailor.panel(smoothed({{0, 284}, {side * 4, 240}, {side * 42, 252}, {side * 36, 305}}, 6),
                         tailor.colour(Material::Shirt));
        }
        for (const double y : {222.0, 186.0, 150.0}) tailor.button(0, y, tailor.colour(Material::Shirt));
        break;
    }
}

} // namespace troupe::present
