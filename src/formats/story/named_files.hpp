#pragma once

#include "script/program.hpp"

#include <filesystem>
#include <set>
#include <span>

namespace troupe::formats {

/// The files with one of `extensions` that a script could name as it runs, by their paths inside `folder`: each that
/// one of its strings names, all those under a folder that one names ("sounds/"), and each that starts with one
/// string and ends with another ("step" and ".wav"). The rest of the folder is the user's own business.
[[nodiscard]] std::set<std::string> filesThatMayBeNamed(const std::filesystem::path& folder,
                                                        const script::Program& program,
                                                        std::span<const std::string_view> extensions);

} // namespace troupe::formats
