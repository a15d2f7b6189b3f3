#pragma once

#include "stage/stage.hpp"

// The stage's part in `music.play` and `music.stop`.
namespace troupe::stage {

/// Starts the piece `name` with the modifiers of `call`, unless it is looping already. Gives its serial.
std::uint64_t playMusic(Stage& stage, const script::Call& call, std::string_view name);
void stopMusic(Stage& stage, Millis fadeOut);

} // namespace troupe::stage
