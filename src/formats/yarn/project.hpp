#pragma once

#include "base/result.hpp"
#include "formats/yarn/import.hpp"

#include <filesystem>

namespace troupe::formats {

struct YarnProject {
    std::vector<YarnFile> files;
    /// The language that it is written in, where a `.yarnproject` says.
    std::string locale;
};

/// Reads scripts, `.yarnproject` files, `.ysls.json` definitions and folders, each file once. A folder with one
/// `.yarnproject` at its top stands for that project, and any other for all the scripts and definitions under it.
[[nodiscard]] Result<YarnProject> readYarnProject(const std::vector<std::filesystem::path>& paths);

} // namespace troupe::formats
