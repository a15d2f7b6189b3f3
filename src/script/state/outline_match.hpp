#pragma once

#include "script/program.hpp"

namespace troupe::script {

/// A function's nodes as a save stores them; docs/saves.md has the form.
[[nodiscard]] std::string packOutline(const Program& program, const Function& function);
/// Nothing when it is not a well-formed tree.
[[nodiscard]] std::optional<std::vector<NodeKey>> unpackOutline(std::string_view packed);

/// Works out what became of each statement of a function that has been edited. Indices count from the function's
/// first node.
class OutlineMatch {
public:
    OutlineMatch(std::vector<NodeKey> before, std::vector<NodeKey> after);

    [[nodiscard]] const std::vector<NodeKey>& before() const { return old_.keys; }
    /// The same statement, perhaps moved or reworded.
    [[nodiscard]] NodeId counterpart(std::uint32_t node) const { return related_ ? old_.partner[node] : NodeId{}; }
    /// Whether its counterpart has the same words, and the same branches.
    [[nodiscard]] bool unchanged(std::uint32_t node) const;
    /// The first statement after it that is still in its block, or that block's end. Nothing when the block is gone.
    [[nodiscard]] NodeId survivorAfter(std::uint32_t node) const;

private:
    using Nodes = std::vector<std::uint32_t>;

    struct Tree {
        explicit Tree(std::vector<NodeKey> nodes);
        [[nodiscard]] Nodes childrenOf(std::uint32_t node) const;
        [[nodiscard]] Nodes unpaired(const Nodes& nodes) const;

        std::vector<NodeKey> keys;
        Nodes parent;
        /// Just past the last node inside each.
        Nodes end;
        /// A hash of the node alone, and of it with all that is inside it.
        std::vector<std::uint64_t> head;
        std::vector<std::uint64_t> whole;
        std::vector<NodeId> partner;
    };
    using Hashes = std::vector<std::uint64_t> Tree::*;

    void pair(std::uint32_t before, std::uint32_t after);
    void pairChildren(std::uint32_t before, std::uint32_t after);
    void pairInOrder(const Nodes& before, const Nodes& after, Hashes by);
    void pairMoved(const Nodes& before, const Nodes& after, Hashes by);
    void pairByContents(const Nodes& before, const Nodes& after);
    void pairByLineId();
    void pairReworded(std::uint32_t block);
    void settle();

    Tree old_;
    Tree new_;
    std::vector<bool> moved_;
    /// Pairs whose children are still to be paired.
    Nodes pending_;
    /// False for two functions that share only their name.
    bool related_ = true;
};

} // namespace troupe::script
