#pragma once

#include "stage/routing.hpp"

#include <map>

namespace troupe::stage {

/// Routes that have been found. People with routines walk between the same places all day.
class RouteMemory {
public:
    /// The same as `findRoute`. `scenery` must be the same at every call.
    [[nodiscard]] std::optional<Route> find(const Scenery& scenery, Barriers barriers, Spot from,
                                            std::span<const Spot> goals);

private:
    /// All that is known was found with these.
    Barriers barriers_;
    /// By the coordinates of the start and of each goal.
    std::map<std::vector<std::int32_t>, std::optional<Route>> known_;
};

} // namespace troupe::stage
