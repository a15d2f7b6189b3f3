#pragma once

#include "screenplay/recordings.hpp"
#include "world/make_story.hpp"

// A story baked into one file. docs/packs.md specifies the format.
namespace troupe::world {

/// The newest format that this release reads, and the one that it writes.
constexpr std::uint32_t packFormat = 1;

/// Whether `bytes` start as a pack does. It may still be damaged.
[[nodiscard]] bool looksLikePack(std::string_view bytes);

struct PackSection {
    /// Such as "script", "sprite" or "sound".
    std::string_view kind;
    std::string_view name;
    /// A reader that does not know the kind must refuse the pack. Otherwise it passes over the section.
    bool required = false;
    bool compressed = false;
    /// When it has been expanded.
    std::uint64_t size = 0;
    std::uint32_t checksum = 0;
    /// As it lies in the pack.
    std::string_view stored;
};

/// The lip sync of a voice, and the words that it was fitted to, which are empty for a line that shows a variable.
struct PackedLips {
    std::string text;
    screenplay::MouthTrack mouths;
    /// It came from a lip-sync file, and stands whatever the words are.
    bool authored = false;
};

/// By the name of each sound's section.
using SoundFormats = std::map<std::string, screenplay::SoundFormat>;

/// What a pack says of its story as a whole.
struct PackHeading {
    Manifest manifest;
    /// Nobody wrote the script, so the compiler's advice on it would help nobody.
    bool generated = false;
    /// For a story from another format: Troupe's names for its scenes and variables.
    std::map<std::string, std::string> renamed;
};

struct PackOptions {
    bool warnings = false;
    /// See `script::CompileOptions`.
    bool watching = false;
    /// The most memory that the expanded sections and pictures may take together.
    std::uint64_t mostBytes = std::uint64_t{1} << 30;
};

/// A view of a pack's bytes, which must outlive it. They may come from anyone. It never changes, so threads can share
/// it.
class Pack {
public:
    /// Checks the header, the directory and every section's checksum. `file` is for messages.
    [[nodiscard]] static Result<Pack> open(std::string_view bytes, std::string file = "story.troupack");

    /// Compiles the script and decodes the art. The story needs neither the pack nor its bytes afterwards.
    [[nodiscard]] MadeStory story(const PackOptions& options = {}) const;

    /// A sound or a voice as its file was (WAV, FLAC, Ogg or MP3), by the name that the story or its events use, in
    /// any letter case and with either slash. It points into the pack's bytes, and is empty when there is none.
    [[nodiscard]] std::string_view sound(std::string_view name) const;
    /// For a voice, by the same name as its sound.
    [[nodiscard]] std::optional<PackedLips> lips(std::string_view name) const;
    /// Of every sound and voice.
    [[nodiscard]] Result<SoundFormats> soundFormats() const;
    [[nodiscard]] Result<PackHeading> heading() const;

    /// Sorted by kind, then name.
    [[nodiscard]] const std::vector<PackSection>& sections() const { return sections_; }
    [[nodiscard]] std::span<const PackSection> sectionsOf(std::string_view kind) const;
    /// Null when there is none.
    [[nodiscard]] const PackSection* find(std::string_view kind, std::string_view name) const;
    /// As `find`, in any letter case and with either slash.
    [[nodiscard]] const PackSection* findFile(std::string_view kind, std::string_view name) const;
    /// Expands a section.
    [[nodiscard]] Result<std::string> contents(const PackSection& section) const;

    [[nodiscard]] std::uint32_t format() const { return format_; }
    [[nodiscard]] const std::string& file() const { return file_; }

private:
    std::string file_;
    std::uint32_t format_ = 0;
    std::vector<PackSection> sections_;
};

} // namespace troupe::world
