#include "world/systems.hpp"

// The two lists in this file are in the same order, which is also that of the service pass.
namespace troupe::world {

script::Vocabulary vocabulary() {
    script::Vocabulary all;
    all.beginSystem("stage");
    stage::addVocabulary(all);
    all.beginSystem("talk");
    talk::addVocabulary(all);
    return all;
}

Systems::Systems(const Story& story, std::uint64_t seed, bool eagerCollection)
    : screen{story.manifest.windowWidth, story.manifest.windowHeight}, runtime(*story.program, seed, eagerCollection),
      stage(runtime, story.staging), talk(runtime, stage, story.manifest.language, story.media) {
    runtime.attach(stage);
    runtime.attach(talk);
}

} // namespace troupe::world
