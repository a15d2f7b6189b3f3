#pragma once

#include "base/diagnostic.hpp"

#include <map>

namespace troupe::formats {

/// The most that a project's files can hold together.
constexpr std::size_t largestYarnProject = std::size_t{32} << 20;

/// A script, or the game's definitions if its name ends in `.json`.
struct YarnFile {
    std::string name;
    /// Already decoded: UTF-8 with line feeds.
    std::string text;
};

struct ImportedFile {
    std::string name;
    std::string text;
    /// For each line of `text`, its place in the Yarn file. The file is empty for a line that has none.
    std::vector<Place> origins;
};

struct YarnImport {
    /// main.troupe comes first and imports the others. Empty when `diagnostics` has an error.
    std::vector<ImportedFile> files;
    /// The functions that the game defines, which were written as stubs.
    std::vector<std::string> stubs;
    /// From the Yarn name to the Troupe name. Variables are given without their `$`.
    std::map<std::string, std::string> scenes;
    std::map<std::string, std::string> variables;
    /// How many rich text tags were kept as plain text.
    std::size_t richTextTags = 0;
    Diagnostics diagnostics;
};

struct YarnOptions {
    /// Whether Unity's rich text, such as `<b>` and `<color=red>`, becomes markup. To Yarn it is plain text.
    bool richText = false;
};

/// Turns the files of a Yarn Spinner 2 or 3 project into Troupe source. The story starts at the node `start`; when
/// that is empty, at `Start`, else at the first node.
[[nodiscard]] YarnImport importYarn(const std::vector<YarnFile>& files, std::string_view start,
                                    const YarnOptions& options = {});

} // namespace troupe::formats
