#pragma once

#include "stage/stage.hpp"

// Staging a story that does not stage itself: speakers come on, turn to each other and go off again.
namespace troupe::stage {

struct SpokenLine {
    /// A character, a label, or null for narration.
    script::Value speaker;
    script::Value addressee;
    Millis length{0};
    /// The line as written, if it was, from which the stage can tell the scene and who answers.
    script::TextId text;
};

/// Call it as a line starts. It never waits, draws no random number and raises no event of its own.
void stageLine(Stage& stage, const SpokenLine& line);

/// Call it when no line is being said any more, if that comes before the lines' lengths are up.
void stageSilence(Stage& stage);

/// Finds room in the set for an actor who is not on stage, beside `partner` if there is one.
void bringOn(Stage& stage, ActorId who, SetId set, ActorId partner);

} // namespace troupe::stage
