#pragma once

#include "formats/scene/resource.hpp"
#include "screenplay/ids.hpp"

#include <map>
#include <set>

namespace troupe::formats::scene {

using screenplay::NodeId;

struct Socket {
    std::uint64_t name = 0;
    std::uint64_t ordinal = 0;

    auto operator<=>(const Socket&) const = default;
};

[[nodiscard]] Socket socketOf(const Chunk& stamp);

/// What a signal does to the node that it reaches. The last three are for a gate.
enum class Signal : std::uint8_t { Enter, Cancel, Unknown, Open, Close, Toggle };

struct Wire {
    NodeId to;
    Socket input;
    Signal signal = Signal::Enter;
};

enum class NodeKind : std::uint8_t {
    Start,
    End,
    Section,
    Choice,
    Hub,
    And,
    Xor,
    Random,
    Gate,
    Cut,
    Pause,
    Condition,
    Quest,
    Other
};

struct Node {
    NodeId id;
    NodeKind kind = NodeKind::Other;
    Chunk chunk;
    std::map<Socket, std::vector<Wire>> outputs;
    /// The sockets that something enters it by.
    std::set<std::uint64_t> entrances;
    bool cancellable = false;
    /// Something opens or closes it.
    bool switched = false;
    /// Its scene in the story.
    std::string name;

    /// For a quest node, whose sockets go by name.
    [[nodiscard]] std::string_view outputName(Socket socket) const;
};

struct Graph {
    std::map<NodeId, Node> nodes;

    /// The nodes that a signal from `from` can come to, itself only by way of a loop.
    [[nodiscard]] std::set<NodeId> reachedFrom(NodeId from, bool throughChoices = true) const;
};

/// Leaves out, with a warning, a node whose id is taken and a wire that leads to no node.
[[nodiscard]] Graph readGraph(const Chunk& sceneGraph, std::vector<std::string>& warnings);

} // namespace troupe::formats::scene
