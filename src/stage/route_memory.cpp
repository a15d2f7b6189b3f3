#include "stage/route_memory.hpp"

#include <algorithm>

namespace troupe::stage {
namespace {

/// Every pair of 64 places, in about a megabyte.
constexpr std::size_t mostRoutesKept = 4096;

bool areTheSame(const Barriers& a, const Barriers& b) {
    const auto same = [](const Obstacle& x, const Obstacle& y) { return x.set == y.set && x.box == y.box; };
    return a.locked == b.locked &&
           std::equal(a.obstacles.begin(), a.obstacles.end(), b.obstacles.begin(), b.obstacles.end(), same);
}

} // namespace

std::optional<Route> RouteMemory::find(const Scenery& scenery, Barriers barriers, Spot from,
                                       std::span<const Spot> goals) {
    if (known_.size() == mostRoutesKept || !areTheSame(barriers, barriers_)) known_.clear();
    barriers_ = std::move(barriers);
    std::vector<std::int32_t> key;
    key.reserve(4 * (goals.size() + 1));
    const auto add = [&](Spot spot) {
        key.insert(key.end(), {static_cast<std::int32_t>(spot.set.index), spot.at.x, spot.at.y, spot.at.z});
    };
    add(from);
    std::for_each(goals.begin(), goals.end(), add);
    const auto [entry, fresh] = known_.try_emplace(std::move(key));
    if (fresh) entry->second = findRoute(scenery, barriers_, from, goals);
    return entry->second;
}

} // namespace troupe::stage
