#pragma once

#include "life/music/tune.hpp"
#include "script/program.hpp"

#include <functional>

namespace troupe::life {

/// All the tunes that a story has before it runs.
struct Tunebook {
    /// Its MIDI files, by `midiKey`.
    std::map<std::string, Tune> files;
    std::map<script::ThingId, Tune> declared;
};

/// A file's name in lower case with forward slashes, or nothing when it does not name a MIDI file.
[[nodiscard]] std::string midiKey(std::string_view name);

/// Fills `book.declared` from the `tune` declarations, once `book.files` is there.
void readTunes(const script::Program& program, Tunebook& book, Diagnostics& diagnostics);

/// Builds a variation from the fields of a declaration or the modifiers of a command. `given` gives null for one that
/// is not there. The error names no file.
[[nodiscard]] Result<Variation> variationFrom(const std::function<script::Value(std::string_view)>& given);

void addTuneKind(script::Vocabulary& vocabulary);

} // namespace troupe::life
