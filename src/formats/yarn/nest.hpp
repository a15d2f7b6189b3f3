#pragma once

#include "formats/yarn/report.hpp"

namespace troupe::formats::yarn {

/// Makes a tree of a node's statements: options by their indentation, and other blocks by their closing commands.
[[nodiscard]] std::vector<Statement> nest(std::vector<Statement> flat, Report& report);

} // namespace troupe::formats::yarn
