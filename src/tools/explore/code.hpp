#pragma once

#include "script/program.hpp"

// What each instruction reads and writes, and where it can lead.
namespace troupe::tools::explore {

using script::Address;
using script::Instruction;
using script::Op;
using script::Program;
using script::Register;
using script::Value;

struct Operands {
    std::vector<Register> reads;
    /// Only a register that is always overwritten.
    std::optional<Register> writes;
};

[[nodiscard]] Operands operandsOf(const Program& program, const Instruction& instruction);

/// The instructions of the same frame that can run next.
[[nodiscard]] std::vector<Address> successorsOf(const Program& program, Address address);
[[nodiscard]] inline Address jumpTarget(const Program& program, Address address) {
    return address + 1 + program.code[address].c;
}

/// What a conditional jump asks of its operands a and b.
struct Comparison {
    enum class Test : std::uint8_t { Equal, Less, AtMost, More, AtLeast };
    Test test = Test::Equal;
    bool jumpsIf = true;
    /// Operand b is a constant and not a register.
    bool constant = false;
};
[[nodiscard]] std::optional<Comparison> comparisonOf(Op op);

/// For an arithmetic instruction, the form of it that takes two registers.
[[nodiscard]] std::optional<Op> arithmeticOf(Op op);

/// The name that a member instruction reads or assigns.
[[nodiscard]] Value memberNameOf(const Program& program, const Instruction& instruction);

/// The first instruction of each run that is entered only at its start and left only at its end, in order.
[[nodiscard]] std::vector<Address> blockStarts(const Program& program);

/// Which registers may be read again. Those past the first 64 of a frame always count as live.
class LiveRegisters {
public:
    explicit LiveRegisters(const Program& program);

    [[nodiscard]] bool before(Address address, Register which) const {
        return which >= followed || (masks_[address] >> which & 1) != 0;
    }

private:
    static constexpr Register followed = 64;
    std::vector<std::uint64_t> masks_;
};

} // namespace troupe::tools::explore
