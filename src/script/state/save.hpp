#pragma once

#include "base/result.hpp"
#include "script/runtime.hpp"

// State by name, as a tree that a later release or an edited story can read. docs/saves.md has the format.
namespace troupe::script {

[[nodiscard]] Data saveState(Runtime& runtime);
/// Only the `persistent` globals.
[[nodiscard]] Data savePersistent(Runtime& runtime);

/// What a save has that the story no longer does, a sentence each.
using LoadNotes = std::vector<std::string>;

/// Reads into a fresh runtime, which must be thrown away if this fails. `version` goes to `on load`. `persistent`, from
/// `savePersistent`, takes the place of the save's own values of those globals.
[[nodiscard]] Result<LoadNotes> loadState(Runtime& runtime, const Data& save, const Data& version,
                                          const Data& persistent);
[[nodiscard]] Status loadPersistent(Runtime& runtime, const Data& persistent);

} // namespace troupe::script
