#include "apps/play_text/offers.hpp"

#include "base/text.hpp"
#include "base/unicode.hpp"
#include "present/clickables.hpp"
#include "talk/buttons.hpp"
#include "talk/close_up.hpp"

namespace troupe::play {

namespace {

void addButtonOffers(std::vector<Offer>& offers, const talk::Controls& controls) {
    for (const talk::Button& button : controls.buttons) {
        if (!controls.shown || !button.enabled) continue;
        const bool hasKey = button.key != toLower(button.name);
        offers.push_back({hasKey ? cat(button.label, " (", talk::keyForShow(button.key), ")") : button.label,
                          world::Input::key(button.key)});
    }
}

} // namespace

std::vector<Offer> offersOf(const world::World& world) {
    std::vector<Offer> offers;
    if (const talk::Prompt* prompt = world.prompt()) {
        for (const std::size_t option : prompt->offered())
            offers.push_back({world.systems().talk.word(prompt->options[option].line).text,
                              world::Input::choose(std::ssize(offers) + 1)});
        return offers;
    }
    const world::Systems& systems = world.systems();
    addButtonOffers(offers, talk::controlsOf(systems.talk));
    if (talk::speakingInFront(systems.talk)) return offers;
    for (present::Clickable& each : present::clickablesOf(world))
        offers.push_back({std::move(each.label), {.kind = world::Input::Kind::Click, .thing = std::move(each.thing)}});
    return offers;
}

} // namespace troupe::play
