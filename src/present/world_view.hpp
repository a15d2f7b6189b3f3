#pragma once

#include "present/moment.hpp"
#include "present/sound/mixer.hpp"
#include "world/world.hpp"

// What a world looks and sounds like now. Both only read it.
namespace troupe::present {

/// Valid until the world next runs. With no `recordings`, lips follow the text and not the voice.
[[nodiscard]] Moment momentOf(const world::World& world, screenplay::Recordings* recordings = nullptr);

[[nodiscard]] Soundscape soundscapeOf(const world::World& world);

} // namespace troupe::present
