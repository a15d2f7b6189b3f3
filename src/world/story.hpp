#pragma once

#include "life/music/tunebook.hpp"
#include "life/words/phrasebook.hpp"
#include "rig/rigging.hpp"
#include "screenplay/strings.hpp"
#include "stage/staging.hpp"
#include "talk/media.hpp"

namespace troupe::world {

/// What `troupe.toml` says.
struct Manifest {
    std::string title;
    std::string main = "main.troupe";
    /// Given to `on load` by saves of this story: a number or a string.
    Data version;
    int windowWidth = 1280;
    int windowHeight = 720;
    bool fullScreen = false;
    /// The story goes on while its window is not the one in use.
    bool runsUnfocused = false;
    screenplay::Language language;
    script::Limits limits;
};

/// All of a story that never changes as it runs. Any number of worlds can share one, on any threads.
struct Story {
    Manifest manifest;
    std::unique_ptr<script::Program> program;
    talk::Media media;
    stage::Staging staging;
    /// The first is for the locale that the story is written in, and the others are its translations.
    std::vector<screenplay::StringTable> strings;
    rig::Rigging rigging;
    life::Phrasebook phrasebook;
    life::Tunebook tunes;
};

/// The kinds and commands of every system, to compile a story with.
[[nodiscard]] script::Vocabulary vocabulary();

} // namespace troupe::world
