#pragma once

#include "script/compile.hpp"
#include "world/story.hpp"

namespace troupe::world {

/// Where all but a story's script comes from: a folder, or a pack. It is asked only while the story is made.
class AssetSource {
public:
    virtual ~AssetSource() = default;

    [[nodiscard]] virtual stage::ArtSource& art() = 0;
    /// With none, a character that names a model is a stand-in. Warnings go to `found`.
    [[nodiscard]] virtual rig::ModelSource* models(Diagnostics& /*found*/) { return nullptr; }
    /// Gives the lines their lasting ids, and adds to `story.strings`, which has the story's own locale already.
    virtual void addStrings(Story& story, Diagnostics& found) = 0;
    /// Fills `story.media` and `story.tunes.files`.
    virtual void addMedia(Story& story, Diagnostics& found) = 0;
};

struct StoryOptions {
    Manifest manifest;
    /// Its `limits` are replaced by the manifest's.
    script::CompileOptions compiling;
    /// Also runs the slow checks that can only warn, such as timing each section in each locale.
    bool thorough = false;
    /// With none, the story has no translations or voices, and everything is drawn by the stand-ins.
    AssetSource* assets = nullptr;
};

struct MadeStory {
    /// Null when there is an error.
    std::unique_ptr<Story> story;
    Diagnostics diagnostics;
};

/// The one way to make a story that a world can play. `main.text` is UTF-8 with line feeds; see `decodeText`.
[[nodiscard]] MadeStory makeStory(script::SourceFile main, StoryOptions options = {});

} // namespace troupe::world
