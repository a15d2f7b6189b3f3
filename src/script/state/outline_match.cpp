#include "script/state/outline_match.hpp"

#include "script/state/alignment.hpp"

#include <algorithm>
#include <map>

// Evidence is used from the strongest down: a line id; the same words in the same order in the same block; the same
// words elsewhere; much the same contents; and last, a statement of the same kind in the same gap.
namespace troupe::script {

namespace {

bool isStatement(NodeKind kind) {
    return kind != NodeKind::Block && kind != NodeKind::AsyncBlock && kind != NodeKind::End;
}

} // namespace

OutlineMatch::Tree::Tree(std::vector<NodeKey> nodes)
    : keys(std::move(nodes)), parent(keys.size()), end(keys.size()), head(keys.size()), whole(keys.size()),
      partner(keys.size()) {
    Nodes path;
    // A statement never moves between fibers, so how many `async` blocks it is in is part of what it is.
    Nodes fibers(keys.size());
    for (std::uint32_t i = 0; i < keys.size(); ++i) {
        path.resize(keys[i].depth);
        parent[i] = path.empty() ? 0 : path.back();
        path.push_back(i);
        fibers[i] = fibers[parent[i]] + (keys[i].kind == NodeKind::AsyncBlock ? 1 : 0);
        whole[i] = head[i] = combine(combine(static_cast<std::uint64_t>(keys[i].kind), fibers[i]), keys[i].fingerprint);
        end[i] = i + 1;
    }
    for (std::size_t i = keys.size() - 1; i > 0; --i) {
        whole[parent[i]] = combine(whole[parent[i]], whole[i]);
        end[parent[i]] = std::max(end[parent[i]], end[i]);
    }
}

OutlineMatch::Nodes OutlineMatch::Tree::childrenOf(std::uint32_t node) const {
    Nodes children;
    for (std::uint32_t child = node + 1; child < end[node]; child = end[child]) children.push_back(child);
    return children;
}

OutlineMatch::Nodes OutlineMatch::Tree::unpaired(const Nodes& nodes) const {
    Nodes left;
    std::copy_if(nodes.begin(), nodes.end(), std::back_inserter(left),
                 [&](std::uint32_t node) { return !partner[node]; });
    return left;
}

OutlineMatch::OutlineMatch(std::vector<NodeKey> before, std::vector<NodeKey> after)
    : old_(std::move(before)), new_(std::move(after)), moved_(old_.keys.size()) {
    pairByLineId();
    pair(0, 0);
    settle();

    const auto statementsOf = [](const Tree& tree, bool leaves) {
        Nodes all;
        for (std::uint32_t i = 1; i < tree.keys.size(); ++i)
            if (isStatement(tree.keys[i].kind) && (tree.end[i] == i + 1) == leaves) all.push_back(i);
        return all;
    };
    for (const bool leaves : {false, true}) {
        for (const Hashes by : {&Tree::whole, &Tree::head}) {
            pairMoved(statementsOf(old_, leaves), statementsOf(new_, leaves), by);
            settle();
        }
    }

    const auto sameShape = [](const NodeKey& a, const NodeKey& b) { return a.kind == b.kind && a.depth == b.depth; };
    related_ = std::equal(old_.keys.begin(), old_.keys.end(), new_.keys.begin(), new_.keys.end(), sameShape);
    for (std::uint32_t i = 0; i < old_.keys.size(); ++i)
        related_ = related_ || (isStatement(old_.keys[i].kind) && old_.partner[i]);
    for (std::uint32_t i = 0; i < old_.keys.size(); ++i) {
        if (old_.partner[i] && old_.end[i] > i + 1) pairReworded(i);
        settle();
    }

    // When a run of identical lines has grown shorter, any of them may be the one that went. So none is taken as gone,
    // and those left over share their neighbour's counterpart.
    const auto share = [&](std::uint32_t node, std::uint32_t twin) {
        if (!old_.partner[node] && old_.keys[node].kind == NodeKind::Line && old_.head[node] == old_.head[twin] &&
            old_.keys[node].lineId == old_.keys[twin].lineId && old_.parent[node] == old_.parent[twin])
            old_.partner[node] = old_.partner[twin];
    };
    const auto last = static_cast<std::uint32_t>(old_.keys.size() - 1);
    for (std::uint32_t i = 1; i <= last; ++i) share(i, i - 1);
    for (std::uint32_t i = last; i > 0; --i) share(i - 1, i);
}

void OutlineMatch::pair(std::uint32_t before, std::uint32_t after) {
    if (old_.partner[before] || new_.partner[after]) return;
    old_.partner[before] = {after};
    new_.partner[after] = {before};
    if (old_.end[before] > before + 1) pending_.push_back(before);
}

void OutlineMatch::settle() {
    while (!pending_.empty()) {
        const std::uint32_t node = pending_.back();
        pending_.pop_back();
        pairChildren(node, old_.partner[node].index);
    }
}

void OutlineMatch::pairByLineId() {
    std::map<std::pair<std::uint64_t, NodeKind>, std::pair<Nodes, Nodes>> tagged;
    for (std::uint32_t i = 1; i < old_.keys.size(); ++i)
        if (old_.keys[i].lineId != 0) tagged[{old_.keys[i].lineId, old_.keys[i].kind}].first.push_back(i);
    for (std::uint32_t i = 1; i < new_.keys.size(); ++i)
        if (new_.keys[i].lineId != 0) tagged[{new_.keys[i].lineId, new_.keys[i].kind}].second.push_back(i);
    for (const auto& [id, both] : tagged)
        if (both.first.size() == 1 && both.second.size() == 1) pair(both.first[0], both.second[0]);
}

void OutlineMatch::pairChildren(std::uint32_t before, std::uint32_t after) {
    const Nodes left = old_.childrenOf(before);
    const Nodes right = new_.childrenOf(after);
    pairInOrder(left, right, &Tree::whole);
    pairMoved(left, right, &Tree::whole);
    pairByContents(old_.unpaired(left), new_.unpaired(right));
    pairInOrder(left, right, &Tree::head);
    pairMoved(left, right, &Tree::head);
}

void OutlineMatch::pairInOrder(const Nodes& before, const Nodes& after, Hashes by) {
    // What is paired already has a key of its own, and so holds the rest in place.
    std::vector<std::uint64_t> left;
    std::vector<std::uint64_t> right;
    for (const std::uint32_t node : before) left.push_back(old_.partner[node] ? node : (old_.*by)[node]);
    for (const std::uint32_t node : after)
        right.push_back(new_.partner[node] ? new_.partner[node].index : (new_.*by)[node]);
    for (const std::uint32_t node : before) moved_[node] = true;
    for (const auto& [i, j] : align(left, right)) {
        pair(before[i], after[j]);
        moved_[before[i]] = false;
    }
}

void OutlineMatch::pairMoved(const Nodes& before, const Nodes& after, Hashes by) {
    std::map<std::uint64_t, std::pair<Nodes, Nodes>> alike;
    for (const std::uint32_t node : old_.unpaired(before)) alike[(old_.*by)[node]].first.push_back(node);
    for (const std::uint32_t node : new_.unpaired(after)) alike[(new_.*by)[node]].second.push_back(node);
    for (const auto& [hash, both] : alike)
        for (std::size_t i = 0; i < both.first.size() && both.first.size() == both.second.size(); ++i)
            pair(both.first[i], both.second[i]);
}

// Each node inside one candidate, and in no other, is a vote for it.
void OutlineMatch::pairByContents(const Nodes& before, const Nodes& after) {
    constexpr std::uint32_t several = ~0U;
    const auto ownersIn = [](const Tree& tree, const Nodes& candidates) {
        std::map<std::uint64_t, std::uint32_t> owners;
        for (const std::uint32_t owner : candidates) {
            for (std::uint32_t inner = owner + 1; inner < tree.end[owner]; ++inner) {
                if (tree.keys[inner].fingerprint == 0) continue;
                const auto entry = owners.emplace(tree.head[inner], owner).first;
                if (entry->second != owner) entry->second = several;
            }
        }
        return owners;
    };
    const auto now = ownersIn(new_, after);
    std::map<std::pair<std::uint32_t, std::uint32_t>, std::size_t> votes;
    for (const auto& [hash, owner] : ownersIn(old_, before)) {
        const auto found = now.find(hash);
        if (owner != several && found != now.end() && found->second != several &&
            old_.keys[owner].kind == new_.keys[found->second].kind)
            ++votes[{owner, found->second}];
    }
    // A line that moved from one option to another must not outvote the options' own words.
    std::map<std::uint64_t, std::pair<std::size_t, std::size_t>> heads;
    for (const std::uint32_t node : before) ++heads[old_.head[node]].first;
    for (const std::uint32_t node : after) ++heads[new_.head[node]].second;
    std::vector<std::pair<std::size_t, std::pair<std::uint32_t, std::uint32_t>>> ranked;
    for (const auto& [both, count] : votes) {
        const std::uint64_t was = old_.head[both.first];
        const std::uint64_t is = new_.head[both.second];
        if (was == is || (heads[was].second < heads[was].first && heads[is].first < heads[is].second))
            ranked.emplace_back(count, both);
    }
    std::sort(ranked.rbegin(), ranked.rend());
    for (const auto& [count, both] : ranked) pair(both.first, both.second);
}

void OutlineMatch::pairReworded(std::uint32_t block) {
    const std::uint32_t partner = old_.partner[block].index;
    // A gap is known by the new node before it, and holds the unpaired nodes of each kind.
    std::map<std::pair<std::uint32_t, NodeKind>, std::pair<Nodes, Nodes>> gaps;
    std::uint32_t anchor = partner;
    for (const std::uint32_t node : old_.childrenOf(block)) {
        const NodeId other = old_.partner[node];
        if (!other) gaps[{anchor, old_.keys[node].kind}].first.push_back(node);
        if (other && !moved_[node] && new_.parent[other.index] == partner) anchor = other.index;
    }
    if (gaps.empty()) return;
    anchor = partner;
    for (const std::uint32_t node : new_.childrenOf(partner)) {
        const NodeId other = new_.partner[node];
        if (!other) gaps[{anchor, new_.keys[node].kind}].second.push_back(node);
        if (other && !moved_[other.index] && old_.parent[other.index] == block) anchor = node;
    }
    for (const auto& [where, both] : gaps) {
        for (std::size_t i = 0; i < both.first.size() && both.first.size() == both.second.size(); ++i) {
            pair(both.first[i], both.second[i]);
            moved_[both.first[i]] = false;
        }
    }
}

bool OutlineMatch::unchanged(std::uint32_t node) const {
    const NodeId other = counterpart(node);
    if (!other || old_.head[node] != new_.head[other.index]) return false;
    const Nodes left = old_.childrenOf(node);
    const Nodes right = new_.childrenOf(other.index);
    return std::equal(left.begin(), left.end(), right.begin(), right.end(),
                      [&](std::uint32_t a, std::uint32_t b) { return old_.head[a] == new_.head[b]; });
}

NodeId OutlineMatch::survivorAfter(std::uint32_t node) const {
    const std::uint32_t block = old_.parent[node];
    const NodeId partner = counterpart(block);
    if (node == 0 || !partner || isStatement(old_.keys[block].kind)) return {};
    for (std::uint32_t later = old_.end[node]; later < old_.end[block]; later = old_.end[later])
        if (const NodeId other = old_.partner[later];
            other && !moved_[later] && new_.parent[other.index] == partner.index)
            return other;
    return {};
}

} // namespace troupe::script
