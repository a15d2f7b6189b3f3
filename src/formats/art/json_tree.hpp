#pragma once

#include "base/result.hpp"

#include <pugixml.hpp>

#include <filesystem>

namespace troupe::formats {

/// Reads an XML or a JSON file as one kind of tree, so that one reader serves a format that comes as both.
///
/// A JSON object is an element, and the root is named `root`. Its plain members are attributes. A member that is an
/// object is a child of that name, and an array of objects is a run of them. An array of numbers is an attribute that
/// lists them with commas.
[[nodiscard]] Status readTree(const std::filesystem::path& file, pugi::xml_document& tree);

} // namespace troupe::formats
