#pragma once

#include "formats/strings/lock.hpp"
#include "formats/strings/translation.hpp"
#include "world/story.hpp"

#include <filesystem>

namespace troupe::formats {

constexpr std::string_view localeFolder = "locale";

/// The PO files in the story's `locale` folder, by locale.
[[nodiscard]] std::map<std::string, std::filesystem::path> translationFiles(const std::filesystem::path& folder);

/// A PO file or a sheet, by its extension. `locale` may be empty.
[[nodiscard]] Result<Translations> readTranslations(const std::filesystem::path& file, std::string_view locale);

/// Empty when the story has none.
[[nodiscard]] Result<Lock> readLock(const std::filesystem::path& folder);

/// Gives the story's lines their ids from `lines.lock`, and adds to `story.strings`.
/// A translation that cannot be shown is left out, so that its line falls back; `thorough` says why, and
/// what else is missing. The files that it wanted are added to `files`.
void loadStrings(world::Story& story, const std::filesystem::path& folder, bool thorough, Diagnostics& found,
                 std::vector<std::filesystem::path>& files);

/// Adds to the story's table for `locale`, making one if it has none. `entries` have been merged.
void addTranslations(world::Story& story, const std::string& locale, const std::vector<Translation>& entries,
                     Diagnostics& problems);

/// Warns of the first few of `lacking`, and counts the rest.
void warnOfLacking(const script::Program& program, const std::vector<const SourceString*>& lacking,
                   std::string_view what, const std::string& hint, Diagnostics& found);

} // namespace troupe::formats
