#pragma once

#include "apps/play/session.hpp"
#include "apps/play_window/pen.hpp"

namespace troupe::play {

/// The authors' overlay: floors, paths, stairs and marks over the set, and fibers and values beside it.
void drawInspector(Pen& pen, const Session& session, const stage::Tableau& tableau, present::ScreenSize screen);

} // namespace troupe::play
