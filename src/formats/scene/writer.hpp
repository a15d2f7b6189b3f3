#pragma once

#include "formats/scene/facts.hpp"
#include "formats/scene/graph.hpp"
#include "formats/scene/screenplay.hpp"

namespace troupe::formats::scene {

/// Writes a scene's graph as Troupe source. Each node is a scene, and a signal is a fiber that goes from one to the
/// next.
class Writer {
public:
    Writer(const Chunk& root, const Subtitles& subtitles);

    /// Starts at the entry point of that name, or with none at the first.
    [[nodiscard]] Result<std::string> write(std::string_view start);

    std::vector<std::string> warnings;
    /// How many there are of each thing that the story leaves to the game.
    std::map<std::string, std::size_t> leftToGame;
    /// From the names of entry points, and of facts with a `$` before them, to the story's.
    std::map<std::string, std::string> renamed;

    [[nodiscard]] const Screenplay& items() const { return screenplay_; }

private:
    using Code = std::vector<std::string>;
    /// Whether the fiber that sends a signal has more to do.
    enum class Then : std::uint8_t { Leave, GoOn };

    // writer.cpp
    void nameNodes();
    void findWaits();
    void warnOfUnreached(const std::vector<NodeId>& entries);
    [[nodiscard]] std::string declarations() const;
    Code signal(const Node& from, const std::vector<Socket>& sockets, Then then);
    Code cancel(const Node& node);
    [[nodiscard]] std::string admission(const Node& node, const Wire& wire) const;
    /// Declares a global for the node when it is first asked for.
    std::string state(const Node& node, std::string_view what, std::string_view initial);
    [[nodiscard]] static Code braces(const std::string& head, const Code& body);
    static void append(Code& code, const Code& more);

    // write_nodes.cpp
    Code body(const Node& node);
    Code section(const Node& node);
    Code choice(const Node& node, Then then);
    Code pause(const Node& node, Then then);
    Code quest(const Node& node);
    Code condition(const Node& node);
    Code random(const Node& node);
    Code gate(const Node& node);
    Code end(const Node& node);
    Code stoppable(const Node& node, const Code& code);
    [[nodiscard]] static std::vector<Socket> socketsOf(const Node& node, std::string_view name = "");

    Chunk root_;
    yarn::Names names_{yarn::Names::Global};
    Screenplay screenplay_;
    Facts facts_{names_};
    Graph graph_;
    std::vector<std::pair<std::string, NodeId>> entries_;
    /// For each pause that a fact set in this scene can end, those facts.
    std::map<NodeId, std::vector<std::string>> factWaits_;
    /// For each Xor that is in a loop, the nodes after it.
    std::map<NodeId, std::set<NodeId>> loopingXors_;
    bool waitsForGame_ = false;
    std::map<std::pair<NodeId, std::string>, std::pair<std::string, std::string>> states_;
    std::set<std::pair<NodeId, Socket>> fired_;
    /// The nodes whose cancelling is being written, which may signal each other.
    std::set<NodeId> cancelling_;
    /// Some fiber that may take time is started beside another.
    bool forks_ = false;
};

/// How long a pause node waits, when that is all it does.
[[nodiscard]] std::optional<std::uint64_t> delayOf(const Chunk& condition);

} // namespace troupe::formats::scene
