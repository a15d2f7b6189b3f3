#include "tools/explore/flow.hpp"

#include "script/vm/builtins.hpp"
#include "tools/explore/command_effects.hpp"
#include "tools/explore/origins.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace troupe::tools::explore {

namespace {

using Role = script::Function::Role;
using Registers = std::vector<OriginSet>;

/// Runs every block with sets of origins in place of values, until no set grows.
class ValueFollower {
public:
    ValueFollower(const Program& program, const LiveRegisters& live, Flow& flow)
        : program_(program), live_(live), flow_(flow), origins_(program, flow), starts_(blockStarts(program)),
          entries_(starts_.size()), results_(program.functions.size()), callers_(program.functions.size()) {
        flow.variables = variableOf(program, Facet::Clock) + facetCount;
        for (const script::Thing& thing : program.things)
            for (const auto& [name, global] : thing.variables) thingVariables_[name].push_back(global.index);
    }

    void run(std::span<const Value> start) {
        findFixedGlobals(start);
        for (const script::Global& global : program_.globals) origins_.escape(origins_.constant(global.initial));
        for (const script::Thing& thing : program_.things)
            for (const auto& field : thing.fields) holdField(field.second);
        for (std::uint32_t i = 0; i < program_.functions.size(); ++i)
            if (program_.functions[i].role != Role::Plain) enter(i, {});
        while (!pending_.empty() || !origins_.escapedCallables.empty()) {
            for (const Value callable : std::exchange(origins_.escapedCallables, {})) hold(callable);
            if (!pending_.empty()) follow(pending_.extract(pending_.begin()).value());
        }
        origins_.finish();
    }

private:
    void findFixedGlobals(std::span<const Value> start) {
        for (std::size_t i = 0; i < program_.globals.size(); ++i) {
            const script::Global& global = program_.globals[i];
            const bool asWritten = start[i].isUndefined() || start[i].bits() == global.initial.bits();
            const bool plain = global.role == script::Global::Role::Variable && asWritten;
            flow_.fixed.push_back(plain ? global.initial : Value::undefined());
            flow_.uses[i].isRecord = plain && global.initializer && makesNewObject(program_[global.initializer]);
        }
        for (const Instruction& each : program_.code) {
            if (each.op == Op::SetGlobal) flow_.fixed[each.b] = Value::undefined();
            if (each.op != Op::SetMember && each.op != Op::SetNamed) continue;
            for (const Variable global : lookUp(thingVariables_, memberNameOf(program_, each).asText())) {
                flow_.fixed[global] = Value::undefined();
                flow_.uses[global].reset = true;
            }
        }
    }

    /// Whether an initializer has no branches, and defines its global straight from an object that it has just made.
    [[nodiscard]] bool makesNewObject(const script::Function& initializer) const {
        Address at = initializer.entry + 1;
        for (; program_.code[at].op != Op::DefineGlobal; ++at)
            if (successorsOf(program_, at) != std::vector{at + 1}) return false;
        const Instruction& last = program_.code[at - 1];
        const std::string_view builtin = last.op == Op::CallBuiltin ? script::builtins()[last.c].name : "";
        return last.a == program_.code[at].a && (last.op == Op::NewStruct || last.op == Op::NewArray ||
                                                 last.op == Op::Append || builtin == "map" || builtin == "array");
    }

    void holdField(const script::Constant& field) {
        for (const script::Constant& item : field.items) holdField(item);
        if (field.value.isFunction()) flow_.always.calls.insert(field.value.index());
        origins_.escape(origins_.constant(field.value));
    }

    /// From now on, any code at all may call it.
    void hold(Value callable) {
        if (callable.isBuiltin()) {
            const std::string_view name = script::builtins()[callable.index()].name;
            if (heldBuiltins_.insert(name).second) origins_.escape(callBuiltin(name, {}, flow_.always));
        } else if (flow_.held.insert(callable.index()).second) {
            enter(callable.index(), {});
            origins_.escape(results_[callable.index()]);
        }
    }

    void enter(std::uint32_t function, std::span<const OriginSet> arguments) {
        const script::Function& callee = program_.functions[function];
        Registers registers(callee.frameSize + 1, Origins::unknown);
        std::copy_n(arguments.begin(), std::min(arguments.size(), registers.size()), registers.begin());
        reach(callee.entry + 1, registers);
    }

    void reach(Address address, const Registers& registers) {
        const auto block = std::lower_bound(starts_.begin(), starts_.end(), address) - starts_.begin();
        Registers& entry = entries_[block];
        if (entry.empty()) pending_.insert(block);
        entry.resize(registers.size());
        for (Register i = 0; i < registers.size(); ++i) {
            if (!live_.before(address, i)) continue;
            const OriginSet joined = origins_.join(entry[i], registers[i]);
            if (std::exchange(entry[i], joined) != joined) pending_.insert(block);
        }
    }

