#pragma once

#include "base/data.hpp"
#include "base/result.hpp"

#include <filesystem>

namespace troupe::play {

/// What the player has chosen in the menu.
struct Preferences {
    static constexpr int loudest = 9;
    static constexpr int smallestText = 70;
    static constexpr int largestText = 200;

    int volume = loudest;
    /// In per cent.
    int textSize = 100;
    bool subtitles = true;
    bool clickToAdvance = false;
    /// Empty for the story's own.
    std::string locale;

    bool operator==(const Preferences&) const = default;
};

constexpr std::string_view quickSlot = "quick";
constexpr int numberedSlots = 8;

struct Slot {
    /// "1" to "8", "quick", or "auto1" to "auto3".
    std::string name;
    /// Empty while nothing is saved in it.
    std::optional<std::filesystem::file_time_type> written;
    /// The last thing that was said.
    std::string summary;

    [[nodiscard]] std::string title() const;
    /// The local date and time.
    [[nodiscard]] std::string when() const;
};

struct SlotContents {
    /// An ordinary save, which `--load` and `troupe inspect` read too.
    std::string save;
    /// What a player keeps beside it. A save loads without.
    Data notes;
};

/// The folder that holds one story's slots, settings and `persistent let` values.
class Profile {
public:
    /// A story with a title keeps its folder wherever it is moved. One without is known by its path.
    Profile(const std::string& title, const std::filesystem::path& story);

    [[nodiscard]] std::filesystem::path fileOf(std::string_view name, std::string_view extension) const;
    /// Makes the folder first.
    [[nodiscard]] Status write(const std::filesystem::path& file, std::string_view bytes) const;

    /// The numbered slots, then the quick save and the autosaves that exist, newest first.
    [[nodiscard]] std::vector<Slot> slots() const;
    [[nodiscard]] std::optional<Slot> newestSlot() const;
    /// An unused autosave, or else the oldest.
    [[nodiscard]] std::string nextAutosave() const;
    /// `picture` is a PNG, or empty.
    [[nodiscard]] Status writeSlot(std::string_view name, SlotContents contents, std::string_view picture) const;
    [[nodiscard]] Result<SlotContents> readSlot(std::string_view name) const;

    /// What is missing or makes no sense is left as usual.
    [[nodiscard]] Preferences readPreferences() const;
    [[nodiscard]] Status writePreferences(const Preferences& preferences) const;

private:
    [[nodiscard]] Slot slot(std::string name) const;
    [[nodiscard]] Data notesOf(std::string_view name) const;

    std::filesystem::path folder_;
};

} // namespace troupe::play
