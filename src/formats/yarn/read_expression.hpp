#pragma once

#include "formats/yarn/cursor.hpp"

namespace troupe::formats::yarn {

/// Reads an expression and the blanks after it. When there is none, the error says that `wanted` was expected.
[[nodiscard]] Expr readExpression(Cursor& cursor, std::string_view wanted);

} // namespace troupe::formats::yarn
