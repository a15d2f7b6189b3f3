#pragma once

#include "apps/play/session.hpp"

namespace troupe::play {

/// Plays in real time, by single keys. `Terminal::available` must be true.
[[nodiscard]] apps::ExitStatus playInTerminal(Session& session);

/// piped_player.cpp: prints the transcript with no waiting. The session's plan reads the answers.
[[nodiscard]] apps::ExitStatus playPiped(Session& session);

} // namespace troupe::play
