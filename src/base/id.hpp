#pragma once

#include <compare>
#include <cstdint>

namespace troupe {

/// An index into one table. Ids with different tags do not mix, and a default one names nothing.
template <typename Tag, typename Number = std::uint32_t>
struct Id {
    static constexpr Number none = ~Number{0};
    Number index = none;

    constexpr explicit operator bool() const { return index != none; }
    constexpr auto operator<=>(const Id&) const = default;
};

} // namespace troupe
