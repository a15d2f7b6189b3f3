#pragma once

#include "rig/model.hpp"

#include <filesystem>

namespace troupe::testing {

/// Shares of the model's height, from its lowest vertex to its highest at rest.
struct WorstErrors {
    double joint = 0;
    double vertex = 0;
};

/// Compares the model, at rest and through each clip, with the file evaluated in doubles by the formulas of the glTF
/// specification. It shares no code with the importer, and reads only plain accessors and lists of triangles.
[[nodiscard]] WorstErrors errorsAgainstDoubles(const std::filesystem::path& file, const rig::Model& model);

} // namespace troupe::testing
