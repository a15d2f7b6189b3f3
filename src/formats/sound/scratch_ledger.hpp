#pragma once

#include "base/result.hpp"

#include <filesystem>
#include <map>

namespace troupe::formats {

/// `voice/scratch.lock`: which files `troupe voice` made. A file counts as scratch only while its bytes are the ones
/// that were made, so a recording saved over it is safe whatever its name or date.
class ScratchLedger {
public:
    /// What cannot be read is passed over, which errs towards taking a file for a recording.
    explicit ScratchLedger(const std::filesystem::path& storyFolder);

    /// `file` is a name inside the story.
    [[nodiscard]] bool isScratch(const std::string& file) const;
    /// Whether it was made from this very text and voice.
    [[nodiscard]] bool isMadeFrom(const std::string& file, std::uint64_t recipe) const;

    void record(const std::string& file, std::string_view bytes, std::uint64_t recipe);
    void forget(const std::string& file) { entries_.erase(file); }
    [[nodiscard]] Status save() const;

    /// The story's folder of voices, in the case that it has on disk.
    [[nodiscard]] const std::filesystem::path& folder() const { return folder_; }

private:
    struct Entry {
        std::uint64_t content = 0;
        std::uint64_t recipe = 0;
    };

    std::filesystem::path story_;
    std::filesystem::path folder_;
    std::map<std::string, Entry> entries_;
};

} // namespace troupe::formats
