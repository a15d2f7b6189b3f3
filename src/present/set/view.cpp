#include "present/set/view.hpp"

namespace troupe::present {

Colour SetView::tinted(Colour colour, double share) const {
    if (!set.colour) return colour;
    const double wanted = brightnessOf(colour);
    const double given = brightnessOf(*set.colour);
    Colour matched = given > wanted ? mixed(*set.colour, rgb(0), 1 - wanted / given)
                                    : mixed(*set.colour, rgb(0xFFFFFF), (wanted - given) / (1.001 - given) * 0.7);
    matched.a = colour.a;
    return mixed(colour, matched, share);
}

Points projectPolygon(const stage::Projection& projection, const Corners& corners) {
    Points points;
    if (corners.empty()) return points;
    const auto add = [&](Vector seen) {
        const stage::Projected place = projection.toScreen(seen);
        points.push_back({place.x, place.y});
    };
    Vector from = projection.toCameraSpace(corners.back());
    for (const Vector corner : corners) {
        const Vector to = projection.toCameraSpace(corner);
        if ((from.z < stage::nearestDepth) != (to.z < stage::nearestDepth)) {
            add(from + (to - from) * ((stage::nearestDepth - from.z) / (to.z - from.z)));
        }
        if (to.z >= stage::nearestDepth) add(to);
        from = to;
    }
    return points;
}

void paintSurface(const SetView& view, const Corners& corners, const std::function<void(const Mask&)>& paint) {
    Vector normal;
    double nearest = stage::infinitelyFar;
    double farthest = stage::nearestDepth;
    for (std::size_t i = 0; i < corners.size(); ++i) {
        normal = normal + stage::cross(corners[i] - corners[0], corners[(i + 1) % corners.size()] - corners[0]);
        const double depth = std::max(stage::nearestDepth, view.projection.toCameraSpace(corners[i]).z);
        nearest = std::min(nearest, depth);
        farthest = std::max(farthest, depth);
    }
    // One over the depth changes evenly along a row.
    const auto closeness = [&](int x, int y) {
        const stage::Ray ray = view.projection.rayThrough(x + 0.5, y + 0.5);
        const double value = dot(normal, ray.direction) / dot(normal, corners[0] - ray.origin);
        return value > 1 / farthest ? std::min(value, 1 / nearest) : 1 / farthest;
    };
    // The border makes neighbouring surfaces overlap, so that no sky shows between them.
    const Points outline = projectPolygon(view.projection, corners);
    Mask showing;
    for (const Span& span : view.brush.mask(Path(outline).addBorder(outline, 1)).spans) {
        const int left = span.left();
        const int count = span.right() - left;
        const double first = closeness(left, span.y());
        const double step = count > 1 ? (closeness(left + count - 1, span.y()) - first) / (count - 1) : 0;
        float* depths = view.depths.rowFor(span.y(), static_cast<float>(nearest)) + left;
        for (int i = 0; i < count; ++i) {
            const int start = i;
            for (; i < count; ++i) {
                const auto depth = static_cast<float>(1 / (first + step * i));
                if (depth > depths[i] + 2) break;
                if (span.coverage >= stage::clickableAlpha) depths[i] = depth;
            }
            if (i > start) showing.spans.push_back({span.begin + start, span.begin + i, span.coverage});
        }
    }
    if (!showing.spans.empty()) paint(showing);
}

} // namespace troupe::present