    void follow(std::size_t block) {
        block_ = block;
        Registers registers = entries_[block];
        const auto end = block + 1 < starts_.size() ? starts_[block + 1] : static_cast<Address>(program_.code.size());
        noteCopies(starts_[block], registers);
        for (Address address = starts_[block]; address < end; ++address) step(address, registers);
        for (const Address next : successorsOf(program_, end - 1)) {
            if (next < end) letOthersRun(registers);
            if (next < program_.code.size()) reach(next, registers);
        }
    }

    void letOthersRun(Registers& registers) {
        for (OriginSet& each : registers) each = origins_.staled(each);
    }

    void noteCopies(Address address, const Registers& registers) {
        flow_.copiesHeld.erase(address);
        for (Register i = 0; i < registers.size(); ++i) {
            const std::vector<Origin>& origins = origins_[registers[i]];
            const auto isCopy = [&](const Origin& each) {
                return each.isRead() && each.offset == 0 && each.global == origins[0].global;
            };
            if (!origins.empty() && live_.before(address, i) && std::all_of(origins.begin(), origins.end(), isCopy))
                flow_.copiesHeld[address].emplace_back(i, origins[0].global);
        }
    }

    void step(Address address, Registers& registers) {
        const Instruction& instruction = program_.code[address];
        const Operands operands = operandsOf(program_, instruction);
        Registers inputs;
        for (const Register each : operands.reads) inputs.push_back(registers[each]);
        const std::optional<OriginSet> result = evaluate(address, inputs);
        if (!result)
            for (const OriginSet each : inputs) origins_.escape(each);
        const Op op = instruction.op;
        if (op == Op::StepUp || op == Op::StepUpK || op == Op::StepDownK) registers[instruction.a] = Origins::unknown;
        if (op == Op::Each) registers[instruction.a + 1] = registers[instruction.a + 2] = Origins::unknown;
        const bool isSite = program_.siteAt(address) != nullptr;
        if (isSite) letOthersRun(registers);
        if (operands.writes) registers[*operands.writes] = result.value_or(Origins::unknown);
        if (isSite) noteCopies(address + 1, registers);
    }

    /// The instruction's result, or nothing when it does with its inputs what is not followed.
    std::optional<OriginSet> evaluate(Address address, const Registers& in) {
        const Instruction& instruction = program_.code[address];
        const auto [op, routine, a, b, c] = instruction;
        const auto constant = [&](std::uint32_t index) { return origins_.constant(program_.constants[index]); };
        const auto effect = [&]() -> Effect& { return flow_.effects[address]; };
        if (const auto sum = arithmeticOf(op))
            return origins_.arithmetic(*sum, in[0], op == *sum ? in[1] : constant(c));
        if (const auto test = comparisonOf(op)) {
            origins_.compare(in[0], test->constant ? constant(b) : in[1]);
            return Origins::unknown;
        }
        switch (op) {
        case Op::Move: return in[0];
        case Op::Load: return constant(b);
        case Op::Not:
        case Op::JumpIf:
        case Op::JumpUnless: return Origins::unknown;
        case Op::GetGlobal: return read(b, effect());
        case Op::SetGlobal:
            effect().overwrites = b;
            origins_.store(b, in[0]);
            return Origins::unknown;
        case Op::Count: flow_.uses[b].rises = true; return Origins::unknown;
        case Op::RandomFrom: origins_.escape(read(c, effect())); break;
        case Op::LastSpeaker: effect().reads.insert(variableOf(program_, Facet::Speaker)); break;
        case Op::Pick: pick(program_.picks[c], effect()); break;
        case Op::GetIndex: usePart(in[0], in[1], false, effect()); return Origins::unknown;
        case Op::SetIndex:
            origins_.escape(in[0]);
            usePart(in[1], in[2], true, effect());
            return Origins::unknown;
        case Op::GetMember:
        case Op::GetNamed: useMember(in[0], instruction, false, effect()); return Origins::unknown;
        case Op::SetMember:
        case Op::SetNamed:
            origins_.escape(in[0]);
            useMember(in[1], instruction, true, effect());
            return Origins::unknown;
        case Op::CallKnown: return call(b, in, effect());
        case Op::CallBuiltin: return callBuiltin(script::builtins()[c].name, in, effect());
        case Op::Goto:
        case Op::Call: return callValue(in[0], std::span(in).subspan(1), address);
        case Op::Return: leave(address, in[0]); return Origins::unknown;
        case Op::ReturnK: leave(address, constant(b)); return Origins::unknown;
        case Op::Invoke: invoke(address, in); break;
        case Op::Pass: runHandlers(program_, program_[program_.functionAt(address)].event, effect()); break;
        case Op::Spawn:
            effect().calls.insert(b);
            flow_.concurrent = flow_.concurrent || !program_.functions[b].name.starts_with('$');
            effect().reads.insert(variableOf(program_, Facet::Waiting));
            break;
        case Op::Wait:
            if (!(origins_.onlyConstant(in[0]).asNumber() >= 0.001)) flow_.waitsForFrames = true;
            effect().reads.insert(variableOf(program_, Facet::Waiting));
            break;
        default: break;
        }
        return std::nullopt;
    }

