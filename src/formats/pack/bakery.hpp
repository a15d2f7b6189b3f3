#pragma once

#include "base/text.hpp"
#include "formats/pack/cache.hpp"
#include "world/pack/fields.hpp"

namespace troupe::formats {

/// Turns a story's files into what a pack's sections hold, or finds that in the cache.
class Bakery {
public:
    explicit Bakery(std::filesystem::path folder) : folder_(std::move(folder)) {}

    /// `make` may depend only on `recipe` and on the story's files, of which `file` is the one that the story names.
    template <typename Item, typename Make>
    [[nodiscard]] Result<Item> bake(std::string_view recipe, std::string_view file, Make make) {
        const std::string key = keyFor(recipe, file);
        if (const std::optional<BakeCache::Entry> entry = cache_.find(key, folder_)) {
            noteFiles(entry->questions);
            world::pack::Allowance plenty{~std::uint64_t{0}};
            if (Item item; world::pack::decodeSection(entry->baked, item, plenty)) return item;
        }
        std::optional<FileLog> log(folder_);
        Result<Item> item = make();
        BakeCache::Entry entry{log->questions()};
        const bool complete = log->complete();
        log.reset();
        noteFiles(entry.questions);
        // A file that was saved meanwhile may have been read twice, with different contents.
        if (!item || !complete || !cache_.enabled() || !FileLog::stillHold(folder_, entry.questions)) return item;
        entry.baked = world::pack::encodeSection(*item, {.plain = true});
        cache_.keep(key, entry);
        return item;
    }

    [[nodiscard]] const std::filesystem::path& folder() const { return folder_; }
    /// Those that were read or were wanted, so that a change can be noticed.
    [[nodiscard]] const std::vector<std::filesystem::path>& filesNamed() const { return named_; }

private:
    [[nodiscard]] std::string keyFor(std::string_view recipe, std::string_view file) const;
    void noteFiles(const std::vector<FileQuestion>& questions);

    std::filesystem::path folder_;
    BakeCache cache_;
    std::vector<std::filesystem::path> named_;
};

} // namespace troupe::formats
