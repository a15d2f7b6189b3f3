// Props, stairs and doors with no art are built of boxes.
#include "present/figure/painting.hpp"
#include "present/set/view.hpp"
#include "stage/blocks.hpp"

#include <cmath>

namespace troupe::present {
namespace {

Colour litSide(Colour colour, Vector normal) {
    const double light = dot(normal, stage::unitOf({-0.5, 0.75, 0.5}));
    colour.a = 255;
    return light > 0.55 ? mixed(colour, rgb(0xFFEBC8), (light - 0.55) * 1.1)
                        : mixed(colour, filtered(colour, rgb(0x8880B0)), std::min(1.0, (0.55 - light) * 0.9));
}

/// A panelled block has a sunken middle to each side, as a crate or a door has.
void paintBlock(const SetView& view, const stage::Axes& block, Colour colour, bool panelled) {
    const std::array<Vector, 3> axes{block.x, block.y, block.z};
    const double line = 0.7 + view.projection.screen().height / 900.0;
    for (int side = 0; side < 6; ++side) {
        const Vector out = axes[side % 3] * (side < 3 ? 1 : -1);
        const Vector centre = block.origin + out;
        const stage::Camera& camera = view.projection.camera();
        if (dot(out, camera.flat ? Vector{0, camera.tilt, 1} : camera.at - centre) <= 0) continue;
        const auto inset = [&](double margin) {
            const auto shortened = [margin](Vector axis) { return axis - stage::unitOf(axis) * margin; };
            const Vector u = shortened(axes[(side + 1) % 3]);
            const Vector v = shortened(axes[(side + 2) % 3]);
            return Corners{centre - u - v, centre + u - v, centre + u + v, centre - u + v};
        };
        const double narrowest = std::min(lengthOf(axes[(side + 1) % 3]), lengthOf(axes[(side + 2) % 3]));
        const Colour face = litSide(colour, stage::unitOf(out));
        paintSurface(view, inset(0), [&](const Mask& shape) {
            const Brush& brush = view.brush;
            brush.fill(shape, face);
            if (panelled && narrowest > 100) {
                const Points panel = projectPolygon(view.projection, inset(std::min(110.0, narrowest * 0.24)));
                brush.shade(brush.mask(panel) & shape, rgb(0xE8E2E8));
                brush.shade(brush.mask(Path().addBorder(panel, line)) & shape, rgb(0xB4A8B8));
            }
            const Points outline = projectPolygon(view.projection, inset(0));
            brush.fill(brush.mask(Path().addBorder(outline, line * 1.4)) & shape, faded(lineColourOf(face), 0.8));
        });
    }
}

/// Darkens the ground round a block, but nothing that has been built on it.
void paintFootShadow(const SetView& view, const PropBox& box) {
    Brush brush = view.brush;
    brush.target.scenery = &view.depths;
    brush.depth = static_cast<float>(view.projection.toCameraSpace(box.base).z - lengthOf(box.size));
    const double cast = std::min(box.size.y * 0.16, 300.0);
    const stage::Axes turned = PropBox{{}, {2, 0, 2}, {}, box.facing}.axes();
    for (const double spread : {20.0, 60.0, 100.0, 140.0}) {
        Corners corners;
        const ScreenRect foot{-box.size.x / 2 - spread, -box.size.z / 2 - spread - cast, box.size.x + 2 * spread + cast,
                              box.size.z + 2 * spread + cast};
        for (const ScreenPoint point : roundedRect(foot, spread))
            corners.push_back(box.base + turned.along({point.x, 0, point.y}));
        brush.shade(brush.mask(projectPolygon(view.projection, corners)), rgb(0xE6E0EA));
    }
}

} // namespace

void paintBox(const SetView& view, const PropBox& box) {
    paintFootShadow(view, box);
    paintBlock(view, box.axes(), box.colour, true);
}

void paintLink(const SetView& view, const stage::Link& link, stage::SetId set) {
    constexpr std::array<Colour, 4> paints{rgb(0xC08E62), rgb(0x3F8088), rgb(0xE9DCC6), rgb(0xF0C24F)};
    for (const stage::Block& block : blocksOf(link, set)) {
        paintBlock(view, block.axes, view.tinted(paints[static_cast<std::size_t>(block.kind)], 0.15),
                   block.kind == stage::Block::Kind::Door);
    }
}

} // namespace troupe::present
