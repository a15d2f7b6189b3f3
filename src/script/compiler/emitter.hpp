#pragma once

#include "script/compiler/unit.hpp"

namespace troupe::script {

/// Writes instructions, hands out registers, and keeps the outline and scopes that saves need.
class Emitter {
public:
    explicit Emitter(Unit& unit) : unit_(unit), program_(unit.program), report_(unit.report) {}

protected:
    /// Jumps that wait for their target.
    using Jumps = std::vector<Address>;

    struct Looping {
        Jumps breaks;
        Jumps continues;
        std::size_t withs = 0;
    };

    /// The function being written. An `async` block's is written in the middle of another.
    struct Frame {
        FunctionId function;
        /// Locals take the registers below `locals`, and temporaries those from there up to `top`.
        Register locals = 0;
        Register top = 0;
        std::uint32_t size = 1;
        /// The temporaries that hold a value which is still needed.
        std::vector<Register> held;
        SlotId scope;
        /// Slots from this one on are in the innermost block.
        std::uint32_t blockStart = 0;
        std::vector<Looping> loops;
        std::size_t withs = 0;
        bool isSectionEntry = false;
    };

    /// Frees the temporaries that were taken during its life.
    class Temporaries {
    public:
        explicit Temporaries(Emitter& emitter) : frame_(emitter.frame_), top_(frame_.top), held_(frame_.held.size()) {}
        ~Temporaries() {
            frame_.top = top_;
            if (held_ < frame_.held.size()) frame_.held.resize(held_);
        }

    private:
        Frame& frame_;
        Register top_;
        std::size_t held_;
    };

    /// Ends the scope of the locals that were declared during its life.
    class BlockScope {
    public:
        explicit BlockScope(Emitter& emitter);
        ~BlockScope();

    private:
        Emitter& emitter_;
        SlotId scope_;
        Register locals_;
        std::uint32_t blockStart_;
    };

    /// Makes a node of the outline the present one during its life.
    class InNode {
    public:
        InNode(Emitter& emitter, NodeKind kind, std::uint64_t fingerprint, Position position, std::uint64_t lineId = 0);
        ~InNode();

    private:
        Emitter& emitter_;
        NodeId outer_;
        std::size_t reads_;
        std::size_t slots_;
    };

    struct Local {
        std::string_view name;
        Position position;
        SlotId hides;
        /// Why it cannot be assigned, if it cannot.
        std::string_view fixed;
        bool read = false;
        /// A handler's own `self`, or a copy of it.
        bool isSelf = false;
    };

    [[nodiscard]] Address here() const { return static_cast<Address>(program_.code.size()); }
    Address emit(Position position, Op op, std::uint32_t a = 0, std::uint32_t b = 0, std::uint32_t c = 0);
    /// For an instruction that a frame can wait at.
    void emitSite(Position position, Op op, Register a, std::uint32_t b, std::uint32_t c = 0);
    void load(Position position, Register into, Value constant);
    void move(Position position, Register into, Register from);
    void aim(Address jump, Address target);
    void land(const Jumps& jumps);
    [[nodiscard]] std::uint32_t constant(Value value);

    [[nodiscard]] Register temporary();
    void hold(Register temporary);

    /// Makes the register after the last local into a local. Only one that is `watched` can be warned of.
    SlotId declareLocal(std::string_view name, Position position, bool watched = false);
    void declareWith(std::string_view command);
    [[nodiscard]] Register read(SlotId slot);

    /// Writes the header and starts a new frame. Gives the frame that `endFunction` goes back to.
    [[nodiscard]] Frame beginFunction(FunctionId function);
    void endFunction(Frame outer);
    [[nodiscard]] const Function& outermost() const { return program_[program_[frame_.function].outermost]; }

    Unit& unit_;
    Program& program_;
    Report& report_;
    Frame frame_;
    /// One for each slot.
    std::vector<Local> locals_;

private:
    void forgetLocalsAfter(SlotId scope);

    NodeId node_;
    std::vector<SlotId> reads_;
    std::unordered_map<std::uint64_t, std::uint32_t> constants_;
};

} // namespace troupe::script
