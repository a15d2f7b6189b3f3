#pragma once

#include "rig/armature.hpp"
#include "rig/pose.hpp"

// From clips to stored matrices. A job is plain inputs and an output, and owns nothing.
namespace troupe::rig {

/// A moment of a clip, to be blended over what lies under it.
struct Sampling {
    std::uint32_t clip = 0;
    /// `share` 4096ths of the way from this key to the next.
    std::uint32_t key = 0;
    std::int32_t share = 0;
    /// From 0 to 4096.
    std::int32_t weight = one;
    /// The part whose branch it plays on.
    std::uint16_t branch = 0;
};

/// Past its end, a clip holds its last key.
[[nodiscard]] Sampling samplingAt(const Model& model, std::uint32_t clip, std::uint32_t microseconds);

/// A turn in the parent's frame that follows the clips', as when a head looks round. No element is past ±4096.
struct Twist {
    std::uint16_t part = 0;
    Quaternion turn;
};

/// A job's `unit` has this many bits of fraction.
constexpr int unitBits = 20;
[[nodiscard]] std::int32_t jobUnitOf(double millimetresPerUnit);

struct PoseJob {
    /// What clips that are over have left, laid out as `Armature::rest` is. Null for the rest pose.
    const Key* kept = nullptr;
    /// From the bottom up.
    std::span<const Sampling> layers;
    /// At most one for each part.
    std::span<const Twist> twists;
    /// The object's own angles.
    Matrix bearing = noTurn;
    Long3 position{};
    /// The sixteenths of a millimetre in one of the model's units.
    std::int32_t unit = 1 << unitBits;
    /// Its parts, of which it has as many as the model, and its lowest joint are written.
    Pose* pose = nullptr;
};

/// One track of one part, after the job's layers and twists.
[[nodiscard]] Key sampled(const Armature& armature, const PoseJob& job, std::size_t part, Track track);

/// The reference: one body and one part at a time.
void poseOneByOne(const Armature& armature, std::span<const PoseJob> jobs);

/// The same bits, with many bodies side by side. This is what a world runs.
void poseInLanes(const Armature& armature, std::span<const PoseJob> jobs);

struct VectorPath {
    std::string name;
    void (*pose)(const Armature&, std::span<const PoseJob>);
};

/// Those that this processor can run, starting with the one that `poseInLanes` does.
[[nodiscard]] std::vector<VectorPath> vectorPaths();

} // namespace troupe::rig