    OriginSet read(Variable global, Effect& effect) {
        if (!flow_.fixed[global].isUndefined()) return origins_.constant(flow_.fixed[global]);
        effect.reads.insert(global);
        return origins_.of({{.kind = Origin::Kind::Read, .global = global}});
    }

    void pick(const script::Pick& table, Effect& effect) {
        const bool anyOnce = std::any_of(table.cases.begin(), table.cases.end(), [](auto& each) { return each.once; });
        std::optional<Variable> previous;
        for (const script::Pick::Case& each : table.cases) {
            if (!each.count) continue;
            Use& use = flow_.uses[each.count.index];
            use.rises = true;
            effect.reads.insert(each.count.index);
            // A `once` case takes part only while its count is 0.
            if (anyOnce) use.thresholds.insert(0);
            if (each.once) continue;
            if (previous) origins_.relate(*previous, each.count.index, 0);
            previous = each.count.index;
        }
    }

    void usePart(OriginSet owner, OriginSet keys, bool assigns, Effect& effect) {
        origins_.escape(keys);
        effect.overwrites.reset();
        const std::vector<Origin>& owners = origins_[owner];
        const auto isSame = [&](const Origin& each) { return each.isRead() && each.global == owners[0].global; };
        if (owners.empty() || !std::all_of(owners.begin(), owners.end(), isSame)) return origins_.escape(owner);
        auto& parts = flow_.uses[owners[0].global].parts;
        for (const Origin& each : origins_[keys]) {
            const Value key = each.constant();
            if (!key.isString() && !key.isThing() && key.asNumber() != std::floor(key.asNumber()))
                return origins_.escape(owner);
            auto part = std::find_if(parts.begin(), parts.end(), [&](auto& one) { return equal(one.first, key); });
            if (part == parts.end()) part = parts.emplace(parts.end(), key, flow_.variables++);
            if (!assigns) effect.reads.insert(part->second);
            if (assigns && origins_[keys].size() == 1) effect.overwrites = part->second;
        }
    }

    void useMember(OriginSet owner, const Instruction& instruction, bool assigns, Effect& effect) {
        const Value name = memberNameOf(program_, instruction);
        usePart(owner, origins_.constant(name), assigns, effect);
        if (!assigns) readThingVariables(name.asText(), effect);
        if (isClockMember(program_, name.asText())) effect.reads.insert(variableOf(program_, Facet::Clock));
        if (isStageMember(program_, name.asText(), assigns)) {
            effect.reads.insert(variableOf(program_, Facet::Stage));
            flow_.usesStage = true;
        }
    }

    void readThingVariables(std::string_view name, Effect& effect) {
        for (const Variable global : lookUp(thingVariables_, name)) origins_.escape(read(global, effect));
    }

    OriginSet call(std::uint32_t function, std::span<const OriginSet> arguments, Effect& effect) {
        effect.calls.insert(function);
        enter(function, arguments);
        callers_[function].insert(block_);
        return program_.functions[function].role == Role::Plain ? results_[function] : Origins::unknown;
    }

    void leave(Address address, OriginSet result) {
        const std::uint32_t function = program_.functionAt(address).index;
        if (program_.functions[function].role != Role::Plain || flow_.held.contains(function)) origins_.escape(result);
        const OriginSet joined = origins_.join(results_[function], result);
        if (std::exchange(results_[function], joined) != joined)
            pending_.insert(callers_[function].begin(), callers_[function].end());
    }

