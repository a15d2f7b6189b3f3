#pragma once

#include "present/draw/lanes.hpp"
#include "present/model/facets.hpp"

namespace troupe::present {

/// The colours of one facet.
class FacetShader {
public:
    /// How much of each corner there is in a point of the screen.
    using Shares = std::array<float, 3>;

    /// `perColumn` and `perRow` are how the shares change from pixel to pixel.
    FacetShader(const Facets& facets, const Facet& facet, Shares perColumn, Shares perRow);

    /// The top byte is alpha, which is 0 where a mask cuts the facet away.
    [[nodiscard]] Pixel at(Shares shares) const;

private:
    [[nodiscard]] FourFloats texel(const Shares& weighted, float perWeight) const;

    const rig::Material& material_;
    const rig::Texture* texture_;
    std::array<const FacetCorner*, 3> corners_;
    float lightBase_;
    float lightGain_;
    Shares perColumn_;
    Shares perRow_;
};

} // namespace troupe::present
