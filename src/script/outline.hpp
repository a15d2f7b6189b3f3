#pragma once

#include "script/instruction.hpp"
#include "script/source.hpp"
#include "script/value.hpp"

// What the compiler records about every place where a fiber can stand, so that a save can name it.
namespace troupe::script {

using SlotId = Id<struct SlotTag>;
using NodeId = Id<struct NodeTag>;

/// A local variable, or a `with` block. Each points to the one declared before it, so one id gives a whole scope.
struct Slot {
    SlotId outer;
    /// For a `with` block, the name of its command.
    std::string name;
    bool isWith = false;
    Register where = 0;
    /// Its initializer when that is a constant; otherwise undefined.
    Value initial = Value::undefined();
    /// No instruction from here on can read it.
    Address deadFrom = 0;
    std::vector<std::string> formerNames;
    /// Of the node that declares it, which tells apart locals of one name.
    std::uint32_t depth = 0;
};

/// Stored in saves, so the numbers never change.
enum class NodeKind : std::uint8_t {
    Block,
    /// The last child of every block.
    End,
    Line,
    Choice,
    Let,
    Branch,
    Loop,
    With,
    Wait,
    Other,
    /// A block that runs in a fiber of its own.
    AsyncBlock,
};

/// The part of a node that a save stores.
struct NodeKey {
    NodeKind kind = NodeKind::Block;
    std::uint32_t depth = 0;
    /// Of its tokens, leaving out layout, tags and the blocks inside it.
    std::uint64_t fingerprint = 0;
    /// Of its `#line:` tag, or 0.
    std::uint64_t lineId = 0;
};

/// A statement or a block. A function's nodes lie together, each before those inside it.
struct Node {
    NodeKey key;
    FunctionId function;
    Address start = 0;
    SlotId scope;
    Position position;
};

/// An instruction that a frame can wait at: a call, a command, a `wait` or an `async`.
struct Site {
    Address address = 0;
    NodeId node;
    SlotId scope;
    /// The registers that hold part of an unfinished expression.
    std::vector<Register> temporaries;
};

} // namespace troupe::script
