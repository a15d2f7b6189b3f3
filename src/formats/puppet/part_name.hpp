#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace troupe::formats {

/// What a picture's name says of its place in a puppet, in lower case.
struct PartName {
    std::string layer;
    /// The number before the layer's name, as in "03 head".
    std::optional<std::uint64_t> order;
    std::string stance;
    std::vector<std::string> words;
    std::uint32_t frame = 0;
};

/// Reads names such as "body", "mouth/A", "mouth_A", "eyes.angry.blink", "arms/wave 2" and "@left/mouth/A", where a
/// slash follows a folder or a group.
[[nodiscard]] PartName readPartName(std::string_view path);

/// Where a layer of that name usually lies, from back to front.
[[nodiscard]] std::size_t usualDepthOf(std::string_view layer);

} // namespace troupe::formats
