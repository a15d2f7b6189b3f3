#include "base/text.hpp"
#include "script/state/saved_values.hpp"

namespace troupe::script {

namespace {

void readNamed(SavedValues& values, const Data& saved, Global::Role role, bool onlyPersistent) {
    const Program& program = values.program;
    // `let gold was coins` takes the saved `coins` even if the story has a new `coins`, unless the save has `gold` too.
    NameMap<GlobalId> renamed;
    for (std::uint32_t i = 0; values.edited && i < program.globals.size(); ++i)
        for (const std::string& former : program.globals[i].formerNames)
            if (!saved.find(program.globals[i].name)) renamed.emplace(former, GlobalId{i});
    for (const auto& [name, held] : saved.members()) {
        GlobalId id = lookUp(renamed, name);
        if (!id) id = lookUp(program.globalNames, name);
        if (id && program[id].role == role && (program[id].persistent || !onlyPersistent))
            values.runtime.globals[id.index] = values.value(held);
        else if (!onlyPersistent)
            values.noteGone(role == Global::Role::Counter ? "scene" : "variable",
                            role == Global::Role::Counter ? name.substr(name.find(' ') + 1) : name);
    }
}

/// A memory's name is "function/head/body/ordinal", so it can still be found when one of those has changed.
void readEditedMemories(SavedValues& values, const Data::Record& saved) {
    struct Memory {
        std::vector<std::string_view> parts;
        const Data* saved = nullptr;
        std::size_t global = 0;
        bool paired = false;
    };
    const Program& program = values.program;
    std::vector<Memory> all;
    for (const auto& [name, held] : saved) {
        Memory memory{split(name, '/'), &held};
        if (memory.parts.size() != 4) continue;
        if (const FunctionId function = values.placer.functionNamed(memory.parts[0]))
            memory.parts[0] = program[function].name;
        all.push_back(std::move(memory));
    }
    for (std::size_t i = 0; i < program.globals.size(); ++i)
        if (program.globals[i].role == Global::Role::Memory)
            all.push_back({split(program.globals[i].name, '/'), nullptr, i});

    enum Part : std::uint8_t { Function, Head, Body, Ordinal };
    const std::vector<Part> evidence[] = {
        {Function, Head, Body, Ordinal}, {Head, Body}, {Function, Head}, {Function, Body}, {Head}};
    for (const std::vector<Part>& parts : evidence) {
        NameMap<std::pair<std::vector<Memory*>, std::vector<Memory*>>> alike;
        for (Memory& memory : all) {
            // Every empty block has the same digest, which is no evidence.
            if (memory.paired || (parts.back() == Body && parts[0] == Function && memory.parts[Body] == "0")) continue;
            std::string key;
            for (const Part part : parts) key += cat(memory.parts[part], "/");
            (memory.saved ? alike[key].first : alike[key].second).push_back(&memory);
        }
        for (const auto& [key, both] : alike) {
            for (std::size_t i = 0; i < both.first.size() && both.first.size() == both.second.size(); ++i) {
                both.first[i]->paired = both.second[i]->paired = true;
                values.runtime.globals[both.second[i]->global] = values.value(*both.first[i]->saved);
            }
        }
    }
}

} // namespace

void readGlobals(SavedValues& values, const Data& state, bool onlyPersistent) {
    readNamed(values, state["globals"], Global::Role::Variable, onlyPersistent);
    if (onlyPersistent) return;
    readNamed(values, state["counters"], Global::Role::Counter, false);
    if (values.edited)
        readEditedMemories(values, state["memories"].members());
    else
        readNamed(values, state["memories"], Global::Role::Memory, false);
}

} // namespace troupe::script
