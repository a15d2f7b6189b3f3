#pragma once

#include <compare>
#include <cstdint>
#include <string_view>

namespace troupe::screenplay {

/// A number that a file gives to something, kept whole. Ids with different tags do not mix.
template <typename Tag>
struct GivenId {
    std::uint64_t number = 0;

    constexpr auto operator<=>(const GivenId&) const = default;
};

using ActorId = GivenId<struct ActorTag>;
using ItemId = GivenId<struct ItemTag>;
using EventId = GivenId<struct EventTag>;
using NodeId = GivenId<struct NodeTag>;
using StringId = GivenId<struct StringTag>;
using LipSyncSetId = GivenId<struct LipSyncSetTag>;

/// A line id in decimal is the string id itself, and any other is hashed.
[[nodiscard]] StringId stringIdOf(std::string_view lineId);

} // namespace troupe::screenplay
