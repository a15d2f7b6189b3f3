#pragma once

#include "formats/scene/resource.hpp"
#include "screenplay/strings.hpp"

namespace troupe::formats::scene {

/// The bits of a gender mask.
constexpr std::uint64_t forMale = 1, forFemale = 2;

/// The words behind a scene's string ids, as plain text. `Forms::any` is the female variant, as it is in the game.
struct Subtitles {
    std::map<std::string, std::map<screenplay::StringId, screenplay::Forms>> byLocale;

    void addEmbedded(const Chunk& locStore);
    [[nodiscard]] Status addResource(const std::filesystem::path& file);
    /// English when there is any, as that is what scenes are written in.
    [[nodiscard]] std::string ownLocale() const;
};

/// Those in the scene's folder, and under a `localization` folder in it or beside it.
[[nodiscard]] std::vector<std::filesystem::path> subtitleFilesBeside(const std::filesystem::path& scene);
[[nodiscard]] bool isSubtitleFile(const std::filesystem::path& file);

} // namespace troupe::formats::scene
