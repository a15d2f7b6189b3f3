#include "formats/scene/graph.hpp"

#include "base/text.hpp"

namespace troupe::formats::scene {

namespace {

NodeKind kindOfNode(const Chunk& node) {
    constexpr std::pair<std::string_view, NodeKind> kinds[] = {{"scnStartNode", NodeKind::Start},
                                                               {"scnEndNode", NodeKind::End},
                                                               {"scnSectionNode", NodeKind::Section},
                                                               {"scnRewindableSectionNode", NodeKind::Section},
                                                               {"scnChoiceNode", NodeKind::Choice},
                                                               {"scnHubNode", NodeKind::Hub},
                                                               {"scnAndNode", NodeKind::And},
                                                               {"scnXorNode", NodeKind::Xor},
                                                               {"scnRandomizerNode", NodeKind::Random},
                                                               {"scnFlowControlNode", NodeKind::Gate},
                                                               {"scnCutControlNode", NodeKind::Cut},
                                                               {"questPauseConditionNodeDefinition", NodeKind::Pause},
                                                               {"questConditionNodeDefinition", NodeKind::Condition},
                                                               {"questSwitchNodeDefinition", NodeKind::Condition}};
    const bool isQuest = node.type() == "scnQuestNode";
    for (const auto& [type, kind] : kinds)
        if (type == (isQuest ? node["questNode"].type() : node.type())) return kind;
    return isQuest ? NodeKind::Quest : NodeKind::Other;
}

/// Exporters number a quest node's sockets by ordinal or by name, and leave the other 0.
std::string_view mappedName(const Chunk& node, const char* mappings, Socket socket) {
    const std::vector<Chunk> names = node.all(mappings);
    const std::uint64_t index = socket.name + socket.ordinal;
    return index < names.size() ? names[index].text() : "";
}

Signal signalInto(const Node& node, Socket input) {
    constexpr std::uint64_t cutDestination = 1026;
    constexpr Signal gateSignals[] = {Signal::Enter, Signal::Open, Signal::Close, Signal::Toggle, Signal::Cancel};
    if (input.name == cutDestination) return Signal::Cancel;
    if (node.chunk.type() == "scnQuestNode")
        return mappedName(node.chunk, "isockMappings", input) == "CutDestination" ? Signal::Cancel : Signal::Enter;
    if (node.kind == NodeKind::Gate && input.name < std::size(gateSignals)) return gateSignals[input.name];
    return input.name == 0 ? Signal::Enter : input.name == 1 ? Signal::Cancel : Signal::Unknown;
}

} // namespace

Socket socketOf(const Chunk& stamp) {
    return {stamp.whole("name"), stamp.whole("ordinal")};
}

std::string_view Node::outputName(Socket socket) const {
    return mappedName(chunk, "osockMappings", socket);
}

std::set<NodeId> Graph::reachedFrom(NodeId from, bool throughChoices) const {
    std::set<NodeId> reached;
    for (std::vector<NodeId> open{from}; !open.empty();) {
        const Node& node = nodes.at(open.back());
        open.pop_back();
        if (node.kind == NodeKind::Choice && !throughChoices) continue;
        for (const auto& [socket, wires] : node.outputs)
            for (const Wire& wire : wires)
                if (wire.signal == Signal::Enter && reached.insert(wire.to).second) open.push_back(wire.to);
    }
    return reached;
}

Graph readGraph(const Chunk& sceneGraph, std::vector<std::string>& warnings) {
    Graph graph;
    for (const Chunk& chunk : sceneGraph.all("graph")) {
        const auto id = chunk.id<NodeId>("nodeId");
        if (!chunk)
            warnings.emplace_back("a node of the graph is a handle to nothing");
        else if (!graph.nodes.emplace(id, Node{id, kindOfNode(chunk), chunk}).second)
            warnings.push_back(cat("duplicate id: two nodes are numbered ", id.number, ", and only the first is used"));
    }
    for (auto& [id, node] : graph.nodes) {
        for (const Chunk& output : node.chunk.all("outputSockets")) {
            for (const Chunk& destination : output.all("destinations")) {
                Wire wire{destination.id<NodeId>("nodeId"), socketOf(destination["isockStamp"])};
                const auto target = graph.nodes.find(wire.to);
                if (target == graph.nodes.end()) {
                    warnings.push_back(
                        cat("node ", id.number, " leads to node ", wire.to.number, ", which is missing"));
                    continue;
                }
                wire.signal = signalInto(target->second, wire.input);
                if (wire.signal == Signal::Unknown) {
                    warnings.push_back(cat("input socket ", wire.input.name, " of node ", wire.to.number,
                                           " is not understood, so the signal from node ", id.number, " does nothing"));
                    continue;
                }
                if (wire.signal == Signal::Enter) target->second.entrances.insert(wire.input.ordinal);
                target->second.cancellable |= wire.signal == Signal::Cancel;
                target->second.switched |= wire.signal >= Signal::Open;
                node.outputs[socketOf(output["stamp"])].push_back(wire);
            }
        }
    }
    return graph;
}

} // namespace troupe::formats::scene
