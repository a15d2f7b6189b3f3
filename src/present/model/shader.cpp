#include "present/model/shader.hpp"

#include <cmath>

namespace troupe::present {
namespace {

FourFloats floatsOf(Colour colour) {
    return FourFloats{1.0F * colour.r, 1.0F * colour.g, 1.0F * colour.b, 1.0F * colour.a};
}

int wrappedTexel(int at, int size, rig::Wrap wrap) {
    if (at >= 0 && at < size) return at;
    if (wrap == rig::Wrap::Clamp) return std::clamp(at, 0, size - 1);
    const int period = wrap == rig::Wrap::Mirror ? 2 * size : size;
    const int within = (at % period + period) % period;
    return within < size ? within : period - 1 - within;
}

FourFloats sampleLevel(const stage::Image& level, const rig::Material& material, float u, float v, bool smooth) {
    const auto bounded = [](float at) { return std::abs(at) < 1e9F ? at : 0; };
    const float x = bounded(u * level.width) - (smooth ? 0.5F : 0);
    const float y = bounded(v * level.height) - (smooth ? 0.5F : 0);
    const int left = static_cast<int>(x) - (x < static_cast<int>(x) ? 1 : 0);
    const int top = static_cast<int>(y) - (y < static_cast<int>(y) ? 1 : 0);
    const auto read = [&](int across, int down) {
        return floatsOf(level.at(wrappedTexel(left + across, level.width, material.wrapAcross),
                                 wrappedTexel(top + down, level.height, material.wrapDown)));
    };
    if (!smooth) return read(0, 0);
    const float right = x - left;
    const FourFloats upper = read(0, 0) * (1 - right) + read(1, 0) * right;
    const FourFloats lower = read(0, 1) * (1 - right) + read(1, 1) * right;
    return upper + (lower - upper) * (y - top);
}

/// Shadows are cool and light is warm, as in the plain set. A toon surface has one soft edge between the two.
FourFloats lightFor(float cosine, bool toon) {
    if (toon) {
        constexpr FourFloats shade{0.87F, 0.79F, 0.84F, 1};
        constexpr FourFloats lit{0.985F, 0.97F, 0.965F, 1};
        constexpr FourFloats sheen{0.05F, 0.05F, 0.04F, 0};
        return shade + (lit - shade) * std::clamp((cosine + 0.14F) * 6, 0.0F, 1.0F) + sheen * cosine;
    }
    constexpr FourFloats shade{0.52F, 0.49F, 0.6F, 1};
    constexpr FourFloats lit{1.05F, 1.03F, 1, 1};
    return shade + (lit - shade) * (cosine > 0 ? 0.18F + 0.82F * cosine : 0.18F + 0.18F * cosine);
}

} // namespace

FacetShader::FacetShader(const Facets& facets, const Facet& facet, Shares perColumn, Shares perRow)
    : material_(*facet.material),
      texture_(material_.texture < 0 ? nullptr : &facets.appearance->textures[material_.texture]),
      corners_{&facets.corners[facet.corners[0]], &facets.corners[facet.corners[1]], &facets.corners[facet.corners[2]]},
      lightBase_(facet.lightBase), lightGain_(facet.lightGain), perColumn_(perColumn), perRow_(perRow) {}

FourFloats FacetShader::texel(const Shares& weighted, float perWeight) const {
    float u = 0;
    float v = 0;
    for (std::size_t i = 0; i < 3; ++i) {
        u += weighted[i] * corners_[i]->shading.uv[0];
        v += weighted[i] * corners_[i]->shading.uv[1];
    }
    const std::vector<stage::Image>& levels = texture_->levels;
    const auto texelsSquared = [&](const Shares& step) {
        float across = 0;
        float down = 0;
        for (std::size_t i = 0; i < 3; ++i) {
            const float pull = step[i] * corners_[i]->weight * perWeight;
            across += pull * (corners_[i]->shading.uv[0] - u) * levels[0].width;
            down += pull * (corners_[i]->shading.uv[1] - v) * levels[0].height;
        }
        return across * across + down * down;
    };
    const float footprint = std::max(texelsSquared(perColumn_), texelsSquared(perRow_));
    if (!(footprint > 1)) return sampleLevel(levels[0], material_, u, v, material_.smooth);
    const float level = std::min(std::log2(footprint) / 2, levels.size() - 1.0F);
    const auto finer = static_cast<std::size_t>(level);
    const FourFloats fine = sampleLevel(levels[finer], material_, u, v, true);
    if (finer + 1 == levels.size()) return fine;
    return fine + (sampleLevel(levels[finer + 1], material_, u, v, true) - fine) * (level - finer);
}

Pixel FacetShader::at(Shares shares) const {
    // The middle of a pixel at an edge may lie outside the facet, and takes the colour of the edge.
    for (std::size_t i = 0; i < 3; ++i) shares[i] = std::max(0.0F, shares[i]) * corners_[i]->weight;
    const float perWeight = 1 / (shares[0] + shares[1] + shares[2]);
    FourFloats colour{};
    float light = 0;
    for (std::size_t i = 0; i < 3; ++i) {
        shares[i] *= perWeight;
        colour += loadFour<FourFloats>(corners_[i]->shading.colour.data()) * shares[i];
        light += corners_[i]->shading.light * shares[i];
    }
    colour *= texture_ == nullptr ? FourFloats{} + 255 : texel(shares, perWeight);
    if (material_.opacity == rig::Opacity::Mask && colour[3] + 0.01F < material_.cutoff * 255) return 0;
    if (material_.lit) colour *= lightFor(lightBase_ + lightGain_ * light, material_.toon);
    const auto channel = [&](int i, int glow) {
        return static_cast<Pixel>(std::min(255.0F, std::max(0.0F, colour[i] + glow + 0.5F)));
    };
    const Pixel alpha = material_.opacity == rig::Opacity::Blend ? channel(3, 0) : 255;
    return alpha << 24 | channel(0, material_.glow.r) << 16 | channel(1, material_.glow.g) << 8 |
           channel(2, material_.glow.b);
}

} // namespace troupe::present
