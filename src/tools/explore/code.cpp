#include "tools/explore/code.hpp"

namespace troupe::tools::explore {

namespace {

constexpr std::string_view operandMeanings[] = {
#define INSTRUCTION(name, operands) operands,
#include "script/instructions.inc"
#undef INSTRUCTION
};

std::string_view meaningsOf(Op op) {
    return operandMeanings[static_cast<std::size_t>(op)];
}

std::vector<Register> registerRun(Register first, std::size_t count) {
    std::vector<Register> run(count);
    for (Register& each : run) each = first++;
    return run;
}

bool overwritesFirstOperand(Op op) {
    switch (op) {
    case Op::Move:
    case Op::Load:
    case Op::GetGlobal:
    case Op::Negate:
    case Op::Not:
    case Op::GetIndex:
    case Op::GetMember:
    case Op::GetNamed:
    case Op::Length:
    case Op::Floor:
    case Op::Sqrt:
    case Op::RandomFrom:
    case Op::Wait:
    case Op::LastSpeaker:
    case Op::Pick:
    case Op::Argument: return true;
    default: return arithmeticOf(op).has_value();
    }
}

} // namespace

Operands operandsOf(const Program& program, const Instruction& instruction) {
    const auto [op, routine, a, b, c] = instruction;
    switch (op) {
    case Op::Join:
    case Op::NewArray: return {registerRun(b, c), a};
    case Op::NewStruct: return {registerRun(b, program.shapes[c].members.size()), a};
    case Op::NewLine: return {registerRun(b, program.texts[c].computed ? 1 : program.texts[c].placeholders.size()), a};
    case Op::Call:
    case Op::Invoke: return {registerRun(a, b + 1), a};
    case Op::CallKnown:
    case Op::Spawn: return {registerRun(a + 1, program.functions[b].parameters), a};
    case Op::CallBuiltin: return {registerRun(a + 1, b), a};
    case Op::Each: return {registerRun(a, 2)};
    case Op::Pass: return {registerRun(0, 2)};
    case Op::Append: {
        Operands appended{registerRun(b, c)};
        appended.reads.push_back(a);
        return appended;
    }
    default: break;
    }
    Operands found;
    if (overwritesFirstOperand(op)) found.writes = a;
    const std::uint32_t all[] = {a, b, c};
    for (std::size_t i = found.writes ? 1 : 0; i < std::size(all); ++i)
        if (meaningsOf(op)[i] == 'R') found.reads.push_back(all[i]);
    return found;
}

std::vector<Address> successorsOf(const Program& program, Address address) {
    const Instruction& instruction = program.code[address];
    switch (instruction.op) {
    case Op::Finish:
    case Op::Function:
    case Op::Return:
    case Op::ReturnK:
    case Op::Goto:
    case Op::Exit:
    case Op::Pass: return {};
    case Op::Jump:
    case Op::Loop: return {jumpTarget(program, address)};
    case Op::Switch: return registerRun(address + 1, instruction.b + 1);
    default: break;
    }
    if (meaningsOf(instruction.op)[2] == 'J') return {address + 1, jumpTarget(program, address)};
    return {address + 1};
}

std::optional<Comparison> comparisonOf(Op op) {
    using enum Comparison::Test;
    switch (op) {
    case Op::JumpIfEqual: return {{Equal, true, false}};
    case Op::JumpUnlessEqual: return {{Equal, false, false}};
    case Op::JumpIfEqualK: return {{Equal, true, true}};
    case Op::JumpUnlessEqualK: return {{Equal, false, true}};
    case Op::LoopIfLess:
    case Op::JumpIfLess: return {{Less, true, false}};
    case Op::JumpUnlessLess: return {{Less, false, false}};
    case Op::JumpIfAtMost: return {{AtMost, true, false}};
    case Op::JumpUnlessAtMost: return {{AtMost, false, false}};
    case Op::JumpIfLessK: return {{Less, true, true}};
    case Op::JumpUnlessLessK: return {{Less, false, true}};
    case Op::JumpIfAtMostK: return {{AtMost, true, true}};
    case Op::JumpUnlessAtMostK: return {{AtMost, false, true}};
    case Op::JumpIfMoreK: return {{More, true, true}};
    case Op::JumpUnlessMoreK: return {{More, false, true}};
    case Op::JumpIfAtLeastK: return {{AtLeast, true, true}};
    case Op::JumpUnlessAtLeastK: return {{AtLeast, false, true}};
    default: return std::nullopt;
    }
}

std::optional<Op> arithmeticOf(Op op) {
    switch (op) {
    case Op::Add:
    case Op::AddK: return Op::Add;
    case Op::Subtract:
    case Op::SubtractK: return Op::Subtract;
    case Op::Multiply:
    case Op::MultiplyK: return Op::Multiply;
    case Op::Divide:
    case Op::DivideK: return Op::Divide;
    case Op::Modulo:
    case Op::ModuloK: return Op::Modulo;
    default: return std::nullopt;
    }
}

Value memberNameOf(const Program& program, const Instruction& instruction) {
    if (meaningsOf(instruction.op)[2] == 'K') return program.constants[instruction.c];
    return program.shapes[instruction.c >> script::memberBits].members[instruction.c % (1 << script::memberBits)];
}

std::vector<Address> blockStarts(const Program& program) {
    std::vector<bool> starts(program.code.size() + 1);
    starts[0] = true;
    for (Address address = 0; address < program.code.size(); ++address) {
        const std::vector<Address> next = successorsOf(program, address);
        if (next.size() == 1 && next[0] == address + 1) continue;
        starts[address + 1] = true;
        for (const Address each : next) starts[each] = true;
    }
    std::vector<Address> found;
    for (Address address = 0; address < program.code.size(); ++address)
        if (starts[address]) found.push_back(address);
    return found;
}

LiveRegisters::LiveRegisters(const Program& program) : masks_(program.code.size() + 1) {
    const auto bit = [](Register which) { return which < followed ? std::uint64_t{1} << which : 0; };
    for (bool changed = true; changed;) {
        changed = false;
        for (auto address = static_cast<Address>(program.code.size()); address-- > 0;) {
            std::uint64_t live = 0;
            for (const Address next : successorsOf(program, address)) live |= masks_[next];
            const Operands operands = operandsOf(program, program.code[address]);
            if (operands.writes) live &= ~bit(*operands.writes);
            for (const Register read : operands.reads) live |= bit(read);
            changed = changed || live != masks_[address];
            masks_[address] = live;
        }
    }
}

} // namespace troupe::tools::explore
