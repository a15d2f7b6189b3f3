#pragma once

#include "rig/model.hpp"

#include <optional>

namespace troupe::formats {

/// The side of a file's model that is its front, in quarter turns from +z towards +x.
enum class Front : std::uint8_t { PlusZ, PlusX, MinusZ, MinusX };
constexpr std::array<std::string_view, 4> frontNames{"+z", "+x", "-z", "-x"};

/// What the feet of a walk on the spot say about it.
struct Gait {
    std::size_t clip = 0;
    Front front = Front::PlusZ;
    /// In the model's units.
    std::int32_t stride = 0;
};

/// Nothing unless the model has a walk in which one foot after another slides back along one axis.
[[nodiscard]] std::optional<Gait> gaitOf(const rig::Model& model);

/// Turns the root so that `front` faces +z.
void turnToFront(rig::Model& model, Front front);

} // namespace troupe::formats