    OriginSet callValue(OriginSet callee, std::span<const OriginSet> arguments, Address address) {
        Effect& effect = flow_.effects[address];
        OriginSet result = Origins::nothing;
        for (const Origin& each : origins_[callee]) {
            const Value known = each.constant();
            if (known.isFunction()) {
                result = origins_.join(result, call(known.index(), arguments, effect));
            } else if (known.isBuiltin()) {
                result = origins_.join(result, callBuiltin(script::builtins()[known.index()].name, arguments, effect));
            } else {
                origins_.escape(each);
                for (const OriginSet argument : arguments) origins_.escape(argument);
                effect.callsUnknown = true;
                result = origins_.join(result, Origins::unknown);
            }
        }
        // The language's own script is given scenes and initializers that the story never holds.
        const std::string& caller = program_[program_.functionAt(address)].name;
        const Role given = caller == "$start" ? Role::Scene : Role::Internal;
        if (caller == "$start" || caller == "$lets" || caller == "$available")
            for (std::uint32_t i = 0; i < program_.functions.size(); ++i) {
                const script::Function& function = program_.functions[i];
                if (function.role == given && !function.name.starts_with('$') &&
                    function.name.starts_with("let ") == (caller == "$lets"))
                    effect.calls.insert(i);
            }
        return result;
    }

    OriginSet visitsOf(OriginSet scenes, Effect& effect) {
        OriginSet result = Origins::nothing;
        for (const Origin& each : origins_[scenes]) {
            const Value known = each.constant();
            if (known.isFunction() && program_.functions[known.index()].visits) {
                result = origins_.join(result, read(program_.functions[known.index()].visits.index, effect));
                continue;
            }
            origins_.escape(each);
            for (const script::Function& function : program_.functions)
                if (function.visits) effect.reads.insert(function.visits.index);
            result = origins_.join(result, origins_.of({{.kind = Origin::Kind::Read, .global = origins_.anyVisits()}}));
        }
        return result;
    }

    /// With no arguments, they may be anything.
    OriginSet callBuiltin(std::string_view name, std::span<const OriginSet> arguments, Effect& effect) {
        if (name == "visits") return visitsOf(arguments.empty() ? Origins::unknown : arguments[0], effect);
        if (name == "has" && arguments.size() == 2) {
            usePart(arguments[0], arguments[1], false, effect);
            return Origins::unknown;
        }
        if (name == "min" && arguments.size() == 2 && capped(arguments[0], arguments[1])) return Origins::unknown;
        if (name == "assert" && !arguments.empty()) arguments = arguments.subspan(1);
        for (const OriginSet each : arguments) origins_.escape(each);
        if (name == "clock") effect.reads.insert(variableOf(program_, Facet::Clock));
        if (name == "sort" && arguments.size() != 1) effect.calls.insert(lookUp(program_.functionNames, "$sort").index);
        if (name == "sceneNamed")
            for (std::uint32_t i = 0; i < program_.functions.size(); ++i)
                if (program_.functions[i].visits) flow_.held.insert(i);
        return Origins::unknown;
    }

    /// `min(count, 3)` tells apart every value up to the cap, and none above it.
    bool capped(OriginSet count, OriginSet cap) {
        if (!origins_.onlyConstant(cap).isNumber()) std::swap(count, cap);
        const auto& counts = origins_[count];
        if (!std::isfinite(origins_.onlyConstant(cap).asNumber()) || counts.empty() ||
            !std::all_of(counts.begin(), counts.end(), [](const Origin& each) { return each.isRead(); }))
            return false;
        origins_.compare(count, cap);
        for (const Origin& each : counts) flow_.uses[each.global].rises = true;
        return true;
    }

    void invoke(Address address, const Registers& inputs) {
        const Instruction& instruction = program_.code[address];
        const script::Chain& chain = program_.chains[instruction.c];
        std::vector<Value> known;
        for (const OriginSet each : inputs) known.push_back(origins_.onlyConstant(each));
        Effect& effect = flow_.effects[address];
        effect.overwrites.reset();
        addCommandEffects(program_, chain, known, live_.before(address + 1, instruction.a), effect, flow_);
        // What looks like a command may be a call of what a member holds.
        if (chain.global || known[0].isThing()) {
            if (chain.global || !program_[known[0].asThing()].variables.contains(chain.links[0].first)) return;
        }
        readThingVariables(chain.links[0].first, effect);
        effect.callsUnknown = true;
    }

    const Program& program_;
    const LiveRegisters& live_;
    Flow& flow_;
    Origins origins_;
    std::vector<Address> starts_;
    /// For each block; empty until it is reached.
    std::vector<Registers> entries_;
    std::set<std::size_t> pending_;
    std::size_t block_ = 0;
    /// For each function.
    std::vector<OriginSet> results_;
    std::vector<std::set<std::size_t>> callers_;
    NameMap<std::vector<Variable>> thingVariables_;
    std::set<std::string_view> heldBuiltins_;
};

} // namespace

Flow followValues(const Program& program, const LiveRegisters& live, std::span<const Value> start) {
    Flow flow;
    ValueFollower(program, live, flow).run(start);
    addHandlerEffects(program, flow);
    return flow;
}

} // namespace troupe::tools::explore
