#pragma once

#include "life/music/tunebook.hpp"

#include <filesystem>

namespace troupe::formats {

struct MidiFile {
    std::filesystem::path path;
    std::string bytes;
    life::Tune tune;
};

/// The MIDI files that a story can play, by `life::midiKey`. A story reads no file as it runs, so these are the ones
/// that its strings name; or all in its folder, if it puts a name together as in `"songs/" + name + ".mid"`.
[[nodiscard]] std::map<std::string, MidiFile> readMidiFiles(const std::filesystem::path& folder,
                                                            const script::Program& program, Diagnostics& diagnostics);

} // namespace troupe::formats
