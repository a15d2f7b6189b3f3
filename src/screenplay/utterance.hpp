#pragma once

#include "screenplay/recordings.hpp"

namespace troupe::screenplay {

/// A line that is being heard: all that the mixer and the lips need to know of it.
struct Utterance {
    /// Tells one start from another.
    std::uint64_t serial = 0;
    /// The declared name or the label. Empty for narration, which does not babble.
    std::string speaker;
    /// Of the speaker's babble, in hertz.
    double pitch = 160;
    /// With no markup.
    std::string text;
    std::string locale;
    /// The voice file's name inside the story. Empty when the speaker babbles.
    std::string voice;
    Millis elapsed{0};
    Millis length{0};
};

/// From the voice, if there is one and `recordings` is given, else from the text.
[[nodiscard]] MouthTrack mouthsOf(const Utterance& utterance, Recordings* recordings);

/// The mouth at `utterance.elapsed`.
[[nodiscard]] Mouth mouthOf(const Utterance& utterance, Recordings* recordings);

/// The pitch in hertz of a character whose story gives none: its own, within the usual range for its gender.
[[nodiscard]] double pitchFor(std::string_view name, std::string_view gender);

} // namespace troupe::screenplay
