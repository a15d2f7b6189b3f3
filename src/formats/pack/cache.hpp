#pragma once

#include "formats/file_log.hpp"

#include <optional>

namespace troupe::formats {

/// Keeps what is slow to bake, with digests of the files that it was baked from. It is only ever a short cut: an entry
/// that is stale, damaged or cannot be written is baked again, and any number of programs can share the folder.
class BakeCache {
public:
    static constexpr std::uintmax_t usualLimit = std::uintmax_t{512} << 20;

    /// `$TROUPE_CACHE`, or else `troupe` in the user's cache folder. Empty when that is `off`, or there is no home.
    [[nodiscard]] static std::filesystem::path usualFolder();

    /// With an empty `folder`, it keeps nothing.
    explicit BakeCache(std::filesystem::path folder = usualFolder(), std::uintmax_t limit = usualLimit);
    BakeCache(const BakeCache&) = delete;
    /// Drops the entries that were used longest ago, until the rest are within the limit.
    ~BakeCache();

    [[nodiscard]] bool enabled() const { return !folder_.empty(); }

    struct Entry {
        std::vector<FileQuestion> questions;
        std::string baked;
    };

    /// Nothing unless the files in `story` still give the same answers.
    [[nodiscard]] std::optional<Entry> find(std::string_view key, const std::filesystem::path& story) const;
    void keep(std::string_view key, const Entry& entry);

private:
    [[nodiscard]] std::filesystem::path fileFor(std::string_view key) const;

    std::filesystem::path folder_;
    std::uintmax_t limit_;
    /// Of the code that bakes, so that another build of it never shares an entry.
    std::string stamp_;
    bool grown_ = false;
};

} // namespace troupe::formats
