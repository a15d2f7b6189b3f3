#pragma once

#include "world/pack/art_sections.hpp"
#include "world/pack/layout.hpp"
#include "world/pack/story_sections.hpp"

namespace troupe::world::pack {

[[nodiscard]] Diagnostic damaged(const std::string& file, std::string_view reason);

/// "the section 'sprite ada.png'", for messages.
[[nodiscard]] std::string titleOf(std::string_view kind, std::string_view name);

/// Decodes a pack's sections, all within one allowance of memory.
class Reader {
public:
    explicit Reader(const Pack& pack, std::uint64_t mostBytes = PackOptions{}.mostBytes);

    template <typename Item>
    [[nodiscard]] Result<Item> read(std::string_view kind, std::string_view name = "") {
        const Result<std::string> bytes = contents(kind, name);
        if (!bytes) return bytes.error();
        Item item;
        if (!decodeSection(*bytes, item, allowance_)) return refusal(kind, name);
        return item;
    }

    /// A section that is left out is empty.
    template <typename Item>
    [[nodiscard]] Result<Item> readIfThere(std::string_view kind) {
        return pack_.find(kind, "") != nullptr ? read<Item>(kind) : Item{};
    }

    /// For a section that holds a file's own bytes. Once read, it may take `growth` times as much memory.
    [[nodiscard]] Result<std::string> contents(std::string_view kind, std::string_view name, std::uint64_t growth = 1);

private:
    [[nodiscard]] Diagnostic refusal(std::string_view kind, std::string_view name) const;

    const Pack& pack_;
    std::uint64_t allowed_;
    Allowance allowance_;
};

} // namespace troupe::world::pack
