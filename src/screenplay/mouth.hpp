#pragma once

#include "base/time.hpp"

#include <optional>
#include <string_view>
#include <vector>

namespace troupe::screenplay {

/// The nine mouth shapes that animators share, under their usual letters.
enum class Mouth : std::uint8_t {
    A, ///< Lips pressed together: p, b, m.
    B, ///< Barely open, teeth together: most consonants, "ee".
    C, ///< Open: "eh", "uh".
    D, ///< Wide open: "ah".
    E, ///< Slightly rounded: "aw", "er".
    F, ///< Puckered: "oo", w.
    G, ///< Upper teeth on the lower lip: f, v.
    H, ///< Tongue raised: l.
    X, ///< Shut and relaxed: silence.
};
constexpr std::size_t mouthCount = 9;

/// A face changes this often, counted from its line's start.
constexpr Millis facePeriod{33};

[[nodiscard]] char letterOf(Mouth mouth);
[[nodiscard]] std::optional<Mouth> mouthNamed(std::string_view letter);
[[nodiscard]] constexpr bool isShut(Mouth mouth) {
    return mouth == Mouth::A || mouth == Mouth::X;
}

/// How far the jaw has dropped, from 0 to 1.
[[nodiscard]] float openness(Mouth mouth);

struct MouthCue {
    Millis at;
    Mouth mouth;
    bool operator==(const MouthCue&) const = default;
};

/// Cues in order of time. Each holds until the next, and the mouth rests before the first.
using MouthTrack = std::vector<MouthCue>;

/// Adds a cue no earlier than the last one, unless it changes nothing.
void appendCue(MouthTrack& track, Millis at, Mouth mouth);

/// The shape in the face record that covers `sinceStart`: the one at that record's middle.
[[nodiscard]] Mouth mouthAt(const MouthTrack& track, Millis sinceStart);

/// Lip sync from plain text in any script, spread over `length` and ending at rest. `locale` picks the spelling
/// rules for the Latin alphabet.
[[nodiscard]] MouthTrack mouthsFromText(std::string_view text, Millis length, std::string_view locale = "en");

} // namespace troupe::screenplay
