#pragma once

#include "formats/yarn/report.hpp"

namespace troupe::formats::yarn {

/// Reads the nodes of one of `report.files()`.
[[nodiscard]] Script readScript(std::uint32_t file, Report& report);

} // namespace troupe::formats::yarn
