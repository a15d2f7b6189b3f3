#include "script/state/outline_match.hpp"

// An outline is text of six bits to a character, from '0' up, so that it is one short string in a save.
namespace troupe::script {

namespace {

constexpr int bitsPerDigit = 6;
constexpr int depthDigits = 2;
constexpr int hashDigits = 8;
/// Added to the kind of a node that has a line id.
constexpr std::uint64_t withLineId = 32;

char* putDigits(char* out, std::uint64_t number, int count) {
    for (; count > 0; --count, number >>= bitsPerDigit) *out++ = static_cast<char>('0' + number % (1 << bitsPerDigit));
    return out;
}

std::optional<std::uint64_t> takeDigits(std::string_view& text, int count) {
    if (text.size() < static_cast<std::size_t>(count)) return std::nullopt;
    std::uint64_t number = 0;
    for (int i = 0; i < count; ++i) {
        const int digit = text[i] - '0';
        if (digit < 0 || digit >= 1 << bitsPerDigit) return std::nullopt;
        number |= static_cast<std::uint64_t>(digit) << (bitsPerDigit * i);
    }
    text.remove_prefix(count);
    return number;
}

} // namespace

std::string packOutline(const Program& program, const Function& function) {
    std::string packed(
        std::size_t{function.endNode.index - function.firstNode.index} * (1 + depthDigits + 2 * hashDigits), ' ');
    char* out = packed.data();
    for (std::uint32_t i = function.firstNode.index; i < function.endNode.index; ++i) {
        const NodeKey& key = program.nodes[i].key;
        out = putDigits(out, static_cast<std::uint64_t>(key.kind) + (key.lineId != 0 ? withLineId : 0), 1);
        out = putDigits(putDigits(out, key.depth, depthDigits), key.fingerprint, hashDigits);
        if (key.lineId != 0) out = putDigits(out, key.lineId, hashDigits);
    }
    packed.resize(static_cast<std::size_t>(out - packed.data()));
    return packed;
}

std::optional<std::vector<NodeKey>> unpackOutline(std::string_view packed) {
    std::vector<NodeKey> keys;
    while (!packed.empty()) {
        const auto kind = takeDigits(packed, 1);
        const auto depth = takeDigits(packed, depthDigits);
        const auto fingerprint = takeDigits(packed, hashDigits);
        const auto lineId = kind >= withLineId ? takeDigits(packed, hashDigits) : 0;
        if (!kind || !depth || !fingerprint || !lineId) return std::nullopt;
        if (keys.empty() ? *depth != 0 : *depth == 0 || *depth > keys.back().depth + 1) return std::nullopt;
        keys.push_back(
            {static_cast<NodeKind>(*kind % withLineId), static_cast<std::uint32_t>(*depth), *fingerprint, *lineId});
    }
    if (keys.empty()) return std::nullopt;
    return keys;
}

} // namespace troupe::script
