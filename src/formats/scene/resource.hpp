#pragma once

#include "base/name_map.hpp"
#include "base/result.hpp"

#include <pugixml.hpp>

#include <filesystem>

namespace troupe::formats::scene {

class Resource;

/// An object of a resource, with its handle followed. Asking for what is not there gives an empty one, "" or 0.
class Chunk {
public:
    Chunk() = default;
    Chunk(const Resource& resource, pugi::xml_node node);

    explicit operator bool() const { return !node_.empty(); }
    [[nodiscard]] std::string_view type() const { return type_; }
    [[nodiscard]] Chunk operator[](const char* key) const;
    [[nodiscard]] std::vector<Chunk> all(const char* key) const;

    /// A plain member, or the one value of a wrapper such as a name, an id or a time. The name "None" is "".
    [[nodiscard]] std::string_view text(const char* key) const;
    [[nodiscard]] std::string_view text() const;
    [[nodiscard]] std::uint64_t whole(const char* key, std::uint64_t fallback = 0) const;
    [[nodiscard]] bool flag(const char* key) const { return whole(key) != 0; }
    template <typename Id>
    [[nodiscard]] Id id(const char* key) const {
        return {whole(key)};
    }

    /// Every name and string inside it, as `key=value` with spaces between, cut short where it runs long.
    [[nodiscard]] std::string details() const;

private:
    void gatherDetails(std::string& out, int depth) const;

    const Resource* resource_ = nullptr;
    pugi::xml_node node_;
    std::string_view type_;
};

/// A game resource as WolvenKit exports it to JSON.
class Resource {
public:
    [[nodiscard]] Status read(const std::filesystem::path& file);

    [[nodiscard]] Chunk root() const;
    /// Its path in the game's archive.
    [[nodiscard]] std::string_view archiveName() const;
    [[nodiscard]] pugi::xml_node shared(std::string_view handle) const { return lookUp(handles_, handle); }

private:
    pugi::xml_document tree_;
    NameMap<pugi::xml_node> handles_;
};

/// Whether the start of the file holds `word`. It reads no further, so a folder of large files is quick to look
/// through.
[[nodiscard]] bool beginsWithMention(const std::filesystem::path& file, std::string_view word);

} // namespace troupe::formats::scene
