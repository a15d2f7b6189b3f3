#pragma once

#include "base/result.hpp"

#include <filesystem>
#include <map>

namespace troupe::apps {

/// The files of a web site, by their paths inside it.
using Site = std::map<std::string, std::string>;

/// site.cpp: the built player with one of its pages, "story" or "playground", as `index.html`.
[[nodiscard]] Result<Site> playerSite(const std::string& page);

/// Writes a folder, or a zip when the name ends so. It replaces only what an export wrote and nobody has changed since,
/// unless `force` is set, and looks at every file before it writes any.
[[nodiscard]] Status writeSite(const Site& site, const std::filesystem::path& output, bool force);

/// fonts.cpp: adds the parts of the machine's Noto Sans and Noto Serif that `text` needs, and their style sheet.
void addFonts(Site& site, std::string_view text);

/// zip.cpp
[[nodiscard]] std::string zlibStreamOf(std::string_view bytes);
/// The same site always gives the same bytes.
[[nodiscard]] Result<std::string> zipOf(const Site& site);
/// Whether `zipOf` made these very bytes.
[[nodiscard]] bool isUntouchedZip(std::string_view bytes);

} // namespace troupe::apps
