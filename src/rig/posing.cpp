#include "rig/posing.hpp"

#include "base/maths.hpp"

#include <algorithm>

namespace troupe::rig {
namespace {

Quaternion turnIn(Key key) {
    return {key[0], key[1], key[2], key[3]};
}

Short3 tripleIn(Key key) {
    return {key[0], key[1], key[2]};
}

Key blendKeys(Key from, Key to, std::int32_t share, Track track) {
    return track == TurnTrack ? keyOf(blend(turnIn(from), turnIn(to), share))
                              : keyOf(blend(tripleIn(from), tripleIn(to), share));
}

/// `stack` has room for the object's own matrix and one for each depth.
void poseBody(const Armature& armature, const PoseJob& job, std::span<Transform> stack) {
    stack[0] = {job.bearing};
    std::int32_t lowest = INT32_MAX;
    for (std::size_t part = 0; part < armature.joints.size(); ++part) {
        const std::size_t depth = armature.joints[part].depth;
        const Short3 offset = part == 0 ? Short3{} : tripleIn(sampled(armature, job, part, OffsetTrack));
        const Matrix turn = normalised(matrixOf(turnIn(sampled(armature, job, part, TurnTrack))));
        Transform& own = stack[depth + 1] = compose(stack[depth], {turn, {offset[0], offset[1], offset[2]}});
        const Short3 scale = tripleIn(sampled(armature, job, part, ScaleTrack));
        if (scale != noScale) own.rotation = scaled(own.rotation, scale);

        PosedPart& stored = job.pose->parts[part];
        stored.intoPart = transposed(own.rotation);
        for (std::size_t axis = 0; axis < 3; ++axis) {
            const std::int64_t reach = std::int64_t{own.translation[axis]} * job.unit >> unitBits;
            stored.joint[axis] = static_cast<std::int32_t>(job.position[axis] + reach);
        }
        lowest = std::min(lowest, stored.joint[1]);
    }
    job.pose->lowestJoint = lowest;
}

} // namespace

Sampling samplingAt(const Model& model, std::uint32_t clip, std::uint32_t microseconds) {
    const std::vector<std::uint32_t>& times = model.clips[clip].times;
    const auto next = std::upper_bound(times.begin(), times.end(), microseconds);
    if (next == times.end()) return {clip, static_cast<std::uint32_t>(times.size() - 2), one};
    const std::uint64_t gone = microseconds - next[-1];
    return {clip, static_cast<std::uint32_t>(next - times.begin() - 1),
            static_cast<std::int32_t>(gone * one / (*next - next[-1]))};
}

std::int32_t jobUnitOf(double millimetresPerUnit) {
    const double exact = millimetresPerUnit * finePerMillimetre * (1 << unitBits);
    return static_cast<std::int32_t>(std::clamp<double>(maths::round(exact), 1, INT32_MAX));
}

Key sampled(const Armature& armature, const PoseJob& job, std::size_t part, Track track) {
    const std::size_t slot = part * tracksPerPart + track;
    Key value = armature.rest[slot];
    if (armature.joints[part].animated[track]) {
        if (job.kept != nullptr) value = job.kept[slot];
        for (const Sampling& layer : job.layers) {
            const Key* keys = armature.tracks[layer.clip][slot];
            if (keys == nullptr || part < layer.branch || part >= armature.joints[layer.branch].branchEnd) continue;
            const Key sample = blendKeys(keys[layer.key], keys[layer.key + 1], layer.share, track);
            value = blendKeys(value, sample, layer.weight, track);
        }
    }
    for (const Twist& twist : job.twists) {
        if (track == TurnTrack && twist.part == part) value = keyOf(multiply(twist.turn, turnIn(value)));
    }
    return value;
}

void poseOneByOne(const Armature& armature, std::span<const PoseJob> jobs) {
    std::vector<Transform> stack(armature.deepest + 2U);
    for (const PoseJob& job : jobs) poseBody(armature, job, stack);
}

Affine partToWorld(const Pose& pose, std::size_t part) {
    const PosedPart& posed = pose.parts[part];
    Affine affine{};
    for (std::size_t row = 0; row < 3; ++row) {
        for (std::size_t axis = 0; axis < 3; ++axis)
            affine[row][axis] = posed.intoPart[axis][row] * pose.millimetresPerUnit / one;
        affine[row][3] = static_cast<double>(posed.joint[row]) / finePerMillimetre;
    }
    return affine;
}

Pose poseAlone(const Model& model, const Clip* clip, std::uint32_t microseconds) {
    // Only the one clip is laid out, so that this stays cheap for a model that has many.
    Model bare{model.parts};
    std::vector<Sampling> layers;
    if (clip != nullptr) {
        bare.clips.push_back(*clip);
        layers.push_back(samplingAt(bare, 0, microseconds));
    }
    Pose pose{&model, model.millimetresPerUnit, std::vector<PosedPart>(model.parts.size())};
    const PoseJob job{.layers = layers, .unit = jobUnitOf(model.millimetresPerUnit), .pose = &pose};
    poseInLanes(Armature(bare), {&job, 1});
    return pose;
}

} // namespace troupe::rig
