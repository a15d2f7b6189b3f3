#include "present/model/facets.hpp"

#include "present/figure/painting.hpp"
#include "present/model/skin.hpp"

#include <cmath>

namespace troupe::present {
namespace {

/// A corner before the division by depth, where straight lines are still straight.
struct LooseCorner {
    double x = 0;
    double y = 0;
    double divisor = 1;
    double depth = 0;
    Shading shading;
};

constexpr int clipPlanes = 5;
/// Triangles are cut this many pixels outside the screen.
constexpr double clipMargin = 16;

LooseCorner cornerBetween(const LooseCorner& a, const LooseCorner& b, double share) {
    const auto mix = [share](auto from, auto to) { return static_cast<decltype(from)>(from + (to - from) * share); };
    LooseCorner corner{mix(a.x, b.x), mix(a.y, b.y), mix(a.divisor, b.divisor), mix(a.depth, b.depth)};
    for (std::size_t i = 0; i < 4; ++i) corner.shading.colour[i] = mix(a.shading.colour[i], b.shading.colour[i]);
    for (std::size_t i = 0; i < 2; ++i) corner.shading.uv[i] = mix(a.shading.uv[i], b.shading.uv[i]);
    corner.shading.light = mix(a.shading.light, b.shading.light);
    return corner;
}

Colour colourWorn(const rig::Material& material, const stage::Looks& looks) {
    const std::array<std::optional<Colour>, 5> chosen{std::nullopt, looks.skin, looks.hair, looks.eyes, looks.clothes};
    Colour colour = chosen[static_cast<std::size_t>(material.look)].value_or(material.colour);
    colour.a = material.colour.a;
    return colour;
}

std::array<float, 4> sharesOf(Colour a, Colour b) {
    constexpr float full = 255.0F * 255.0F;
    return {a.r * b.r / full, a.g * b.g / full, a.b * b.b / full, a.a * b.a / full};
}

class FacetMaker {
public:
    FacetMaker(const PosedModel& model, const stage::Projection& projection)
        : model_(model), projection_(projection),
          lens_(projection.toScreen({0, 0, 1})), facets_{model.appearance, projection.camera().flat} {
        const stage::Vector back = stage::directionOf(facets_.flat ? 0 : projection.camera().yaw * 256 / 360);
        light_ = stage::unitOf(stage::Vector{-back.z, 0, back.x} * 0.48 + stage::Vector{0, 0.62, 0} + back * 0.62);
    }

    void add(const rig::Mesh& mesh) {
        const std::vector<SkinnedVertex> vertices = skinned(mesh, model_);
        if (vertices.empty()) return;
        const rig::Material& material = model_.appearance->materials[mesh.material];
        const Colour colour = colourWorn(material, model_.looks);
        loose_.clear();
        for (std::size_t i = 0; i < vertices.size(); ++i) {
            loose_.push_back(seen(vertices[i].at));
            loose_.back().shading = {sharesOf(colour, mesh.vertices[i].colour), mesh.vertices[i].uv,
                                     static_cast<float>(dot(vertices[i].normal, light_))};
        }
        addTriangles(mesh, vertices, material, false);
        if (!material.outlined) return;

        // The line is the inside of a copy that is a little larger on the screen.
        static constexpr rig::Material ink{.lit = false};
        for (std::size_t i = 0; i < vertices.size(); ++i) {
            swell(loose_[i], vertices[i]);
            loose_[i].shading.colour = sharesOf(lineColourOf(filtered(colour, mesh.vertices[i].colour)), rgb(0xFFFFFF));
        }
        addTriangles(mesh, vertices, ink, true);
    }

    Facets finish() { return std::move(facets_); }

private:
    [[nodiscard]] LooseCorner seen(stage::Vector place) const {
        const stage::Vector v = projection_.toCameraSpace(place);
        const double divisor = facets_.flat ? 1 : v.z;
        const double focal = lens_.pixelsPerMillimetre;
        return {lens_.x * divisor + v.x * focal, lens_.y * divisor - v.y * focal, divisor, v.z};
    }

    void swell(LooseCorner& corner, const SkinnedVertex& vertex) const {
        constexpr double leastPixels = 0.7;
        constexpr double lineMillimetres = 2.2;
        if (corner.divisor <= 0) return;
        const LooseCorner out = seen(vertex.at + vertex.normal);
        const double focal = lens_.pixelsPerMillimetre;
        const double across = (out.x - corner.x * out.divisor / corner.divisor) / focal;
        const double down = (out.y - corner.y * out.divisor / corner.divisor) / focal;
        const double push =
            (leastPixels * corner.divisor + lineMillimetres * focal) / std::max(0.6, std::hypot(across, down));
        corner.x += across * push;
        corner.y += down * push;
    }

    /// Negative outside.
    [[nodiscard]] double clearance(const LooseCorner& corner, int plane) const {
        const ScreenSize screen = projection_.screen();
        switch (plane) {
        case 0: return corner.depth - stage::nearestDepth;
        case 1: return corner.x + clipMargin * corner.divisor;
        case 2: return corner.y + clipMargin * corner.divisor;
        case 3: return (std::min(screen.width, longestSide) + clipMargin) * corner.divisor - corner.x;
        default: return (std::min(screen.height, longestSide) + clipMargin) * corner.divisor - corner.y;
        }
    }

