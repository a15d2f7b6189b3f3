#pragma once

#include "formats/process.hpp"

namespace troupe::testing {

/// Runs the built `troupe` command to its end.
[[nodiscard]] formats::Finished runTroupe(std::vector<std::string> arguments, std::string_view input = "");

} // namespace troupe::testing
