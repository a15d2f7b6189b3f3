#pragma once

#include "base/result.hpp"
#include "base/time.hpp"

#include <map>
#include <span>

namespace troupe::life {

/// Packs and saves store these numbers.
enum class Instrument : std::uint8_t { Piano, Organ, Flute, Strings, Guitar, Bass, Bells, Reed, Drums };
inline constexpr std::string_view instrumentNames[] = {"piano", "organ", "flute", "strings", "guitar",
                                                       "bass",  "bells", "reed",  "drums"};
/// The error names no file.
[[nodiscard]] Result<Instrument> instrumentNamed(std::string_view name);

constexpr std::size_t mostNotes = 200'000;
constexpr Millis longestTune = std::chrono::hours(6);
constexpr int highestPitch = 127;

struct Note {
    Millis start{0};
    /// How long its key is down, and how long it sounds, which a pedal makes longer.
    Millis held{0};
    Millis sounds{0};
    /// As in MIDI: 60 is middle C, and both run up to 127.
    std::uint8_t pitch = 60;
    std::uint8_t velocity = 80;
    std::uint16_t part = 0;
    Instrument instrument = Instrument::Piano;
};

struct Tune {
    /// In order of their starts, which all come before `length`.
    std::vector<Note> notes;
    Millis length{0};
};

/// Whether a tune from outside keeps the promises above.
[[nodiscard]] bool isWellFormed(const Tune& tune);

/// A way of making a new tune from an old one. The tune is inverted first.
struct Variation {
    bool inverted = false;
    int semitones = 0;
    double speed = 1;
    std::optional<Instrument> instrument;

    bool operator==(const Variation&) const = default;
};
constexpr double slowestTune = 0.1, fastestTune = 10;

[[nodiscard]] Tune varied(Tune tune, const Variation& variation);

/// A tune as it is written, in beats.
struct Score {
    struct Entry {
        double start = 0, held = 0, sounds = 0;
        Note note;
    };
    std::vector<Entry> entries;
    /// Seconds a beat, from each beat on.
    std::map<double, double> tempos{{0, 0.5}};
    double length = 0;
};

/// The error names no file.
[[nodiscard]] Result<Tune> performed(const Score& score);

/// notation.cpp. An error's column is one more than the byte offset of its cause.
[[nodiscard]] Result<Tune> readNotes(std::string_view text);
/// Whether `text` starts as a note string does, and not as a file's name.
[[nodiscard]] bool looksLikeNotes(std::string_view text);

/// midi.cpp: a Standard MIDI File of format 0 or 1. `file` is for messages.
[[nodiscard]] Result<Tune> readMidi(std::string_view bytes, const std::string& file);

} // namespace troupe::life
