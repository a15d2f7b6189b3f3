#pragma once

#include "base/time.hpp"

#include <optional>
#include <span>
#include <vector>

// The shape of a search, and what can be told from that alone. State 0 is the start.
namespace troupe::tools::explore {

using StateIndex = std::uint32_t;

struct Edge {
    static constexpr StateIndex ending = ~0U, error = ~1U;

    StateIndex to = ending;
    /// It stands for the edge before it, as that would be with other gaps between counts.
    bool variant = false;
    Millis took{0};
    Millis leeway{0};

    [[nodiscard]] bool leadsToState() const { return to < error; }
};

struct Graph {
    struct Vertex {
        std::size_t firstEdge = 0;
        std::uint32_t edges = 0;
        /// It may have ways on that are not among its edges.
        bool open = true;
    };

    [[nodiscard]] std::span<const Edge> edgesOf(StateIndex state) const {
        return std::span(edges).subspan(vertices[state].firstEdge, vertices[state].edges);
    }

    std::vector<Vertex> vertices;
    std::vector<Edge> edges;
};

struct Traps {
    /// For each state, whether it is certain that no ending can be reached from it.
    std::vector<bool> doomed;
    /// The sets of doomed states that a story goes round for ever, each in order.
    std::vector<std::vector<StateIndex>> loops;
    /// Some state has a way to an ending for some gaps between counts, and may not for others.
    bool uncertain = false;
};

[[nodiscard]] Traps trapsIn(const Graph& graph);

/// Each gives nothing when no path ends. The longest is `endOfTime` when a loop allows any length.
[[nodiscard]] std::optional<Millis> shortestTime(const Graph& graph);
[[nodiscard]] std::optional<Millis> longestTime(const Graph& graph);

} // namespace troupe::tools::explore
