#pragma once

#include "rig/model.hpp"

#include <span>

// A posed body: what is drawn, what holds things and what is hit.
namespace troupe::rig {

/// Places in a pose are in sixteenths of a millimetre, the finest that fits the whole stage into 32 bits.
constexpr std::int32_t finePerMillimetre = 16;

struct PosedPart {
    /// Transposed, so each row is one of the part's axes in the world, with the part's scale in its length.
    Matrix intoPart = noTurn;
    Long3 joint{};

    bool operator==(const PosedPart&) const = default;
};

struct Pose {
    const Model* model = nullptr;
    /// With the character's height and scale.
    double millimetresPerUnit = 1;
    /// One for each of the model's.
    std::vector<PosedPart> parts;
    /// The y of the lowest joint.
    std::int32_t lowestJoint = 0;

    bool operator==(const Pose&) const = default;
};

/// Three rows of four, for drawing: from model units in a part's frame to millimetres in the world.
using Affine = std::array<std::array<double, 4>, 3>;
[[nodiscard]] Affine partToWorld(const Pose& pose, std::size_t part);

/// The model by itself at the origin and its own size, `microseconds` into a clip, or at rest when `clip` is null.
[[nodiscard]] Pose poseAlone(const Model& model, const Clip* clip, std::uint32_t microseconds);

} // namespace troupe::rig
