#include "life/music/tune.hpp"

#include "base/maths.hpp"
#include "base/text.hpp"

#include <algorithm>

namespace troupe::life {
namespace {

constexpr int semitonesInOctave = 12;

/// A note that would leave the keyboard comes back by octaves.
std::uint8_t onKeyboard(int pitch) {
    while (pitch < 0) pitch += semitonesInOctave;
    while (pitch > highestPitch) pitch -= semitonesInOctave;
    return static_cast<std::uint8_t>(pitch);
}

/// Every part is mirrored in the same note, so that chords stay chords, but in its own octave, so that a bass stays
/// low.
void invertParts(Tune& tune) {
    std::map<std::uint16_t, std::pair<int, int>> ranges;
    for (const Note& note : tune.notes) {
        if (note.instrument == Instrument::Drums) continue;
        auto& [low, high] = ranges.try_emplace(note.part, note.pitch, note.pitch).first->second;
        low = std::min<int>(low, note.pitch);
        high = std::max<int>(high, note.pitch);
    }
    for (Note& note : tune.notes) {
        if (note.instrument == Instrument::Drums) continue;
        const int lead = ranges.begin()->second.first + ranges.begin()->second.second;
        const int own = ranges[note.part].first + ranges[note.part].second;
        const auto octaves = static_cast<int>(maths::round(static_cast<double>(own - lead) / semitonesInOctave));
        note.pitch = onKeyboard(lead + octaves * semitonesInOctave - note.pitch);
    }
}

} // namespace

Result<Instrument> instrumentNamed(std::string_view name) {
    std::string all;
    for (std::size_t i = 0; i < std::size(instrumentNames); ++i) {
        if (instrumentNames[i] == name) return static_cast<Instrument>(i);
        all += cat(i == 0 ? "" : ", ", instrumentNames[i]);
    }
    return failure("", cat("there is no voice '", name, "'; there are ", all));
}

bool isWellFormed(const Tune& tune) {
    Millis last{0};
    for (const Note& note : tune.notes) {
        if (note.start < last || note.start >= tune.length || note.held <= Millis{0} || note.sounds < note.held ||
            note.sounds > longestTune || note.pitch > highestPitch || note.velocity > highestPitch ||
            note.instrument > Instrument::Drums)
            return false;
        last = note.start;
    }
    return tune.length > Millis{0} && tune.length <= longestTune && tune.notes.size() <= mostNotes;
}

Tune varied(Tune tune, const Variation& variation) {
    if (variation.inverted) invertParts(tune);
    const auto scaled = [&](Millis time) {
        return std::min(fromSeconds(toSeconds(time) / variation.speed), endOfTime);
    };
    tune.length = std::max(scaled(tune.length), Millis{1});
    for (Note& note : tune.notes) {
        note.start = std::min(scaled(note.start), tune.length - Millis{1});
        note.held = std::max(scaled(note.held), Millis{1});
        note.sounds = std::max(scaled(note.sounds), note.held);
        if (note.instrument == Instrument::Drums) continue;
        note.pitch = onKeyboard(note.pitch + variation.semitones);
        note.instrument = variation.instrument.value_or(note.instrument);
    }
    return tune;
}

Result<Tune> performed(const Score& score) {
    if (score.entries.size() > mostNotes) return failure("", cat("a tune can have at most ", mostNotes, " notes"));
    struct Stretch {
        double seconds, perBeat;
    };
    std::map<double, Stretch> stretches;
    const auto secondsAt = [&](double beat) {
        const auto& [from, stretch] = *std::prev(stretches.upper_bound(beat));
        return stretch.seconds + (beat - from) * stretch.perBeat;
    };
    for (const auto& [beat, perBeat] : score.tempos)
        stretches.emplace(beat, Stretch{stretches.empty() ? 0 : secondsAt(beat), perBeat});

    Tune tune{{}, std::max(fromSeconds(secondsAt(score.length)), Millis{1})};
    for (const Score::Entry& entry : score.entries) {
        Note& note = tune.notes.emplace_back(entry.note);
        note.start = fromSeconds(secondsAt(entry.start));
        note.held = std::max(fromSeconds(secondsAt(entry.start + entry.held)) - note.start, Millis{1});
        note.sounds = std::max(fromSeconds(secondsAt(entry.start + entry.sounds)) - note.start, note.held);
        tune.length = std::max(tune.length, note.start + note.held);
    }
    std::stable_sort(tune.notes.begin(), tune.notes.end(), [](const Note& a, const Note& b) {
        return std::pair(a.start, a.part) < std::pair(b.start, b.part);
    });
    if (!isWellFormed(tune)) return failure("", "a tune can last at most six hours");
    return tune;
}

} // namespace troupe::life
