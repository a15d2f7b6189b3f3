#pragma once

#include "rig/model.hpp"

namespace troupe::rig {

/// A turn, or an offset or a scale with a fourth element to spare. Two of them fill a vector load.
using Key = std::array<std::int16_t, 4>;

enum Track : std::uint8_t { TurnTrack, OffsetTrack, ScaleTrack };
constexpr std::size_t tracksPerPart = 3;

[[nodiscard]] constexpr Key keyOf(Quaternion turn) {
    return {turn.x, turn.y, turn.z, turn.w};
}
[[nodiscard]] constexpr Key keyOf(Short3 three) {
    return {three[0], three[1], three[2], 0};
}

/// A model laid out for posing: its clips' channels are handed out by part. It cannot be copied, as it points into
/// itself.
struct Armature {
    struct Joint {
        std::uint16_t depth = 0;
        /// One past the last part of its branch.
        std::uint16_t branchEnd = 0;
        /// For each track, whether any clip has it.
        std::array<bool, tracksPerPart> animated{};
    };

    /// The model must have no fault, and must outlive this.
    explicit Armature(const Model& source);
    Armature(const Armature&) = delete;
    Armature& operator=(const Armature&) = delete;

    const Model& model;
    std::vector<Joint> joints;
    std::uint16_t deepest = 0;
    /// Each part's three tracks at rest, and one key to spare.
    std::vector<Key> rest;
    /// For each clip and each part's three tracks, the first key, or null.
    std::vector<std::vector<const Key*>> tracks;

private:
    std::vector<std::vector<Key>> keys_;
};

} // namespace troupe::rig
