// Compiled for this very processor, with fused multiply-add, so that cglm is at its best.
#include "poses_float.hpp"

#include <cglm/cglm.h>

#include <algorithm>

namespace troupe::bench {
namespace {

constexpr float unitShare = 1.0F / rig::one;

/// The engine's rule: linear where the two are close, which spares the trigonometry.
inline void blendTurns(float* from, float* to, float share, float* result) {
    if (std::abs(glm_quat_dot(from, to)) >= rig::linearFrom * unitShare) {
        glm_quat_nlerp(from, to, share, result);
    } else {
        versor blended;
        glm_quat_slerp(from, to, share, blended);
        glm_quat_copy(blended, result);
    }
}

} // namespace

FloatPoser::FloatPoser(const rig::Model& model, std::size_t bodies)
    : model_(model), slides_(model.parts.size()), stored_(bodies * model.parts.size()), lowest_(bodies) {
    const auto unit = static_cast<float>(model.millimetresPerUnit);
    for (const rig::Clip& clip : model.clips) {
        Keys& keys = clips_.emplace_back();
        for (std::size_t key = 0; key < clip.times.size(); ++key) {
            for (const rig::Channel& channel : clip.channels) {
                const rig::Quaternion q = channel.turns[key];
                const rig::Short3 o = channel.offsets.empty() ? model.parts[channel.part].offset : channel.offsets[key];
                keys.turns.push_back({{q.x * unitShare, q.y * unitShare, q.z * unitShare, q.w * unitShare}});
                keys.offsets.push_back({{o[0] * unit, o[1] * unit, o[2] * unit, 1}});
                if (channel.part == 0) keys.offsets.back() = {{0, 0, 0, 1}};
                if (!channel.offsets.empty()) slides_[channel.part] = 1;
            }
        }
    }
}

void FloatPoser::pose(std::span<const Body> bodies) {
    const std::size_t parts = model_.parts.size();
    struct Layer {
        Four* turns;
        Four* offsets;
        float share;
        float weight;
    };
    std::vector<Layer> layers;
    std::vector<Four> turns(parts);
    std::vector<Four> samples(parts);
    std::vector<Four> offsets(clips_[0].offsets.data(), clips_[0].offsets.data() + parts);
    std::vector<Stored> locals(parts);
    for (std::size_t i = 0; i < bodies.size(); ++i) {
        const Body& body = bodies[i];
        layers.clear();
        for (const Play& play : body.plays) {
            const rig::Sampling at = rig::samplingAt(model_, play.clip, play.microseconds);
            Keys& keys = clips_[play.clip];
            layers.push_back({&keys.turns[at.key * parts], &keys.offsets[at.key * parts], at.share * unitShare,
                              play.weight * unitShare});
        }
        const float s = rig::sine(body.facing) * unitShare;
        const float c = rig::cosine(body.facing) * unitShare;
        mat4 object = {{c, 0, -s, 0}, {0, 1, 0, 0}, {s, 0, c, 0}, {0, 0, 0, 1}};
        for (std::size_t axis = 0; axis < 3; ++axis)
            object[3][axis] = static_cast<float>(body.position[axis]) / rig::finePerMillimetre;
        // A pass for each step lets the processor work on several parts at once, which is quicker than one loop.
        for (const Layer& layer : layers) {
            const bool first = &layer == layers.data();
            for (std::size_t part = 0; part < parts; ++part) {
                blendTurns(layer.turns[part].v, layer.turns[parts + part].v, layer.share,
                           (first ? turns : samples)[part].v);
                if (slides_[part] == 0) continue;
                vec4 sample;
                glm_vec4_lerp(layer.offsets[part].v, layer.offsets[parts + part].v, layer.share, sample);
                glm_vec4_lerp(offsets[part].v, sample, layer.weight, offsets[part].v);
            }
            for (std::size_t part = 0; !first && part < parts; ++part)
                blendTurns(turns[part].v, samples[part].v, layer.weight, turns[part].v);
        }
        for (std::size_t part = 0; part < parts; ++part) {
            glm_quat_mat4(turns[part].v, locals[part].m);
            glm_vec4_copy(offsets[part].v, locals[part].m[3]);
        }
        Stored* own = &stored_[i * parts];
        float lowest = FLT_MAX;
        for (std::size_t part = 0; part < parts; ++part) {
            glm_mul(part == 0 ? object : own[model_.parts[part].parent].m, locals[part].m, own[part].m);
            lowest = std::min(lowest, own[part].m[3][1]);
        }
        lowest_[i] = lowest;
    }
}

} // namespace troupe::bench
