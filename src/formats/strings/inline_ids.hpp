#pragma once

#include "base/result.hpp"
#include "script/program.hpp"

namespace troupe::formats {

/// Writes `#line:` after each line that can take a tag and has none, leaving every other byte of the scripts as it is.
/// Gives how many it wrote.
[[nodiscard]] Result<std::size_t> writeIdsInline(const script::Program& program);

} // namespace troupe::formats
