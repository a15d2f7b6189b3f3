#include "tools/explore/graph.hpp"

#include <algorithm>
#include <queue>

namespace troupe::tools::explore {

namespace {

/// Tarjan's strongly connected components, with a stack of its own.
class Components {
public:
    explicit Components(const Graph& graph, bool withVariants)
        : graph_(graph), withVariants_(withVariants), order_(graph.vertices.size(), unvisited), low_(order_),
          component_(order_) {}

    /// Gives each component that the start leads to, after all those that it leads to itself.
    template <typename Visit>
    void forEach(Visit visit) {
        enter(0);
        while (!path_.empty()) {
            const StateIndex state = path_.back().first;
            const std::span<const Edge> edges = graph_.edgesOf(state);
            if (path_.back().second < edges.size()) {
                const Edge& edge = edges[path_.back().second++];
                if (!edge.leadsToState() || (edge.variant && !withVariants_)) continue;
                if (order_[edge.to] == unvisited)
                    enter(edge.to);
                else if (component_[edge.to] == unvisited)
                    low_[state] = std::min(low_[state], order_[edge.to]);
                continue;
            }
            path_.pop_back();
            if (!path_.empty()) low_[path_.back().first] = std::min(low_[path_.back().first], low_[state]);
            if (low_[state] != order_[state]) continue;
            const auto first = std::find(stack_.rbegin(), stack_.rend(), state).base() - 1;
            for (auto member = first; member != stack_.end(); ++member) component_[*member] = state;
            visit(std::span<const StateIndex>(first, stack_.end()));
            stack_.erase(first, stack_.end());
        }
    }

    [[nodiscard]] bool together(StateIndex a, StateIndex b) const { return component_[a] == component_[b]; }

private:
    static constexpr StateIndex unvisited = ~0U;

    void enter(StateIndex state) {
        order_[state] = low_[state] = entered_++;
        stack_.push_back(state);
        path_.emplace_back(state, 0);
    }

    const Graph& graph_;
    bool withVariants_;
    std::vector<StateIndex> order_, low_, component_, stack_;
    std::vector<std::pair<StateIndex, std::size_t>> path_;
    StateIndex entered_ = 0;
};

/// Whether some move leads out whatever the gaps between counts. A variant that comes straight back has narrowed a
/// gap, so repeating the move gets past it.
bool hasSureWayOut(const Graph& graph, StateIndex state, const std::vector<bool>& safe) {
    const std::span<const Edge> edges = graph.edgesOf(state);
    for (std::size_t i = 0; i < edges.size();) {
        bool all = true;
        bool any = false;
        do {
            const bool leadsOut = edges[i].to == Edge::ending || (edges[i].leadsToState() && safe[edges[i].to]);
            all = all && (leadsOut || edges[i].to == state);
            any = any || leadsOut;
        } while (++i < edges.size() && edges[i].variant);
        if (all && any) return true;
    }
    return false;
}

/// `order` has the states that may reach an ending, those nearest to one first.
bool allAreSurelySafe(const Graph& graph, std::vector<StateIndex> order) {
    std::vector<bool> safe(graph.vertices.size());
    const auto settle = [&](StateIndex state) {
        safe[state] = graph.vertices[state].open || hasSureWayOut(graph, state, safe);
        return static_cast<bool>(safe[state]);
    };
    while (std::erase_if(order, settle) > 0) std::reverse(order.begin(), order.end());
    return order.empty();
}

} // namespace

Traps trapsIn(const Graph& graph) {
    Traps traps{std::vector<bool>(graph.vertices.size())};
    std::vector<bool> leadsToLoop(graph.vertices.size());
    std::vector<StateIndex> hopeful;
    Components components(graph, true);
    components.forEach([&](std::span<const StateIndex> members) {
        bool escapes = false;
        bool goesRound = false;
        bool beforeLoop = false;
        for (const StateIndex state : members) {
            escapes = escapes || graph.vertices[state].open;
            goesRound = goesRound || graph.edgesOf(state).empty();
            for (const Edge& edge : graph.edgesOf(state)) {
                const bool inside = edge.leadsToState() && components.together(state, edge.to);
                const bool outside = edge.leadsToState() && !inside;
                goesRound = goesRound || inside;
                escapes = escapes || edge.to == Edge::ending || (outside && !traps.doomed[edge.to]);
                beforeLoop = beforeLoop || (outside && leadsToLoop[edge.to]);
            }
        }
        if (escapes) {
            hopeful.insert(hopeful.end(), members.rbegin(), members.rend());
            return;
        }
        for (const StateIndex state : members) {
            traps.doomed[state] = true;
            leadsToLoop[state] = goesRound || beforeLoop;
        }
        if (!goesRound || beforeLoop) return;
        traps.loops.emplace_back(members.begin(), members.end());
        std::sort(traps.loops.back().begin(), traps.loops.back().end());
    });
    if (std::any_of(graph.edges.begin(), graph.edges.end(), [](const Edge& edge) { return edge.variant; }))
        traps.uncertain = !allAreSurelySafe(graph, std::move(hopeful));
    return traps;
}

std::optional<Millis> shortestTime(const Graph& graph) {
    using Arrival = std::pair<Millis, StateIndex>;
    std::priority_queue<Arrival, std::vector<Arrival>, std::greater<>> arrivals;
    std::vector<bool> done(graph.vertices.size());
    for (arrivals.push({}); !arrivals.empty();) {
        const auto [time, state] = arrivals.top();
        arrivals.pop();
        if (state == Edge::ending) return time;
        if (done[state]) continue;
        done[state] = true;
        for (const Edge& edge : graph.edgesOf(state))
            if (!edge.variant && (edge.to == Edge::ending || (edge.leadsToState() && !done[edge.to])))
                arrivals.emplace(time + edge.took, edge.to);
    }
    return std::nullopt;
}

std::optional<Millis> longestTime(const Graph& graph) {
    constexpr Millis never{-1};
    std::vector<Millis> toEnd(graph.vertices.size(), never);
    Components components(graph, false);
    components.forEach([&](std::span<const StateIndex> members) {
        Millis longest = never;
        bool loopTakesTime = false;
        for (const StateIndex state : members) {
            for (const Edge& edge : graph.edgesOf(state)) {
                if (edge.variant || edge.to == Edge::error) continue;
                const Millis length = edge.took + edge.leeway;
                if (edge.leadsToState() && components.together(state, edge.to))
                    loopTakesTime = loopTakesTime || length > Millis{0};
                else if (const Millis rest = edge.to == Edge::ending ? Millis{0} : toEnd[edge.to]; rest != never)
                    longest = std::max(longest, std::min(length + rest, endOfTime));
            }
        }
        for (const StateIndex state : members) toEnd[state] = longest != never && loopTakesTime ? endOfTime : longest;
    });
    return toEnd[0] == never ? std::nullopt : std::optional(toEnd[0]);
}

} // namespace troupe::tools::explore
