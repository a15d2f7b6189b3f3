#include "apps/play_text/text_player.hpp"

#include "tools/transcript.hpp"
#include "tools/watchdog.hpp"

#include <unistd.h>

namespace troupe::play {

apps::ExitStatus playPiped(Session& session) {
    // Nobody can press a key here, so a story that goes on for ever is left once it has long stopped asking.
    const Millis unattended = session.arguments().has("--until") ? endOfTime : std::chrono::hours(1);
    const bool traces = session.arguments().has("--trace");
    session.autosaves = false;
    tools::Watchdog watchdog(std::nullopt);
    apps::ExitStatus status = apps::ExitStatus::Fine;
    Millis answeredAt = session.world().now();
    std::size_t answers = 0;
    for (State state = State::Going; state == State::Going;) {
        state = session.step(answeredAt + unattended);
        for (const world::Event& event : session.takeEvents()) {
            apps::print(traces ? toJson(event) + "\n" : tools::transcriptOf(event));
            if (event.name == "player" && event.fields["what"].text() == "problems") apps::report(session.problems);
            if (event.name != "chosen" && event.name != "typed") continue;
            answeredAt = event.time;
            ++answers;
        }
        // Someone who is typing may try again.
        if (state == State::Refused && isatty(STDIN_FILENO) != 0) state = State::Going;
        if (state == State::Refused) status = apps::ExitStatus::Fault;
        if (state == State::TimeUp && !session.timeIsUp())
            apps::report({{},
                          "stopped after an hour of story time with no choice",
                          "--until sets another limit",
                          "",
                          Severity::Note});
        if (const Status alive = watchdog.check(session.world(), answers); !alive) {
            status = apps::fault(alive.error());
            break;
        }
    }
    return std::max(status, session.finish());
}

} // namespace troupe::play
