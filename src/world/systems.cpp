#include "world/systems.hpp"

#include "rig/holding.hpp"
#include "talk/voice.hpp"

// The two lists in this file are in the same order, which is also that of the service pass.
namespace troupe::world {

namespace {

screenplay::LineTimer lineTimerOf(const talk::Talk& talk) {
    return [&talk](script::Value line) {
        const screenplay::Worded worded = talk.word(line);
        return talk.suitsPlayer(worded) ? std::optional(talk::timeToSay(talk, worded)) : std::nullopt;
    };
}

Millis endOfLineBy(const talk::Talk& talk, script::ThingId character) {
    Millis latest = stage::longAgo;
    for (const talk::Speech& speech : talk.speeches)
        if (speech.speaker.asThing() == character) latest = std::max(latest, speech.ends);
    return latest;
}

} // namespace

script::Vocabulary vocabulary() {
    script::Vocabulary all;
    all.beginSystem("stage");
    stage::addVocabulary(all);
    all.beginSystem("locale");
    all.beginSystem("talk");
    talk::addVocabulary(all);
    all.beginSystem("sections");
    screenplay::Sections::addVocabulary(all);
    all.beginOptionalSystem("music");
    life::Music::addVocabulary(all);
    all.beginSystem("host");
    all.beginOptionalSystem("rig");
    rig::addVocabulary(all);
    all.beginOptionalSystem("life");
    life::addVocabulary(all);
    life::addWordKinds(all);
    return all;
}

Systems::Systems(const Story& story, std::uint64_t seed, bool eagerCollection, const script::Limits& atMost)
    : screen{story.manifest.windowWidth, story.manifest.windowHeight},
      runtime(*story.program, seed, eagerCollection, atMost), stage(runtime, story.staging),
      locale(story.manifest.language, story.strings), talk(runtime, stage, locale.language(), story.media),
      sections(runtime, lineTimerOf(talk)), music(stage, story.tunes), rig(runtime, stage, story.rigging) {
    runtime.attach(stage);
    runtime.attach(locale);
    runtime.attach(talk);
    runtime.attach(sections);
    runtime.attach(music);
    runtime.attach(host);
    runtime.attach(rig);
    rig.speaksUntil = [this](script::ThingId character) { return endOfLineBy(talk, character); };
    runtime.attach(life);
    life.phrasebook = &story.phrasebook;
    life.putDown = [this](script::ThingId character, Millis since) { dropTakenSince(rig, character, since); };
}

} // namespace troupe::world
