#pragma once

#include <string>
#include <string_view>
#include <unordered_map>

namespace troupe {

struct NameHash {
    using is_transparent = void;
    std::size_t operator()(std::string_view name) const { return std::hash<std::string_view>{}(name); }
};

/// For look-up only: its order differs between platforms, so nothing a story can see may come from walking it.
template <typename T>
using NameMap = std::unordered_map<std::string, T, NameHash, std::equal_to<>>;

/// What `map` holds under `name`, or a default `T`.
template <typename T>
[[nodiscard]] T lookUp(const NameMap<T>& map, std::string_view name) {
    const auto found = map.find(name);
    return found == map.end() ? T{} : found->second;
}

} // namespace troupe
