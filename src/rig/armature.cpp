#include "rig/armature.hpp"

#include <algorithm>

namespace troupe::rig {

Armature::Armature(const Model& source) : model(source), joints(source.parts.size()) {
    for (std::size_t i = 0; i < joints.size(); ++i) {
        const Part& part = model.parts[i];
        if (i > 0) joints[i].depth = static_cast<std::uint16_t>(joints[part.parent].depth + 1);
        joints[i].branchEnd = static_cast<std::uint16_t>(i + 1);
        deepest = std::max(deepest, joints[i].depth);
        rest.insert(rest.end(), {keyOf(part.turn), keyOf(part.offset), keyOf(part.scale)});
    }
    rest.emplace_back();
    for (std::size_t i = joints.size(); i-- > 1;) {
        std::uint16_t& end = joints[model.parts[i].parent].branchEnd;
        end = std::max(end, joints[i].branchEnd);
    }
    for (const Clip& clip : model.clips) {
        std::vector<const Key*>& firstKeys = tracks.emplace_back(joints.size() * tracksPerPart);
        for (const Channel& channel : clip.channels) {
            const auto handOut = [&](Track track, const auto& values) {
                if (values.empty()) return;
                std::vector<Key>& keys = keys_.emplace_back(values.size());
                std::transform(values.begin(), values.end(), keys.begin(), [](auto value) { return keyOf(value); });
                firstKeys[channel.part * tracksPerPart + track] = keys.data();
                joints[channel.part].animated[track] = true;
            };
            handOut(TurnTrack, channel.turns);
            handOut(OffsetTrack, channel.offsets);
            handOut(ScaleTrack, channel.scales);
        }
    }
}

} // namespace troupe::rig
