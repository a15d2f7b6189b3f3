#pragma once

#include "base/result.hpp"

#include <filesystem>

namespace troupe::formats {

struct SvgPart {
    /// The names of its groups and then its own, with slashes between.
    std::string path;
    std::string id;
};

/// The pictures of a puppet that is one drawing, from back to front. Each element at the top is one, unless it is a
/// stance or a group of alternatives. A drawing with no groups gives none.
[[nodiscard]] Result<std::vector<SvgPart>> listSvgParts(const std::filesystem::path& file);

} // namespace troupe::formats
