#pragma once

#include "formats/art/folder_art.hpp"
#include "world/make_story.hpp"

namespace troupe::formats {

/// The assets in a story's folder.
class FolderAssets final : public world::AssetSource {
public:
    /// `thorough` adds the warnings of `troupe check`.
    FolderAssets(const std::filesystem::path& folder, bool thorough)
        : folder_(folder), thorough_(thorough), art_(folder) {}

    stage::ArtSource& art() override { return art_; }
    void addStrings(world::Story& story, Diagnostics& found) override;
    void addMedia(world::Story& story, Diagnostics& found) override;

    /// Appends the files that were read, or were wanted.
    void addFilesNamed(std::vector<std::filesystem::path>& files) const;

private:
    std::filesystem::path folder_;
    bool thorough_;
    FolderArt art_;
    std::vector<std::filesystem::path> named_;
};

} // namespace troupe::formats
