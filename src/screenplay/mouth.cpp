#include "screenplay/mouth.hpp"

#include "screenplay/spelling.hpp"

#include <algorithm>
#include <array>

namespace troupe::screenplay {
namespace {

constexpr std::string_view mouthLetters = "ABCDEFGHX";

/// Slower than this, speech looks drugged, so a long line with few words finishes early instead.
constexpr Millis slowestBeat{70};

int beatsOf(const Spelt& sound) {
    if (!sound.usuallySaid) return 0;
    if (sound.likeliest == Phone::Silence) return 6;
    return isVowel(sound.likeliest) ? 3 : 2;
}

} // namespace

char letterOf(Mouth mouth) {
    return mouthLetters[static_cast<std::size_t>(mouth)];
}

std::optional<Mouth> mouthNamed(std::string_view letter) {
    if (letter.size() != 1) return std::nullopt;
    const std::size_t index = mouthLetters.find(letter[0] >= 'a' ? static_cast<char>(letter[0] - 32) : letter[0]);
    if (index == std::string_view::npos) return std::nullopt;
    return static_cast<Mouth>(index);
}

float openness(Mouth mouth) {
    constexpr std::array<float, mouthCount> jaw{0, 0.25F, 0.65F, 1, 0.55F, 0.3F, 0.15F, 0.5F, 0};
    return jaw[static_cast<std::size_t>(mouth)];
}

void appendCue(MouthTrack& track, Millis at, Mouth mouth) {
    if (!track.empty() && track.back().at >= at) {
        at = track.back().at;
        track.pop_back();
    }
    if (mouth != (track.empty() ? Mouth::X : track.back().mouth)) track.push_back({at, mouth});
}

Mouth mouthAt(const MouthTrack& track, Millis sinceStart) {
    if (sinceStart < Millis{0}) return Mouth::X;
    const Millis middle = sinceStart / facePeriod * facePeriod + facePeriod / 2;
    const auto after = std::upper_bound(track.begin(), track.end(), middle,
                                        [](Millis time, const MouthCue& cue) { return time < cue.at; });
    return after == track.begin() ? Mouth::X : (after - 1)->mouth;
}

MouthTrack mouthsFromText(std::string_view text, Millis length, std::string_view locale) {
    const std::vector<Spelt> sounds = soundsOf(text, locale);
    std::int64_t total = 0;
    for (const Spelt& sound : sounds) total += beatsOf(sound);
    MouthTrack track;
    if (total == 0) return track;

    const Millis span = std::min(length - std::min(length / 8, 3 * facePeriod), slowestBeat * total);
    std::int64_t beat = 0;
    for (const Spelt& sound : sounds) {
        if (sound.usuallySaid) appendCue(track, span * beat / total, mouthFor(sound.likeliest));
        beat += beatsOf(sound);
    }
    appendCue(track, span, Mouth::X);
    return track;
}

} // namespace troupe::screenplay
