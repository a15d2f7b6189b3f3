#pragma once

#include "base/result.hpp"
#include "formats/strings/translation.hpp"
#include "formats/yarn/import.hpp"

#include <filesystem>

namespace troupe::formats {

struct SceneImport {
    std::string source;
    std::string locale;
    /// Other languages, and the forms for a male player, as the files of the story's `locale` folder.
    std::vector<ImportedFile> translations;
    std::map<std::string, std::vector<Translation>> entries;
    /// The ids of the strings that it shows.
    std::vector<std::uint64_t> strings;
    /// From the names of entry points, and of facts with a `$` before them, to the story's.
    std::map<std::string, std::string> renamed;
    std::vector<std::filesystem::path> filesRead;
    /// Warnings, and a note of each kind of thing that is left to the game.
    Diagnostics diagnostics;
};

/// Whether the file is named like a scene that WolvenKit exported, or begins like one.
[[nodiscard]] bool isSceneJson(const std::filesystem::path& file);

/// Turns a `scnSceneResource` into Troupe source that starts at the entry point `start`, or else at the first. Text
/// also comes from the subtitle resources in `subtitles` and beside the scene.
[[nodiscard]] Result<SceneImport> importScene(const std::filesystem::path& file, std::string_view start,
                                              std::vector<std::filesystem::path> subtitles = {});

/// The sound files beside the scene whose names end in one of its string ids in hexadecimal, as the story's voices.
[[nodiscard]] Result<std::vector<ImportedFile>> voicesBesideScene(const std::filesystem::path& file,
                                                                  const SceneImport& imported);

} // namespace troupe::formats
