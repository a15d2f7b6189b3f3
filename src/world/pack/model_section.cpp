#include "world/pack/model_section.hpp"

#include "rig/appearance.hpp"

// `rig::faultIn` and `rig::validate` say what must hold of a model, so the ranges here are only those of the types.
namespace troupe::world::pack {
namespace {

constexpr std::int64_t largestModelIndex = 0x7FFF'FFFF;

void describeColour(Fields& fields, stage::Colour& colour) {
    for (std::uint8_t* channel : {&colour.r, &colour.g, &colour.b, &colour.a}) fields.whole(*channel, 0, 255);
}

template <typename Enum>
void describeChoice(Fields& fields, Enum& choice, Enum last) {
    fields.whole(choice, 0, static_cast<std::int64_t>(last));
}

void describeMesh(Fields& fields, rig::Mesh& mesh) {
    fields.whole(mesh.material, 0, largestModelIndex);
    describeChoice(fields, mesh.feature, rig::Feature::ShutMouth);
    fields.list(mesh.vertices, [&](rig::Vertex& vertex) {
        fields.floats(vertex.at);
        fields.floats(vertex.normal);
        fields.floats(vertex.uv);
        describeColour(fields, vertex.colour);
    });
    // Neighbouring corners are close together, so their differences are short and repeat.
    std::int64_t last = 0;
    fields.list(mesh.corners, [&](std::uint32_t& corner) {
        std::int64_t step = corner - last;
        fields.whole(step, -last, std::ssize(mesh.vertices) - 1 - last);
        last += step;
        if (fields.reading()) corner = static_cast<std::uint32_t>(last);
    });
    fields.list(mesh.bones, [&](rig::Bone& bone) {
        fields.whole(bone.part, 0, largestModelIndex);
        fields.floats(bone.bind);
    });
    fields.list(mesh.influences, [&](rig::Influence& influence) {
        fields.whole(influence.bone, 0, largestModelIndex);
        fields.floats({&influence.weight, 1});
    });
}

void describeMaterial(Fields& fields, rig::Material& material) {
    describeColour(fields, material.colour);
    describeColour(fields, material.glow);
    fields.whole(material.texture, -1, largestModelIndex);
    describeChoice(fields, material.wrapAcross, rig::Wrap::Mirror);
    describeChoice(fields, material.wrapDown, rig::Wrap::Mirror);
    describeChoice(fields, material.opacity, rig::Opacity::Blend);
    describeChoice(fields, material.look, rig::Look::Clothes);
    fields.floats({&material.cutoff, 1});
    for (bool* flag : {&material.smooth, &material.doubleSided, &material.lit, &material.toon, &material.outlined})
        fields.flag(*flag);
}

void describeAppearance(Fields& fields, rig::Appearance& appearance) {
    fields.list(appearance.meshes, [&](rig::Mesh& mesh) { describeMesh(fields, mesh); });
    fields.list(appearance.materials, [&](rig::Material& material) { describeMaterial(fields, material); });
    fields.list(appearance.textures, [&](rig::Texture& texture) {
        if (!fields.reading()) return fields.image(texture.levels.front());
        stage::Image image;
        fields.image(image);
        // The smaller levels together are never larger than the first.
        fields.require(!image.pixels.empty() && fields.afford(image.pixels.size(), sizeof(stage::Colour)));
        if (!fields.failed()) texture = rig::makeTexture(std::move(image));
    });
}

} // namespace

void describe(Fields& fields, rig::Model& model) {
    std::string skeleton = fields.reading() ? "" : rig::encodeModel(model);
    fields.bytes(skeleton);
    bool drawn = model.appearance != nullptr;
    fields.flag(drawn);
    if (!fields.reading()) {
        if (drawn) describeAppearance(fields, const_cast<rig::Appearance&>(*model.appearance));
        return;
    }
    // An empty channel takes this many times its bytes, and nothing takes more.
    constexpr std::size_t skeletonGrowth = 16;
    fields.require(fields.afford(skeleton.size(), skeletonGrowth));
    Result<rig::Model> read = rig::decodeModel(fields.failed() ? "" : skeleton);
    if (!read) return fields.require(false);
    model = std::move(*read);
    if (!drawn) return;
    rig::Appearance appearance;
    describeAppearance(fields, appearance);
    fields.require(!fields.failed() && rig::validate(appearance, model.parts.size()));
    model.appearance = std::make_shared<rig::Appearance>(std::move(appearance));
}

} // namespace troupe::world::pack
