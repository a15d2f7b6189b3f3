#pragma once

#include "formats/yarn/cursor.hpp"

namespace troupe::formats::yarn {

/// Reads one statement of a node's body, with any comment after it. A command may leave more on the line.
[[nodiscard]] Statement readStatement(Cursor& cursor);

} // namespace troupe::formats::yarn
