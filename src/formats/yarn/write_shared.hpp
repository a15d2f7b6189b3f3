#pragma once

#include "formats/yarn/page.hpp"
#include "formats/yarn/write_expression.hpp"

// What the scripts share. These are written last, as writing the scripts finds out what is needed.
namespace troupe::formats::yarn {

/// The characters, the variables that no script declares, and the game's commands.
void writeSharedDeclarations(Page& page, Translation& translation);

/// A stub for each of the game's functions.
void writeStubs(Page& page, const Translation& translation);

/// Troupe versions of those of Yarn's own functions that the scripts use.
void writeHelpers(Page& page, Translation& translation);

} // namespace troupe::formats::yarn
