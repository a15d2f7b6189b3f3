#pragma once

#include "base/result.hpp"
#include "stage/art.hpp"

#include <array>

// What a model looks like. Only drawing reads it, so no story's outcome depends on its floats.
namespace troupe::rig {

using Triple = std::array<float, 3>;

struct Vertex {
    Triple at{};
    /// All zeroes asks for the normal of the triangle.
    Triple normal{};
    /// Across and down the texture, which runs from 0 to 1.
    std::array<float, 2> uv{};
    /// In sRGB, as every `Colour` is.
    stage::Colour colour{255, 255, 255, 255};
};

/// Ties a mesh to a part of the skeleton.
struct Bone {
    std::uint32_t part = 0;
    /// From the mesh into the part's frame, in the model's units: three rows, each ending in its translation.
    std::array<float, 12> bind{1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0};
};

struct Influence {
    std::uint32_t bone = 0;
    float weight = 0;
};

/// A piece of a face, which shows only at times. One that is open narrows towards y = 0 of its mesh as it closes.
enum class Feature : std::uint8_t { None, OpenEye, ShutEye, OpenMouth, ShutMouth };

/// Triangles of one material. Their corners run anticlockwise seen from the front.
struct Mesh {
    std::vector<Vertex> vertices;
    std::vector<std::uint32_t> corners;
    /// Never empty.
    std::vector<Bone> bones;
    /// The same number for each vertex, with weights that add up to 1. With none, all follow the first bone.
    std::vector<Influence> influences;
    std::uint32_t material = 0;
    Feature feature = Feature::None;
};

enum class Wrap : std::uint8_t { Repeat, Clamp, Mirror };
enum class Opacity : std::uint8_t { Opaque, Mask, Blend };

/// The look of a character that replaces a material's colour, when the story sets it.
enum class Look : std::uint8_t { None, Skin, Hair, Eyes, Clothes };

struct Material {
    /// Multiplied by the vertex's colour and the texture's.
    stage::Colour colour{255, 255, 255, 255};
    /// Added after lighting.
    stage::Colour glow;
    /// Into `Appearance::textures`, or -1.
    std::int32_t texture = -1;
    Wrap wrapAcross = Wrap::Repeat;
    Wrap wrapDown = Wrap::Repeat;
    /// False takes the nearest texel when the texture is enlarged.
    bool smooth = true;
    Opacity opacity = Opacity::Opaque;
    /// A mask shows where alpha is at least this.
    float cutoff = 0.5F;
    bool doubleSided = false;
    bool lit = true;
    /// As stand-ins are drawn: in two tones, and with a line round it.
    bool toon = false;
    bool outlined = false;
    Look look = Look::None;
};

struct Texture {
    /// The picture, then each half the size of the last. Never empty.
    std::vector<stage::Image> levels;
};

/// Makes the smaller levels.
[[nodiscard]] Texture makeTexture(stage::Image image);

struct Appearance {
    std::vector<Mesh> meshes;
    std::vector<Material> materials;
    std::vector<Texture> textures;
};

/// Says why drawing could not trust `appearance` on a skeleton of that many parts. For whatever is read from a file.
[[nodiscard]] Status validate(const Appearance& appearance, std::size_t parts);

} // namespace troupe::rig
