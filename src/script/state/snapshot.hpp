#pragma once

#include "script/runtime.hpp"

// State by index: valid only for the program that made it, in this process. It is trusted, and never checked.
namespace troupe::script {

[[nodiscard]] std::string snapshotOf(Runtime& runtime);
void restoreSnapshot(Runtime& runtime, std::string_view snapshot);

/// Covers all story state, and nothing ambient.
[[nodiscard]] std::uint64_t hashOf(Runtime& runtime);

} // namespace troupe::script
