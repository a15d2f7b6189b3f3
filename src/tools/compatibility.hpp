#pragma once

#include "script/program.hpp"

namespace troupe::tools {

/// Tries every place where the old story could wait in the new one. A place that would not load is an error, or a
/// warning when the new story has `on lost`. A variable that would be dropped is a warning.
[[nodiscard]] Diagnostics checkAgainst(const script::Program& now, const script::Program& old);

} // namespace troupe::tools
