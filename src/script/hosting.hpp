#pragma once

#include "script/system.hpp"

#include <functional>

namespace troupe::script {

/// Names work that the host has been handed. 0 names none. No script can see one, so the hash leaves them out.
using Ticket = std::uint32_t;

/// What a host has taken over from the engine.
struct Hosting {
    bool lines = false;
    bool walks = false;
    /// Starts a command that the story declares, and `system` is then waited for. Unset, they finish at once.
    std::function<Outcome(Call&)> carryOut;
    SystemId system;

    /// It never goes back, even at a load, so a ticket from an abandoned future is not mistaken for a new one.
    Ticket lastTicket = 0;
    /// Holds the clock until the host has had the chance to finish the newest ticket at once.
    bool pausing = false;

    Ticket issue() {
        pausing = true;
        if (++lastTicket == 0) ++lastTicket;
        return lastTicket;
    }
};

} // namespace troupe::script
