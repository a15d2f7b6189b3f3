#pragma once

#include "formats/gltf/document.hpp"

namespace troupe::formats::gltf {

/// From glTF's linear red, green, blue and alpha.
[[nodiscard]] stage::Colour colourOfLinear(const double* channels, std::size_t count);

/// A material, with what it asks of the meshes that use it.
struct Coating {
    std::uint32_t material = 0;
    /// The attribute that places its texture, or empty.
    std::string coordinates;
    /// What `KHR_texture_transform` does to those coordinates, as x and y.
    draft::Axes transform;
};

/// Adds materials and their textures to an appearance as they are first used.
class Coatings {
public:
    Coatings(Document& document, rig::Appearance& appearance) : document_(document), appearance_(appearance) {}

    /// -1 is the default material.
    [[nodiscard]] const Coating& of(int material);

private:
    void addTexture(const tinygltf::TextureInfo& info, rig::Material& material, Coating& coating);

    Document& document_;
    rig::Appearance& appearance_;
    std::map<int, Coating> coatings_;
    std::map<int, std::int32_t> textureOfImage_;
    std::int64_t pixels_ = 0;
};

} // namespace troupe::formats::gltf
