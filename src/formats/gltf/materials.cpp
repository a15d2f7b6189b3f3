#include "formats/gltf/materials.hpp"

#include "base/maths.hpp"
#include "formats/art/image.hpp"

#include <algorithm>

namespace troupe::formats::gltf {
namespace {

rig::Wrap wrapOf(int mode) {
    if (mode == TINYGLTF_TEXTURE_WRAP_CLAMP_TO_EDGE) return rig::Wrap::Clamp;
    return mode == TINYGLTF_TEXTURE_WRAP_MIRRORED_REPEAT ? rig::Wrap::Mirror : rig::Wrap::Repeat;
}

/// A member of an extension, or with an `index`, an item of that member.
double numberIn(const tinygltf::Value& extension, const char* key, int index, double otherwise) {
    if (!extension.Has(key)) return otherwise;
    const tinygltf::Value& member = extension.Get(key);
    const tinygltf::Value& value = member.IsArray() && index >= 0 ? member.Get(index) : member;
    if (!value.IsNumber() || std::abs(value.GetNumberAsDouble()) > 1e9)
        refuseDamaged("the ", key, " of a KHR_texture_transform is not made of numbers");
    return value.GetNumberAsDouble();
}

} // namespace

stage::Colour colourOfLinear(const double* channels, std::size_t count) {
    const auto byte = [](double share) { return static_cast<std::uint8_t>(maths::round(share * 255)); };
    const auto encoded = [&](double linear) {
        linear = std::clamp(linear, 0.0, 1.0);
        return byte(linear <= 0.0031308 ? linear * 12.92 : 1.055 * maths::pow(linear, 1 / 2.4) - 0.055);
    };
    return {encoded(channels[0]), encoded(channels[1]), encoded(channels[2]),
            byte(count > 3 ? std::clamp(channels[3], 0.0, 1.0) : 1)};
}

const Coating& Coatings::of(int index) {
    const auto [known, fresh] = coatings_.try_emplace(index);
    Coating& coating = known->second;
    if (!fresh) return coating;
    rig::Material material;
    if (index >= 0) {
        const tinygltf::Material& given = document_.tree.materials[index];
        const std::string& mode = given.alphaMode;
        if (mode != "OPAQUE" && mode != "MASK" && mode != "BLEND")
            refuseDamaged("materials[", index, "].alphaMode is '", mode, "', which glTF does not have");
        material.opacity = mode == "MASK"    ? rig::Opacity::Mask
                           : mode == "BLEND" ? rig::Opacity::Blend
                                             : rig::Opacity::Opaque;
        material.cutoff = static_cast<float>(given.alphaCutoff);
        material.colour = colourOfLinear(given.pbrMetallicRoughness.baseColorFactor.data(), 4);
        material.doubleSided = given.doubleSided;
        material.lit = !given.extensions.contains("KHR_materials_unlit");
        // With a texture to say where, the factor alone would light up the whole surface.
        if (material.lit && given.emissiveTexture.index < 0 && given.emissiveFactor.size() == 3)
            material.glow = colourOfLinear(given.emissiveFactor.data(), 3);
        addTexture(given.pbrMetallicRoughness.baseColorTexture, material, coating);
    }
    coating.material = static_cast<std::uint32_t>(appearance_.materials.size());
    appearance_.materials.push_back(material);
    return coating;
}

void Coatings::addTexture(const tinygltf::TextureInfo& info, rig::Material& material, Coating& coating) {
    if (info.index < 0) return;
    const tinygltf::Texture& texture = document_.tree.textures[info.index];
    if (texture.source < 0) return document_.warn(cat("textures[", info.index, "] is left out: it has no PNG or JPEG"));
    const auto [known, fresh] = textureOfImage_.try_emplace(texture.source, -1);
    if (std::optional<stage::Image> image = fresh ? document_.image(texture.source) : std::nullopt) {
        pixels_ += std::ssize(image->pixels);
        if (pixels_ > mostImagePixels) throw Refusal{tooManyPixels("").message};
        known->second = static_cast<std::int32_t>(appearance_.textures.size());
        appearance_.textures.push_back(rig::makeTexture(std::move(*image)));
    }
    material.texture = known->second;
    if (material.texture < 0) return;
    if (texture.sampler >= 0) {
        const tinygltf::Sampler& sampler = document_.tree.samplers[texture.sampler];
        material.wrapAcross = wrapOf(sampler.wrapS);
        material.wrapDown = wrapOf(sampler.wrapT);
        material.smooth = sampler.magFilter != TINYGLTF_TEXTURE_FILTER_NEAREST;
    }
    double set = info.texCoord;
    if (const auto found = info.extensions.find("KHR_texture_transform");
        found != info.extensions.end() && found->second.IsObject()) {
        const tinygltf::Value& given = found->second;
        const double sine = maths::sin(numberIn(given, "rotation", -1, 0));
        const double cosine = maths::cos(numberIn(given, "rotation", -1, 0));
        coating.transform = {{numberIn(given, "offset", 0, 0), numberIn(given, "offset", 1, 0), 0},
                             stage::Vector{cosine, -sine, 0} * numberIn(given, "scale", 0, 1),
                             stage::Vector{sine, cosine, 0} * numberIn(given, "scale", 1, 1)};
        set = numberIn(given, "texCoord", -1, set);
    }
    coating.coordinates = cat("TEXCOORD_", set);
}

} // namespace troupe::formats::gltf
