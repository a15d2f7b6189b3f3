#include "script/vm/fusion.hpp"

#include <algorithm>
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

/// For each first two instructions, whether any fusion starts so. Most of a story's do not, and are passed over.
constexpr auto fusionStarts = [] {
    std::array<std::array<bool, opCount>, opCount> starts{};
    for (const auto& parts : fusionParts)
        starts[static_cast<std::size_t>(parts[0])][static_cast<std::size_t>(parts[1])] = true;
    return starts;
}();

} // namespace

void fuse(std::span<Instruction> code) {
    for (std::size_t i = 0; i + 2 < code.size(); ++i) {
        if (!fusionStarts[static_cast<std::size_t>(code[i].op)][static_cast<std::size_t>(code[i + 1].op)]) continue;
        for (const Op third : {Op::Finish, code[i + 2].op}) {
            const auto* found = std::find(std::begin(fusionParts), std::end(fusionParts),
                                          std::array{code[i].op, code[i + 1].op, third});
            if (found != std::end(fusionParts))
                code[i].routine = static_cast<std::uint16_t>(opCount + (found - std::begin(fusionParts)));
        }
    }
}

#else

void fuse(std::span<Instruction>) {}

#endif

} // namespace troupe::script
