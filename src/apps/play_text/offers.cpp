#include "apps/play_text/offers.hpp"

#include "base/text.hpp"
#include "base/unicode.hpp"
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

void addClickables(std::vector<Offer>& offers, const world::Systems& systems) {
    const stage::Stage& stage = systems.stage;
    const script::Program& program = systems.runtime.program;
    const auto add = [&](script::ThingId thing) {
        if (!thing || !program.handlerFor(thing, "click")) return;
        offers.push_back({screenplay::displayName(systems.runtime, script::Value::of(thing)),
                          {.kind = world::Input::Kind::Click, .thing = program[thing].name}});
    };
    for (stage::ActorId who{0}; who.index < stage.state.actors.size(); ++who.index)
        if (who != stage.state.player && stage.actor(who).isIn(stage.state.set)) add(stage.thingOf(who));
    for (stage::PropId prop{0}; prop.index < stage.staging.props.size(); ++prop.index)
        if (const auto spot = stage.spotOf(prop); spot && spot->set == stage.state.set)
            add(stage.staging.props[prop.index]);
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
    if (systems.stage.state.cutscenes == 0 && !talk::speakingInFront(systems.talk)) addClickables(offers, systems);
    return offers;
}

} // namespace troupe::play
