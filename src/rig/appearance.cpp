#include "rig/appearance.hpp"

#include "base/text.hpp"

#include <algorithm>
#include <cmath>

namespace troupe::rig {
namespace {

/// Colours are weighted by their alpha, so that what cannot be seen leaves no fringe.
stage::Image halvedImage(const stage::Image& image) {
    stage::Image half = stage::Image::blank(std::max(1, image.width / 2), std::max(1, image.height / 2));
    for (int y = 0; y < half.height; ++y) {
        for (int x = 0; x < half.width; ++x) {
            int r = 0, g = 0, b = 0, weights = 0;
            for (int corner = 0; corner < 4; ++corner) {
                const stage::Colour c = image.at(std::min(2 * x + corner % 2, image.width - 1),
                                                 std::min(2 * y + corner / 2, image.height - 1));
                const int weight = c.a + 1;
                r += c.r * weight;
                g += c.g * weight;
                b += c.b * weight;
                weights += weight;
            }
            const auto mean = [weights](int sum) { return static_cast<std::uint8_t>((sum + weights / 2) / weights); };
            half.at(x, y) = {mean(r), mean(g), mean(b), static_cast<std::uint8_t>((weights - 2) / 4)};
        }
    }
    return half;
}

bool areFinite(std::span<const float> numbers) {
    return std::all_of(numbers.begin(), numbers.end(), [](float number) { return std::isfinite(number); });
}

const char* faultInMesh(const Mesh& mesh, std::size_t materials, std::size_t parts) {
    if (mesh.material >= materials) return "has no such material";
    if (mesh.feature > Feature::ShutMouth) return "is no known feature";
    if (mesh.corners.size() % 3 != 0) return "ends in part of a triangle";
    for (const std::uint32_t corner : mesh.corners)
        if (corner >= mesh.vertices.size()) return "has a corner that is no vertex";
    for (const Vertex& vertex : mesh.vertices)
        if (!areFinite(vertex.at) || !areFinite(vertex.normal) || !areFinite(vertex.uv))
            return "has a vertex that is not a number";
    if (mesh.bones.empty()) return "has no bone";
    for (const Bone& bone : mesh.bones)
        if (bone.part >= parts || !areFinite(bone.bind)) return "has a bone that fits no part";
    if (!mesh.influences.empty() && (mesh.vertices.empty() || mesh.influences.size() % mesh.vertices.size() != 0))
        return "has not the same number of weights for each vertex";
    for (const Influence& influence : mesh.influences)
        if (influence.bone >= mesh.bones.size() || !(influence.weight >= 0 && influence.weight <= 1))
            return "has a weight that fits no bone";
    return nullptr;
}

bool isSoundMaterial(const Material& material, std::size_t textures) {
    return material.texture >= -1 && material.texture < static_cast<std::int64_t>(textures) &&
           material.wrapAcross <= Wrap::Mirror && material.wrapDown <= Wrap::Mirror &&
           material.opacity <= Opacity::Blend && material.look <= Look::Clothes && std::isfinite(material.cutoff);
}

bool isSoundTexture(const Texture& texture) {
    const auto whole = [](const stage::Image& level) {
        return level.width > 0 && level.height > 0 &&
               level.pixels.size() == std::uint64_t{1} * level.width * level.height;
    };
    return !texture.levels.empty() && std::all_of(texture.levels.begin(), texture.levels.end(), whole);
}

} // namespace

Texture makeTexture(stage::Image image) {
    Texture texture;
    texture.levels.push_back(std::move(image));
    while (texture.levels.back().width > 1 || texture.levels.back().height > 1)
        texture.levels.push_back(halvedImage(texture.levels.back()));
    return texture;
}

Status validate(const Appearance& appearance, std::size_t parts) {
    for (std::size_t i = 0; i < appearance.meshes.size(); ++i)
        if (const char* fault = faultInMesh(appearance.meshes[i], appearance.materials.size(), parts))
            return failure("", cat("mesh ", i, " ", fault));
    for (std::size_t i = 0; i < appearance.materials.size(); ++i)
        if (!isSoundMaterial(appearance.materials[i], appearance.textures.size()))
            return failure("", cat("material ", i, " has a setting that is out of range"));
    for (std::size_t i = 0; i < appearance.textures.size(); ++i)
        if (!isSoundTexture(appearance.textures[i])) return failure("", cat("texture ", i, " is not whole"));
    return Done{};
}

} // namespace troupe::rig
