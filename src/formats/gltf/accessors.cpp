#include "base/bytes.hpp"
#include "base/hash.hpp"
#include "formats/gltf/document.hpp"

#include <cmath>

namespace troupe::formats::gltf {
namespace {

struct Component {
    std::size_t size = 0;
    bool isSigned = false;
    bool isFloat = false;

    [[nodiscard]] double at(std::string_view bytes, std::size_t offset, bool normalised) const {
        const std::uint64_t bits = ByteReader(bytes.substr(offset, size)).fixed(static_cast<int>(size));
        if (isFloat) return bitCast<float>(static_cast<std::uint32_t>(bits));
        const auto range = static_cast<double>(std::uint64_t{1} << 8 * size);
        const double value = static_cast<double>(bits) - (isSigned && bits >> (8 * size - 1) != 0 ? range : 0);
        return normalised ? std::max(-1.0, value / ((isSigned ? range / 2 : range) - 1)) : value;
    }
};

Component componentOf(int type, const std::string& where) {
    switch (type) {
    case TINYGLTF_COMPONENT_TYPE_BYTE: return {1, true};
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE: return {1};
    case TINYGLTF_COMPONENT_TYPE_SHORT: return {2, true};
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT: return {2};
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT: return {4};
    case TINYGLTF_COMPONENT_TYPE_FLOAT: return {4, true, true};
    default: refuseDamaged(where, ".componentType is ", type, ", which glTF does not have");
    }
}

/// The bytes of `count` elements that start at `offset`.
std::string_view stretchOf(std::string_view bytes, std::size_t offset, std::size_t count, std::size_t size,
                           std::size_t stride, const std::string& where) {
    if (offset + (count == 0 ? 0 : (count - 1) * stride + size) > bytes.size())
        refuseDamaged(where, " runs past the end of its bufferView");
    return bytes.substr(offset);
}

} // namespace

Elements Document::read(int index, const std::string& use, std::size_t least, std::size_t most) {
    const tinygltf::Accessor& accessor = tree.accessors[index];
    const std::string where = cat("accessors[", index, "]");
    const Component component = componentOf(accessor.componentType, where);
    const auto width = static_cast<std::size_t>(tinygltf::GetNumComponentsInType(accessor.type));
    if (width < least || width > most || accessor.type == TINYGLTF_TYPE_MAT2)
        refuseDamaged(where, " is of the wrong type for ", use);
    const std::size_t size = width * component.size;
    std::string_view bytes;
    std::size_t stride = size;
    if (accessor.bufferView >= 0) {
        if (const std::size_t stated = tree.bufferViews[accessor.bufferView].byteStride) stride = stated;
        if (stride < size) refuseDamaged("bufferViews[", accessor.bufferView, "].byteStride is too small for ", where);
        bytes = stretchOf(view(accessor.bufferView), accessor.byteOffset, accessor.count, size, stride, where);
    }
    spend(accessor.count * width);
    Elements elements{width, std::vector<double>(accessor.count * width)};
    const auto copy = [&](std::size_t to, std::string_view from, std::size_t offset) {
        for (std::size_t i = 0; i < width; ++i)
            elements.numbers[to * width + i] = component.at(from, offset + i * component.size, accessor.normalized);
    };
    for (std::size_t i = 0; i < accessor.count && accessor.bufferView >= 0; ++i) copy(i, bytes, i * stride);

    if (const auto& sparse = accessor.sparse; sparse.isSparse) {
        const Component place = componentOf(sparse.indices.componentType, where + ".sparse.indices");
        if (place.isSigned) refuseDamaged(where, ".sparse.indices are not unsigned integers");
        const auto count = static_cast<std::size_t>(sparse.count);
        spend(count * width);
        const std::string_view places = stretchOf(view(sparse.indices.bufferView), sparse.indices.byteOffset, count,
                                                  place.size, place.size, where + ".sparse.indices");
        const std::string_view values = stretchOf(view(sparse.values.bufferView), sparse.values.byteOffset, count, size,
                                                  size, where + ".sparse.values");
        for (std::size_t i = 0; i < count; ++i) {
            const auto to = static_cast<std::size_t>(place.at(places, i * place.size, false));
            if (to >= accessor.count) refuseDamaged(where, ".sparse names element ", to, " of ", accessor.count);
            copy(to, values, i * size);
        }
    }
    for (const double number : elements.numbers)
        if (!std::isfinite(number)) refuseDamaged(where, ", for ", use, ", holds a number that is not finite");
    return elements;
}

Elements Document::readWhole(int index, const std::string& use, std::size_t width) {
    const tinygltf::Accessor& accessor = tree.accessors[index];
    const std::string where = cat("accessors[", index, "]");
    if (componentOf(accessor.componentType, where).isSigned || accessor.normalized)
        refuseDamaged(where, " must hold unsigned integers for ", use);
    return read(index, use, width, width);
}

} // namespace troupe::formats::gltf
