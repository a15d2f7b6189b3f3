#pragma once

#include "base/hash.hpp"
#include "stage/projection.hpp"

#include <algorithm>
#include <array>
#include <vector>

namespace troupe::stage {

/// The projections of shots that were lately tried. A conversation tries the same few again and again, and framing one
/// takes longer than all the rest of a line. It changes no result.
class ShotMemory {
public:
    /// Every number that the shot depends on.
    using Key = std::array<double, 14>;

    template <typename Frame>
    [[nodiscard]] Projection recall(const Key& key, Frame frame) {
        std::uint64_t hash = 0;
        for (const double number : key) hash = (hash ^ hash >> 32) * goldenRatio + bitCast<std::uint64_t>(number);
        if (const auto known = std::find(hashes_.begin(), hashes_.end(), hash); known != hashes_.end())
            if (const auto& [same, projection] = shots_[known - hashes_.begin()]; same == key) return projection;
        if (hashes_.size() == mostShots) {
            hashes_.clear();
            shots_.clear();
        }
        shots_.emplace_back(key, frame());
        hashes_.push_back(hash);
        return shots_.back().second;
    }

private:
    static constexpr std::size_t mostShots = 128;

    std::vector<std::uint64_t> hashes_;
    std::vector<std::pair<Key, Projection>> shots_;
};

} // namespace troupe::stage
