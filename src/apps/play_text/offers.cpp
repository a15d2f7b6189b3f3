#include "apps/play_text/offers.hpp"

namespace troupe::play {

std::vector<Offer> offersOf(const world::World& world) {
    std::vector<Offer> offers;
    if (const talk::Prompt* prompt = world.prompt()) {
        for (const std::size_t option : prompt->offered())
            offers.push_back({world.systems().talk.word(prompt->options[option].line).text,
                              world::Input::choose(std::ssize(offers) + 1)});
    }
    return offers;
}

} // namespace troupe::play
