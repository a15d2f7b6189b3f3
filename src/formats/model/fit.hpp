#pragma once

#include "formats/model/draft.hpp"

namespace troupe::formats::draft {

/// Picks the unit, moves what it can of each scale into offsets and meshes, and rounds. What the integers cannot hold
/// is refused by the name of its node, in an error that names no file.
[[nodiscard]] Result<rig::Model> fit(Draft draft);

} // namespace troupe::formats::draft
