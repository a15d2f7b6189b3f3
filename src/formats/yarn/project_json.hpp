#pragma once

#include "formats/yarn/program.hpp"

namespace troupe::formats::yarn {

/// The parts of a `.yarnproject` that matter to an import. The lists are of globs.
struct ProjectSettings {
    std::vector<std::string> sourceFiles;
    std::vector<std::string> excludeFiles;
    std::vector<std::string> definitions;
    std::string baseLanguage;
};

/// Nothing when `text` is not a JSON object.
[[nodiscard]] std::optional<ProjectSettings> readProjectSettings(std::string_view text);

/// Adds what a `.ysls.json` file defines. False when `text` is not a JSON object.
[[nodiscard]] bool readDefinitions(std::string_view text, Definitions& definitions);

} // namespace troupe::formats::yarn
