#include "script/vm/fusion.hpp"

#include <array>

namespace troupe::script {

#ifdef TROUPE_COMPUTED_GOTO

namespace {

constexpr Op everyOp[] = {
#define INSTRUCTION(name, operands) Op::name,
#include "script/instructions.inc"
#undef INSTRUCTION
};
constexpr std::size_t opCount = std::size(everyOp);

/// A pair has `Finish`, which follows nothing, as its third part.
constexpr std::array<Op, 3> fusionParts[] = {
#define FUSION2(first, second) {Op::first, Op::second, Op::Finish},
#define FUSION3(first, second, third) {Op::first, Op::second, Op::third},
#include "script/vm/fusions.inc"
#undef FUSION2
#undef FUSION3
};

struct FusionIndex {
    /// For each first two instructions, one more than the last fusion that starts so, or 0.
    std::array<std::array<std::uint8_t, opCount>, opCount> last{};
    /// The same for the one before each fusion.
    std::array<std::uint8_t, std::size(fusionParts)> before{};
};
static_assert(std::size(fusionParts) < 256);

constexpr FusionIndex fusionIndex = [] {
    FusionIndex index;
    for (std::size_t i = 0; i < std::size(fusionParts); ++i) {
        auto& last =
            index.last[static_cast<std::size_t>(fusionParts[i][0])][static_cast<std::size_t>(fusionParts[i][1])];
        index.before[i] = last;
        last = static_cast<std::uint8_t>(i + 1);
    }
    return index;
}();

} // namespace

void fuse(std::span<Instruction> code) {
    for (std::size_t i = 0; i + 2 < code.size(); ++i) {
        std::size_t number =
            fusionIndex.last[static_cast<std::size_t>(code[i].op)][static_cast<std::size_t>(code[i + 1].op)];
        for (; number > 0; number = fusionIndex.before[number - 1]) {
            const Op third = fusionParts[number - 1][2];
            if (third == Op::Finish || third == code[i + 2].op)
                code[i].routine = static_cast<std::uint16_t>(opCount + number - 1);
            if (third == code[i + 2].op) break;
        }
    }
}

#else

void fuse(std::span<Instruction>) {}

#endif

} // namespace troupe::script
