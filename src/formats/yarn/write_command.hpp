#pragma once

#include "formats/yarn/write_expression.hpp"

namespace troupe::formats::yarn {

/// `<<stop>>`, `<<wait>>` or one of the game's commands, as a statement.
[[nodiscard]] std::string writeCommand(const Statement& command, Translation& translation);

} // namespace troupe::formats::yarn
