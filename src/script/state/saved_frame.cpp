#include "script/state/saved_frame.hpp"

#include "base/text.hpp"

#include <algorithm>

namespace troupe::script {

namespace {

std::string_view nameOfSite(const Program& program, const Site& site) {
    switch (program.code[site.address].op) {
    case Op::Invoke: return "command";
    case Op::Wait: return "wait";
    case Op::Spawn: return "async";
    default: return "call";
    }
}

std::vector<const Site*> sitesOf(const Program& program, NodeId node) {
    std::vector<const Site*> found;
    auto site = std::lower_bound(program.sites.begin(), program.sites.end(), program[node].start,
                                 [](const Site& each, Address start) { return each.address < start; });
    std::size_t after = node.index + 1;
    while (after < program.nodes.size() && program.nodes[after].key.depth > program[node].key.depth) ++after;
    for (; site != program.sites.end() && (after == program.nodes.size() || site->address < program.nodes[after].start);
         ++site)
        if (site->node == node) found.push_back(&*site);
    return found;
}

} // namespace

std::vector<SlotId> slotsIn(const Program& program, SlotId scope, bool withs) {
    std::vector<SlotId> slots;
    for (; scope; scope = program[scope].outer)
        if (program[scope].isWith == withs) slots.push_back(scope);
    std::reverse(slots.begin(), slots.end());
    return slots;
}

SavedFrame describeFrame(const Program& program, const FrameView& frame) {
    const NodeId node = nodeOf(program, frame);
    const Function& function = program[program[program[node].function].outermost];
    SavedFrame saved{function.name, node.index - function.firstNode.index, "start"};
    if (frame.site) {
        const std::vector<const Site*> sites = sitesOf(program, node);
        saved.at = nameOfSite(program, *frame.site);
        saved.site = static_cast<std::uint32_t>(std::find(sites.begin(), sites.end(), frame.site) - sites.begin());
        saved.temporaries = frame.site->temporaries.size();
    }
    for (const SlotId slot : slotsIn(program, scopeOf(program, frame)))
        saved.locals.push_back({program[slot].name, program[slot].depth});
    return saved;
}

FramePlacer::FramePlacer(const Program& program, std::function<std::string(const std::string&)> outlineOf, bool edited)
    : program_(program), outlineOf_(std::move(outlineOf)), edited_(edited) {
    for (std::uint32_t i = 0; edited && i < program.functions.size(); ++i)
        for (const std::string& former : program.functions[i].formerNames) formerNames_.emplace(former, FunctionId{i});
}

FunctionId FramePlacer::functionNamed(std::string_view name) const {
    const FunctionId same = lookUp(program_.functionNames, name);
    return same ? same : lookUp(formerNames_, name);
}

const FramePlacer::Known& FramePlacer::outline(const std::string& name, const Function& function) {
    const auto [entry, first] = known_.try_emplace(name);
    if (!first) return entry->second;
    const std::string before = outlineOf_(name);
    const std::string after = packOutline(program_, function);
    entry->second.readable = before == after;
    if (before == after) return entry->second;
    auto oldKeys = unpackOutline(before);
    auto newKeys = unpackOutline(after);
    if (oldKeys && newKeys)
        entry->second = {true, std::make_unique<OutlineMatch>(std::move(*oldKeys), std::move(*newKeys))};
    return entry->second;
}

const Site* FramePlacer::siteFor(const SavedFrame& saved, NodeId node, bool exactly, bool innermost) const {
    const auto suits = [&](const Site* site) {
        // Whether `x.f()` is compiled as a call or as a possible command depends on the rest of the story.
        const std::string_view at = nameOfSite(program_, *site);
        return site->temporaries.size() == saved.temporaries &&
               (innermost ? at == saved.at : at == "call" || at == "command");
    };
    const std::vector<const Site*> sites = sitesOf(program_, node);
    if (saved.site < sites.size() && suits(sites[saved.site])) return sites[saved.site];
    const auto other = exactly ? sites.end() : std::find_if(sites.begin(), sites.end(), suits);
    return other == sites.end() ? nullptr : *other;
}

Placement FramePlacer::place(const SavedFrame& saved, bool innermost) {
    const FunctionId id = functionNamed(saved.function);
    if (!id) return {"the story no longer has it"};
    const Function& function = program_[id];
    const Known& known = outline(saved.function, function);
    const OutlineMatch* match = known.match.get();
    if (!known.readable ||
        saved.node >= (match ? match->before().size() : function.endNode.index - function.firstNode.index))
        return {"the save's record of it is damaged"};
    const auto absolute = [&](NodeId node) { return node ? NodeId{function.firstNode.index + node.index} : node; };
    const NodeId same = absolute(match ? match->counterpart(saved.node) : NodeId{saved.node});
    const bool unchanged = !match || match->unchanged(saved.node);

    Placement placement;
    NodeId start = same;
    if (same && saved.at != "start") {
        // A statement with new words starts again, and so does a choice, whose conditions may have changed. That
        // would make a second fiber of an `async`, start a loop from the beginning, or make a call that is under way.
        const NodeKind kind = program_[same].key.kind;
        const bool canRestart = innermost && saved.at != "async" && kind != NodeKind::Loop;
        const bool restarts = canRestart && (!unchanged || (edited_ && kind == NodeKind::Choice));
        if (!restarts) placement.frame.site = siteFor(saved, same, unchanged && canRestart, innermost);
        if (!canRestart) start = {};
    }
    if (!placement.frame.site && !start && match) start = absolute(match->survivorAfter(saved.node));
    if (!placement.frame.site && !start) return {"the block that it was in is gone"};
    placement.frame.next = placement.frame.site ? placement.frame.site->address + 1 : program_[start].start;
    placeLocals(saved, placement);
    return placement;
}

void FramePlacer::placeLocals(const SavedFrame& saved, Placement& placement) const {
    const std::vector<SlotId> slots = slotsIn(program_, scopeOf(program_, placement.frame));
    NameMap<std::vector<std::size_t>> had;
    NameMap<std::pair<std::size_t, std::size_t>> seenOfAll;
    for (std::size_t i = 0; i < saved.locals.size(); ++i) had[saved.locals[i].name].push_back(i);
    for (const SlotId slot : slots) ++seenOfAll[program_[slot].name].second;
    for (const SlotId id : slots) {
        const Slot& slot = program_[id];
        auto& [seen, all] = seenOfAll[slot.name];
        const std::vector<std::size_t>* candidates = &had[slot.name];
        for (const std::string& former : slot.formerNames)
            if (candidates->empty()) candidates = &had[former];
        // When an edit has added or removed one of several that hide each other, their depths tell them apart.
        std::optional<std::size_t>& source = placement.locals.emplace_back();
        if (candidates->size() == all) source = (*candidates)[seen];
        for (const std::size_t candidate : *candidates)
            if (!source && saved.locals[candidate].depth == slot.depth) source = candidate;
        ++seen;
        const bool needed =
            slot.deadFrom > placement.frame.next || (slot.deadFrom == placement.frame.next && placement.frame.site);
        if (!source && needed && slot.initial.isUndefined())
            placement.problem = slot.name.starts_with('(')
                                    ? "it is now inside a loop that it was not in"
                                    : cat("it needs the new local '", slot.name, "', whose value is not a constant");
    }
}

} // namespace troupe::script
