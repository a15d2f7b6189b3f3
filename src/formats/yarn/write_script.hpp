#pragma once

#include "formats/yarn/page.hpp"
#include "formats/yarn/write_expression.hpp"

namespace troupe::formats::yarn {

/// Writes one Yarn file: the enums and variables that it declares, then a scene for each node.
void writeScript(const Script& script, Page& page, Translation& translation);

} // namespace troupe::formats::yarn
