#include "tools/explore/liveness.hpp"

#include <algorithm>

namespace troupe::tools::explore {

namespace {

/// Of the sets for all blocks together: 256 MiB.
constexpr std::size_t mostLivenessBits = std::size_t{1} << 31;

} // namespace

bool VariableSet::add(const VariableSet& others) {
    std::uint64_t gained = 0;
    for (std::size_t i = 0; i < words_.size(); ++i) {
        gained |= others.words_[i] & ~words_[i];
        words_[i] |= others.words_[i];
    }
    return gained != 0;
}

Liveness::Liveness(const Program& program, const Flow& flow)
    : program_(program), flow_(flow), starts_(blockStarts(program)), held_(flow.variables), always_(flow.variables),
      anywhere_(flow.variables) {
    for (const auto& [address, effect] : flow.effects)
        for (const Variable each : effect.reads) anywhere_.add(each);
    for (const Variable each : flow.always.reads) anywhere_.add(each);
    if (starts_.size() * flow.variables > mostLivenessBits) {
        always_ = anywhere_;
        return;
    }
    atStart_.assign(starts_.size(), held_);
    solve();
    apply(flow.always, always_);
}

void Liveness::solve() {
    // The entry after the last block stands for all the functions that are held as values.
    const std::size_t heldFunctions = starts_.size();
    std::vector<std::vector<std::size_t>> dependants(heldFunctions + 1);
    const auto entryOf = [&](std::uint32_t function) { return blockAt(program_.functions[function].entry + 1); };
    std::set<std::size_t> pending;
    for (std::size_t block = 0; block < starts_.size(); ++block) {
        pending.insert(pending.end(), block);
        for (const Address next : successorsOf(program_, endOf(block) - 1)) dependants[blockAt(next)].push_back(block);
    }
    for (const auto& [address, effect] : flow_.effects) {
        for (const std::uint32_t callee : effect.calls) dependants[entryOf(callee)].push_back(blockAt(address));
        if (effect.callsUnknown) dependants[heldFunctions].push_back(blockAt(address));
    }
    std::vector<bool> startsHeld(starts_.size());
    for (const std::uint32_t function : flow_.held) startsHeld[entryOf(function)] = true;

    while (!pending.empty()) {
        const std::size_t block = pending.extract(std::prev(pending.end())).value();
        if (!atStart_[block].add(from(starts_[block]))) continue;
        pending.insert(dependants[block].begin(), dependants[block].end());
        if (startsHeld[block] && held_.add(atStart_[block]))
            pending.insert(dependants[heldFunctions].begin(), dependants[heldFunctions].end());
    }
}

std::size_t Liveness::blockAt(Address address) const {
    return std::upper_bound(starts_.begin(), starts_.end(), address) - starts_.begin() - 1;
}

Address Liveness::endOf(std::size_t block) const {
    return block + 1 < starts_.size() ? starts_[block + 1] : static_cast<Address>(program_.code.size());
}

void Liveness::apply(const Effect& effect, VariableSet& live) const {
    if (effect.overwrites) live.remove(*effect.overwrites);
    for (const Variable each : effect.reads) live.add(each);
    for (const std::uint32_t callee : effect.calls) live.add(atStart_[blockAt(program_.functions[callee].entry + 1)]);
    if (effect.callsUnknown) live.add(held_);
}

VariableSet Liveness::from(Address address) const {
    if (atStart_.empty()) return anywhere_;
    const Address end = endOf(blockAt(address));
    VariableSet live(flow_.variables);
    for (const Address next : successorsOf(program_, end - 1)) live.add(atStart_[blockAt(next)]);
    for (Address at = end; at-- > address;)
        if (const auto effect = flow_.effects.find(at); effect != flow_.effects.end()) apply(effect->second, live);
    return live;
}

} // namespace troupe::tools::explore
