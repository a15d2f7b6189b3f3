#pragma once

#include "base/result.hpp"
#include "life/life.hpp"
#include "life/music/music.hpp"
#include "rig/rig.hpp"
#include "screenplay/locale.hpp"
#include "screenplay/sections.hpp"
#include "talk/talk.hpp"
#include "world/host.hpp"
#include "world/input.hpp"
#include "world/story.hpp"

namespace troupe::world {

/// A runtime with every system attached: all the state that there is. Loading builds a new one and swaps it in.
struct Systems {
    Systems(const Story& story, std::uint64_t seed, bool eagerCollection,
            const script::Limits& atMost = script::highestLimits);

    /// The picture in which clicks are given.
    stage::ScreenSize screen;
    script::Runtime runtime;
    stage::Stage stage;
    screenplay::Locale locale;
    talk::Talk talk;
    screenplay::Sections sections;
    life::Music music;
    Host host{runtime};
    rig::Rig rig;
    life::Life life{runtime, stage, talk};
};

/// inputs.cpp: hands an input to the system that it is for.
[[nodiscard]] Status apply(Systems& systems, const Input& input);

/// locale.cpp: rewords and re-times what is being said or asked.
[[nodiscard]] Status changeLocale(Systems& systems, std::string_view locale);

/// tickets.cpp: after a load, tells the host what is on screen and which tickets are open. What the save's host had
/// taken over and this one has not goes back to the engine, and the other way round.
void announceAgain(Systems& systems, const Takeover& takeover);
/// False when the ticket is not open.
bool finishTicket(Systems& systems, script::Ticket ticket, const Data& value);

} // namespace troupe::world
