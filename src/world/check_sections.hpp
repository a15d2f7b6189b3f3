#pragma once

#include "world/story.hpp"

namespace troupe::world {

/// Times each section in each locale, for a player of either gender. Warns of what `lasts` cuts or leaves out, of a
/// speaker with two lines at once, and of an overlap that cannot be timed.
void checkSections(const Story& story, Diagnostics& found);

} // namespace troupe::world
