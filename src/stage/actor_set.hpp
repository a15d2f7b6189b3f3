#pragma once

#include "stage/units.hpp"

#include <algorithm>
#include <vector>

namespace troupe::stage {

/// Actors in order. It is gone through far more often than it changes, so it is one array.
class ActorSet {
public:
    void insert(ActorId who) {
        const auto place = std::lower_bound(members_.begin(), members_.end(), who);
        if (place == members_.end() || *place != who) members_.insert(place, who);
    }
    void erase(ActorId who) {
        const auto place = std::lower_bound(members_.begin(), members_.end(), who);
        if (place != members_.end() && *place == who) members_.erase(place);
    }
    void clear() { members_.clear(); }

    [[nodiscard]] bool empty() const { return members_.empty(); }
    [[nodiscard]] std::size_t size() const { return members_.size(); }
    [[nodiscard]] auto begin() const { return members_.begin(); }
    [[nodiscard]] auto end() const { return members_.end(); }

private:
    std::vector<ActorId> members_;
};

} // namespace troupe::stage
