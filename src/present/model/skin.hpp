#pragma once

#include "present/model/facets.hpp"

namespace troupe::present {

/// A vertex in the set.
struct SkinnedVertex {
    stage::Vector at;
    /// Of length 1, or 0 where the mesh gives none.
    stage::Vector normal;
    /// Its bones turn it inside out, so its triangles run the other way round.
    bool mirrored = false;
};

/// Empty for a feature that the face is not showing.
[[nodiscard]] std::vector<SkinnedVertex> skinned(const rig::Mesh& mesh, const PosedModel& model);

} // namespace troupe::present
