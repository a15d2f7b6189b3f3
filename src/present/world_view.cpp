#include "present/world_view.hpp"

#include "stage/scene.hpp"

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

} // namespace

Moment momentOf(const world::World& world, screenplay::Recordings*) {
    const talk::Talk& talk = world.systems().talk;
    Moment moment{.tableau = stage::tableauOf(talk.stage), .locale = talk.language.locale};
    for (const talk::Speech& speech : talk.speeches) {
        moment.lines.push_back({speech.speaker.isNull() ? "" : screenplay::displayName(talk.runtime, speech.speaker),
                                talk.stage.actorOf(speech.speaker), styledTextOf(talk.word(speech.line)),
                                world.now() - speech.started, speech.ends - speech.started});
    }
    if (const talk::Prompt* prompt = world.prompt()) addPromptTo(moment, talk, *prompt);
    return moment;
}

Soundscape soundscapeOf(const world::World& world) {
    return {.storyTime = world.now(), .sounds = world.systems().stage.state.sounds};
}

} // namespace troupe::present
