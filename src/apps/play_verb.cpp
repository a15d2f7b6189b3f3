#include "apps/play_text/terminal.hpp"
#include "apps/play_text/text_player.hpp"

#include <random>

namespace troupe::apps {

namespace {

ExitStatus playStory(const Arguments& arguments) {
    if (arguments.has("--continue") && (arguments.has("--load") || arguments.has("--start")))
        return wrongCall(failure("", "--continue cannot be used with --load or --start"));
    Playthrough playthrough;
    if (const ExitStatus status = setUp(arguments, std::random_device()(), playthrough); status != ExitStatus::Fine)
        return status;
    const bool piped = !play::Terminal::available() || arguments.has("--trace");
    if (piped) playthrough.plan.readLine = readLine;

    play::Session session(arguments, std::move(playthrough));
    if (const auto newest = arguments.has("--continue") ? session.profile().newestSlot() : std::nullopt;
        newest && !session.load(newest->name))
        return fault(failure("", session.takeEvents().back().fields["text"].text()));
    return piped ? play::playPiped(session) : play::playInTerminal(session);
}

} // namespace

Verb playVerb() {
    std::vector<Flag> flags = playFlags({"--choose", "--input", "--record", "--seed", "--start", "--set", "--locale",
                                         "--player-gender", "--until", "--save", "--load", "--watch", "--trace"});
    flags.insert(flags.begin() + 1, {{"--text", "", "Play in the terminal, as it does when there is no display"},
                                     {"--continue", "", "Go on from the newest slot, quick save or autosave"}});
    return {"play", "Play in a window or in the terminal, reloading when a file is saved", "troupe play my-story",
            std::move(flags), playStory};
}

} // namespace troupe::apps
