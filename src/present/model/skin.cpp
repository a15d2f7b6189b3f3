#include "present/model/skin.hpp"

namespace troupe::present {
namespace {

/// 0 hides it.
double heightOfFeature(rig::Feature feature, const ModelFace& face) {
    const bool eyesShut = face.blink > 0.7;
    const bool mouthShut = face.gape < 0.1;
    switch (feature) {
    case rig::Feature::OpenEye: return eyesShut ? 0 : 1 - face.blink;
    case rig::Feature::ShutEye: return eyesShut ? 1 : 0;
    case rig::Feature::OpenMouth: return mouthShut ? 0 : 0.25 + 0.75 * face.gape;
    case rig::Feature::ShutMouth: return mouthShut ? 1 : 0;
    case rig::Feature::None: break;
    }
    return 1;
}

stage::Axes boundAxes(const stage::Axes& part, const rig::Bone& bone, double height) {
    const auto column = [&](int i) { return stage::Vector{bone.bind[i], bone.bind[4 + i], bone.bind[8 + i]}; };
    return {part.at(column(3)), part.along(column(0)), part.along(column(1)) * height, part.along(column(2))};
}

stage::Axes blendedAxes(std::span<const stage::Axes> bones, std::span<const rig::Influence> influences) {
    stage::Axes sum{{}, {}, {}, {}};
    for (const auto [index, weight] : influences) {
        if (weight == 0) continue;
        const stage::Axes& bone = bones[index];
        sum = {sum.origin + bone.origin * weight, sum.x + bone.x * weight, sum.y + bone.y * weight,
               sum.z + bone.z * weight};
    }
    return sum;
}

SkinnedVertex carriedBy(const stage::Axes& axes, const rig::Vertex& vertex) {
    // Normals go through the cofactors, which keep them square to a surface that is stretched unevenly.
    const stage::Axes cofactors{{}, cross(axes.y, axes.z), cross(axes.z, axes.x), cross(axes.x, axes.y)};
    const bool mirrored = dot(axes.x, cofactors.x) < 0;
    const stage::Vector normal = cofactors.along({vertex.normal[0], vertex.normal[1], vertex.normal[2]});
    const double length = lengthOf(normal);
    return {axes.at({vertex.at[0], vertex.at[1], vertex.at[2]}),
            length > 0 ? normal * ((mirrored ? -1 : 1) / length) : stage::Vector{}, mirrored};
}

} // namespace

std::vector<SkinnedVertex> skinned(const rig::Mesh& mesh, const PosedModel& model) {
    const double height = heightOfFeature(mesh.feature, model.face);
    std::vector<SkinnedVertex> vertices;
    if (height == 0 || mesh.vertices.empty()) return vertices;
    std::vector<stage::Axes> bones;
    bones.reserve(mesh.bones.size());
    for (const rig::Bone& bone : mesh.bones) bones.push_back(boundAxes(model.parts[bone.part], bone, height));
    const std::size_t each = mesh.influences.size() / mesh.vertices.size();
    vertices.reserve(mesh.vertices.size());
    for (std::size_t i = 0; i < mesh.vertices.size(); ++i) {
        const auto influences = std::span(mesh.influences).subspan(i * each, each);
        vertices.push_back(carriedBy(each == 0 ? bones[0] : blendedAxes(bones, influences), mesh.vertices[i]));
    }
    return vertices;
}

} // namespace troupe::present
