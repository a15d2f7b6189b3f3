// Props, stairs and doors with no art are built of boxes.
#include "present/figure/painting.hpp"
#include "present/set/view.hpp"

#include <cmath>

namespace troupe::present {
namespace {

/// The origin is the middle of the box, and each axis reaches the middle of a side.
using Block = stage::Axes;

Colour litSide(Colour colour, Vector normal) {
    const double light = dot(normal, stage::unitOf({-0.5, 0.75, 0.5}));
    colour.a = 255;
    return light > 0.55 ? mixed(colour, rgb(0xFFEBC8), (light - 0.55) * 1.1)
                        : mixed(colour, filtered(colour, rgb(0x8880B0)), std::min(1.0, (0.55 - light) * 0.9));
}

/// A panelled block has a sunken middle to each side, as a crate or a door has.
void paintBlock(const SetView& view, const Block& block, Colour colour, bool panelled) {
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
    for (const double spread : {20.0, 60.0, 100.0, 140.0}) {
        Corners corners;
        const ScreenRect foot{-box.size.x / 2 - spread, -box.size.z / 2 - spread - cast, box.size.x + 2 * spread + cast,
                              box.size.z + 2 * spread + cast};
        for (const ScreenPoint point : roundedRect(foot, spread))
            corners.push_back(box.base + Vector{point.x, 0, point.y});
        brush.shade(brush.mask(projectPolygon(view.projection, corners)), rgb(0xE6E0EA));
    }
}

void paintFlight(const SetView& view, Vector from, Vector to, double width) {
    if (from.y > to.y) std::swap(from, to);
    const Vector run{to.x - from.x, 0, to.z - from.z};
    const Vector along = lengthOf(run) > 1 ? stage::unitOf(run) : Vector{0, 0, -1};
    const int steps = static_cast<int>(std::clamp(std::round((to.y - from.y) / 190), 1.0, 200.0));
    const double tread = std::max(60.0, lengthOf(run) / steps / 2);
    for (int step = 0; step < steps; ++step) {
        // The line that feet follow passes through the middle of each tread.
        const Vector top = from + (to - from) * ((step + 0.5) / steps);
        const double half = std::max(40.0, (top.y - from.y) / 2);
        paintBlock(view,
                   {top - Vector{0, half, 0}, Vector{along.z, 0, -along.x} * (width / 2), {0, half, 0}, along * tread},
                   view.tinted(rgb(0xC08E62), 0.15), false);
    }
}

void paintDoor(const SetView& view, Vector sill, Vector through, double width) {
    constexpr double halfHeight = 1050;
    const Vector z = stage::unitOf(through);
    const Vector x{z.z, 0, -z.x};
    const Vector y{0, 1, 0};
    const Colour frame = rgb(0xE9DCC6);
    paintBlock(view, {sill + y * halfHeight, x * (width / 2), y * halfHeight, z * 25}, view.tinted(rgb(0x3F8088), 0.3),
               true);
    for (const double side : {-1.0, 1.0}) {
        paintBlock(view, {sill + x * (side * (width / 2 + 50)) + y * halfHeight, x * 50, y * halfHeight, z * 70}, frame,
                   false);
    }
    paintBlock(view, {sill + y * (2 * halfHeight + 55), x * (width / 2 + 130), y * 55, z * 85}, frame, false);
    paintBlock(view, {sill + x * (width / 2 - 70) + y * 1000, x * 28, y * 28, z * 70}, rgb(0xF0C24F), false);
}

} // namespace

void paintBox(const SetView& view, const PropBox& box) {
    const Vector half = box.size * 0.5;
    paintFootShadow(view, box);
    paintBlock(view, {box.base + Vector{0, half.y, 0}, {half.x, 0, 0}, {0, half.y, 0}, {0, 0, half.z}}, box.colour,
               true);
}

void paintLink(const SetView& view, const stage::Link& link, stage::SetId set) {
    if (link.points.size() < 2 || (link.set != set && link.farSet != set)) return;
    if (link.kind == stage::Link::Kind::Stairs) {
        for (std::size_t i = 1; i < link.points.size(); ++i) {
            paintFlight(view, toVector(link.points[i - 1]), toVector(link.points[i]), link.width);
        }
        return;
    }
    const Vector first = toVector(link.points.front());
    const Vector last = toVector(link.points.back());
    if (link.set == link.farSet && first.y == last.y && first != last) {
        return paintDoor(view, (first + last) * 0.5, last - first, link.width);
    }
    // A door that leads elsewhere stands just behind its end, facing the middle of the set along x or z.
    const auto paintEnd = [&](Vector end) {
        const Vector out =
            std::abs(end.x) > 2 * std::abs(end.z) ? Vector{end.x, 0, 0} : Vector{0, 0, end.z > 0 ? 1.0 : -1.0};
        paintDoor(view, end + stage::unitOf(out) * 350, out, link.width);
    };
    if (link.set == set) paintEnd(first);
    if (link.farSet == set) paintEnd(last);
}

} // namespace troupe::present
