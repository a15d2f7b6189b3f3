#pragma once

#include "present/draw/canvas.hpp"
#include "rig/appearance.hpp"

// A posed model as triangles on the screen.
namespace troupe::present {

/// What moves the features of a stand-in model's face. Each is from 0 to 1.
struct ModelFace {
    double blink = 0;
    double gape = 0;

    bool operator==(const ModelFace&) const = default;
};

struct PosedModel {
    const rig::Appearance* appearance = nullptr;
    /// From each part's frame, in the model's units, into the set.
    std::vector<stage::Axes> parts;
    stage::Looks looks;
    ModelFace face;

    bool operator==(const PosedModel&) const = default;
};

/// Corners are put on a grid this much finer than pixels, so that neighbouring triangles meet exactly.
constexpr int subpixels = 64;

/// What varies across a triangle.
struct Shading {
    /// Red, green, blue and alpha, from 0 to 1.
    std::array<float, 4> colour{};
    std::array<float, 2> uv{};
    /// The cosine of the angle to the light.
    float light = 0;
};

struct FacetCorner {
    std::int32_t x = 0;
    std::int32_t y = 0;
    /// See `Facets::rankOf`.
    double rank = 0;
    /// One over the depth, or 1 for a flat camera.
    float weight = 1;
    Shading shading;
};

struct Facet {
    /// Clockwise on the screen.
    std::array<std::uint32_t, 3> corners{};
    const rig::Material* material = nullptr;
    /// The light at a corner is `lightBase + lightGain * light`, which turns a back face round or makes a face flat.
    float lightBase = 0;
    float lightGain = 1;
    PixelRect reach;
};

struct Facets {
    const rig::Appearance* appearance = nullptr;
    bool flat = false;
    std::vector<FacetCorner> corners;
    std::vector<Facet> solid;
    /// Those that let what is behind show through.
    std::vector<Facet> sheer;
    PixelRect reach;

    /// A measure that grows with depth and, unlike depth, changes evenly across a triangle on the screen.
    [[nodiscard]] double rankOf(double depth) const { return flat ? depth - stage::flatDepth : -1 / depth; }
    [[nodiscard]] double depthOf(double rank) const { return flat ? rank + stage::flatDepth : -1 / rank; }
};

/// Skins, lights, culls and clips. The light is at the viewer's upper left, as it is for stand-ins.
[[nodiscard]] Facets facetsOf(const PosedModel& model, const stage::Projection& projection);

} // namespace troupe::present
