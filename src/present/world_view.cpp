#include "present/world_view.hpp"

#include "stage/scene.hpp"
#include "talk/faces.hpp"
#include "talk/settings.hpp"

namespace troupe::present {
namespace {

StyledText styledTextOf(const screenplay::Worded& worded) {
    StyledText styled{worded.text};
    for (const screenplay::Span& span : worded.spans) {
        const Emphasis emphasis{span.from, span.to, span.name == "b", span.name == "i"};
        if (emphasis.bold || emphasis.italic) styled.emphases.push_back(emphasis);
    }
    return styled;
}

void addPromptTo(Moment& moment, const talk::Talk& talk, const talk::Prompt& prompt) {
    StyledText question = prompt.question.isNull() ? StyledText{} : styledTextOf(talk.word(prompt.question));
    if (prompt.kind == talk::Prompt::Kind::Input) {
        moment.prompt = std::move(question);
        return;
    }
    ShownChoice& choice = moment.choice.emplace(ShownChoice{std::move(question)});
    for (const std::size_t option : prompt.offered()) {
        choice.options.push_back(styledTextOf(talk.word(prompt.options[option].line)));
    }
}

ShownLine shownLineOf(const world::Systems& systems, const talk::Heard& heard) {
    const bool narrated = heard.speaker.isNull();
    return {.speaker = narrated ? "" : screenplay::displayName(systems.runtime, heard.speaker),
            .actor = narrated ? stage::ActorId{} : systems.stage.actorOf(heard.speaker),
            .text = styledTextOf(heard.line),
            .elapsed = std::min(heard.utterance.elapsed, heard.utterance.length),
            .length = heard.utterance.length,
            .captioned = heard.captioned,
            .typed = heard.line.tag("look") == "typed"};
}

/// A character, or the label of an actor who is saying one of these lines. Null for a label that is silent.
script::Value speakerBehind(const stage::Stage& stage, stage::ActorId actor, std::span<const talk::Heard> heard) {
    if (const script::ThingId thing = stage.thingOf(actor)) return script::Value::of(thing);
    for (const talk::Heard& line : heard) {
        if (!line.speaker.isNull() && stage.actorOf(line.speaker) == actor) return line.speaker;
    }
    return {};
}

stage::Looks looksOfActorNamed(const stage::Stage& stage, std::string_view name) {
    for (stage::ActorId who{0}; who.index < stage.state.actors.size(); ++who.index) {
        if (stage.nameOf(who) == name) return stage.traitsOf(who).looks;
    }
    return {};
}

} // namespace

Moment momentOf(const world::World& world, screenplay::Recordings* recordings) {
    const world::Systems& systems = world.systems();
    const talk::Talk& talk = systems.talk;
    const std::vector<talk::Heard> heard = heardNow(talk);
    talk::CloseUpView closeUp = closeUpViewOf(talk, heard, recordings);
    Moment moment{.tableau = tableauOf(systems.stage),
                  .portraits = std::move(closeUp.portraits),
                  .opened = closeUp.opened,
                  .overlay = std::move(closeUp.overlay),
                  .locale = talk.language.locale,
                  .controls = controlsOf(talk)};

    for (const stage::Figure& figure : moment.tableau.figures) {
        if (figure.sprite != nullptr) continue;
        const script::Value speaker = speakerBehind(systems.stage, figure.id, heard);
        moment.faces.push_back(
            {figure.id, speaker.isNull() ? silentFaceOf(talk, figure.name) : faceOf(talk, speaker, heard, recordings)});
    }
    for (const rig::Hold& hold : systems.rig.state.holds) moment.looseProps.push_back(hold.prop);
    for (const rig::Flight& flight : systems.rig.state.flights) moment.looseProps.push_back(flight.prop);
    for (talk::Portrait& portrait : moment.portraits) portrait.looks = looksOfActorNamed(systems.stage, portrait.name);
    for (std::size_t i = 0; i < heard.size(); ++i) {
        ShownLine line = shownLineOf(systems, heard[i]);
        if (closeUp.subtitle == i || (heard[i].inFront && !closeUp.subtitle)) {
            moment.subtitle = std::move(line);
        } else {
            moment.lines.push_back(std::move(line));
        }
    }
    if (closeUp.repeated) {
        ShownChoice& choice = moment.choice.emplace(ShownChoice{.framed = closeUp.repeated->picked});
        for (std::string& option : closeUp.repeated->options) choice.options.push_back({std::move(option)});
    } else if (const talk::Prompt* prompt = world.prompt(); prompt != nullptr && !prompt->ofButtons) {
        addPromptTo(moment, talk, *prompt);
    }
    return moment;
}

Soundscape soundscapeOf(const world::World& world) {
    const world::Systems& systems = world.systems();
    Soundscape sounds{.storyTime = world.now(),
                      .sounds = systems.stage.state.sounds,
                      .volume = settingsOf(systems.talk).volume / talk::loudestVolume};
    for (talk::Heard& heard : heardNow(systems.talk)) sounds.voices.push_back(std::move(heard.utterance));
    for (const life::Performance& each : systems.music.performances())
        sounds.tunes[each.serial] = each.tune ? each.tune : std::make_shared<const life::Tune>();
    return sounds;
}

} // namespace troupe::present