    /// A bit for each plane that it is outside.
    [[nodiscard]] unsigned outsideOf(const LooseCorner& corner) const {
        unsigned planes = 0;
        for (int plane = 0; plane < clipPlanes; ++plane) planes |= clearance(corner, plane) >= 0 ? 0 : 1U << plane;
        return planes;
    }

    std::uint32_t keep(const LooseCorner& corner) {
        const auto snapped = [&](double at) {
            const double pixels = at / corner.divisor;
            return std::abs(pixels) < 2 * longestSide ? static_cast<std::int32_t>(std::floor(pixels * subpixels + 0.5))
                                                      : 0;
        };
        facets_.corners.push_back({snapped(corner.x), snapped(corner.y),
                                   facets_.rankOf(std::max(stage::nearestDepth, corner.depth)),
                                   static_cast<float>(1 / corner.divisor), corner.shading});
        return static_cast<std::uint32_t>(facets_.corners.size() - 1);
    }

    void addTriangles(const rig::Mesh& mesh, std::span<const SkinnedVertex> vertices, const rig::Material& material,
                      bool insideOut) {
        const auto first = static_cast<std::uint32_t>(facets_.corners.size());
        outside_.clear();
        for (const LooseCorner& corner : loose_) {
            outside_.push_back(outsideOf(corner));
            keep(outside_.back() == 0 ? corner : LooseCorner{});
        }
        for (std::size_t i = 0; i < mesh.corners.size(); i += 3) {
            const std::uint32_t a = mesh.corners[i];
            std::uint32_t b = mesh.corners[i + 1];
            std::uint32_t c = mesh.corners[i + 2];
            if ((outside_[a] & outside_[b] & outside_[c]) != 0) continue;
            if (vertices[a].mirrored != insideOut) std::swap(b, c);
            Facet facet{{first + a, first + b, first + c}, &material};
            if (vertices[a].normal == stage::Vector{}) {
                const stage::Vector normal = cross(vertices[b].at - vertices[a].at, vertices[c].at - vertices[a].at);
                facet.lightBase = static_cast<float>(dot(stage::unitOf(normal), light_));
                facet.lightGain = 0;
            }
            if ((outside_[a] | outside_[b] | outside_[c]) == 0) {
                addFacet(facet);
            } else {
                addClipped(facet, {loose_[a], loose_[b], loose_[c]});
            }
        }
    }

    void addClipped(Facet facet, std::vector<LooseCorner> polygon) {
        for (int plane = 0; plane < clipPlanes; ++plane) {
            std::vector<LooseCorner> inside;
            for (std::size_t i = 0; i < polygon.size(); ++i) {
                const LooseCorner& from = polygon[i];
                const LooseCorner& to = polygon[(i + 1) % polygon.size()];
                const double here = clearance(from, plane);
                const double there = clearance(to, plane);
                if (!std::isfinite(here - there)) return;
                // Always from the inside, so that two triangles cut the edge that they share at one point.
                if (here >= 0) inside.push_back(from);
                if (here >= 0 && there < 0) inside.push_back(cornerBetween(from, to, here / (here - there)));
                if (here < 0 && there >= 0) inside.push_back(cornerBetween(to, from, there / (there - here)));
            }
            polygon = std::move(inside);
        }
        const auto first = static_cast<std::uint32_t>(facets_.corners.size());
        for (const LooseCorner& corner : polygon) keep(corner);
        for (std::uint32_t i = 2; i < polygon.size(); ++i) {
            facet.corners = {first, first + i - 1, first + i};
            addFacet(facet);
        }
    }

    /// It comes with its front anticlockwise.
    void addFacet(Facet facet) {
        const FacetCorner& a = facets_.corners[facet.corners[0]];
        const FacetCorner& b = facets_.corners[facet.corners[1]];
        const FacetCorner& c = facets_.corners[facet.corners[2]];
        const std::int64_t clockwise = std::int64_t{b.x - a.x} * (c.y - a.y) - std::int64_t{b.y - a.y} * (c.x - a.x);
        if (clockwise == 0 || (clockwise > 0 && !facet.material->doubleSided)) return;
        if (clockwise > 0) {
            facet.lightBase = -facet.lightBase;
            facet.lightGain = -facet.lightGain;
        } else {
            std::swap(facet.corners[1], facet.corners[2]);
        }
        facet.reach = {std::min({a.x, b.x, c.x}) / subpixels, std::min({a.y, b.y, c.y}) / subpixels,
                       std::max({a.x, b.x, c.x}) / subpixels + 1, std::max({a.y, b.y, c.y}) / subpixels + 1};
        facets_.reach = facets_.reach.empty() ? facet.reach : facets_.reach.joined(facet.reach);
        (facet.material->opacity == rig::Opacity::Blend ? facets_.sheer : facets_.solid).push_back(facet);
    }

    const PosedModel& model_;
    const stage::Projection& projection_;
    /// The middle of the picture, and the pixels for a millimetre at a depth of one.
    stage::Projected lens_;
    stage::Vector light_;
    Facets facets_;
    std::vector<LooseCorner> loose_;
    std::vector<unsigned> outside_;
};

} // namespace

Facets facetsOf(const PosedModel& model, const stage::Projection& projection) {
    FacetMaker maker(model, projection);
    for (const rig::Mesh& mesh : model.appearance->meshes) maker.add(mesh);
    return maker.finish();
}

} // namespace troupe::present
