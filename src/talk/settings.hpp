#pragma once

#include "talk/talk.hpp"

namespace troupe::talk {

/// The player's preferences, under whatever this playthrough has assigned.
[[nodiscard]] Preferences settingsOf(const Talk& talk);

/// For a host's menu: takes the player's new preferences. One that has changed wins over what the story assigned.
void prefer(Talk& talk, const Preferences& preferences);

/// What the keys 0 to 9 do. It raises `volume`, so that a host can keep the new preference.
void turnVolume(Talk& talk, int volume);

void addSettings(script::Vocabulary& vocabulary);

} // namespace troupe::talk
