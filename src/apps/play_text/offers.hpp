#pragma once

#include "world/world.hpp"

namespace troupe::play {

/// A row that a player in the terminal can pick.
struct Offer {
    std::string text;
    world::Input input;
};

/// The options of the open choice, which may be the buttons of an overlay. Otherwise, while nobody is speaking to the
/// player, whatever on the set answers a click.
[[nodiscard]] std::vector<Offer> offersOf(const world::World& world);

} // namespace troupe::play
