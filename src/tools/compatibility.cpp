#include "tools/compatibility.hpp"

#include "base/text.hpp"
#include "script/state/saved_frame.hpp"

#include <set>

namespace troupe::tools {

using script::Op;
using script::Program;
using script::Site;

namespace {

/// Commands that the host carries out may take any time, so every command counts.
std::vector<bool> functionsThatWait(const Program& program) {
    std::vector<bool> waits(program.functions.size());
    std::multimap<std::uint32_t, std::uint32_t> callers;
    std::vector<std::uint32_t> pending;
    for (const Site& site : program.sites) {
        const script::Instruction& instruction = program.code[site.address];
        const std::uint32_t function = program[site.node].function.index;
        if (instruction.op == Op::CallKnown) callers.emplace(instruction.b, function);
        if (instruction.op != Op::CallKnown && instruction.op != Op::Spawn) pending.push_back(function);
    }
    for (script::Address address = 0; address < program.code.size(); ++address)
        if (program.code[address].op == Op::Goto) pending.push_back(program.functionAt(address).index);
    while (!pending.empty()) {
        const std::uint32_t function = pending.back();
        pending.pop_back();
        if (waits[function]) continue;
        waits[function] = true;
        for (auto [caller, end] = callers.equal_range(function); caller != end; ++caller)
            pending.push_back(caller->second);
    }
    return waits;
}

void warnOfDroppedVariables(const Program& now, const Program& old, Diagnostics& found) {
    std::set<std::string_view> known;
    for (const script::Global& global : now.globals) {
        known.insert(global.name);
        known.insert(global.formerNames.begin(), global.formerNames.end());
    }
    for (const script::Global& global : old.globals)
        if (global.role == script::Global::Role::Variable && !known.contains(global.name))
            found.push_back(old.sources.diagnostic(
                global.position, cat("saves will lose their value of '", global.name, "'"),
                cat("if it was renamed, write let newName was ", global.name), Severity::Warning));
}

} // namespace

Diagnostics checkAgainst(const Program& now, const Program& old) {
    const auto outlineOf = [&](const std::string& name) {
        return script::packOutline(old, old[lookUp(old.functionNames, name)]);
    };
    script::FramePlacer placer(now, outlineOf, now.fingerprint != old.fingerprint);
    const bool handled = static_cast<bool>(lookUp(now.handlers, "lost"));
    const std::vector<bool> waits = functionsThatWait(old);
    Diagnostics found;
    script::NodeId reported;
    for (const Site& site : old.sites) {
        const script::Instruction& instruction = old.code[site.address];
        if (site.node == reported || instruction.op == Op::Spawn ||
            (instruction.op == Op::CallKnown && !waits[instruction.b]))
            continue;
        const script::SavedFrame saved = script::describeFrame(old, {0, site.address + 1, &site});
        const std::string problem = placer.place(saved, saved.at != "call").problem;
        if (problem.empty()) continue;
        reported = site.node;
        found.push_back(
            old.sources.diagnostic(old[site.node].position,
                                   cat("a save made here, in '", saved.function, "', would ",
                                       handled ? "go to 'on lost'" : "not load", ": ", problem),
                                   handled ? "" : "declare a rename with 'was', or add on lost(sceneName) { goto … }",
                                   handled ? Severity::Warning : Severity::Error));
    }
    warnOfDroppedVariables(now, old, found);
    return found;
}

} // namespace troupe::tools
