#include "tools/explore/command_effects.hpp"

#include "script/vm/commands.hpp"

#include <algorithm>

namespace troupe::tools::explore {

namespace {

bool isLanguageOwn(script::SystemId system) {
    return system.index == 0;
}

/// A story that has not opted into a system may use the names of its events and members for its own.
bool isInUse(const Program& program, script::SystemId system) {
    if (!program.vocabulary.isOptional(system) || program.declaresFor(system)) return true;
    return std::any_of(program.constants.begin(), program.constants.end(), [&](Value constant) {
        return constant.isThing() && program.kindOf(constant.asThing()).system == system;
    });
}

bool onlySpeaksOrAsks(const script::Kind& kind, const script::Command& command) {
    const std::string& name = command.name;
    return kind.name == "dialogue" ||
           (kind.name.empty() &&
            (name == script::sayCommand || name == script::chooseCommand || name == "ask" || name == "input"));
}

void addSend(const Program& program, Value event, Effect& effect, Flow& flow) {
    if (event.isString()) flow.sent.emplace(event.asText());
    for (const script::Function& each : program.functions)
        if (!each.event.empty() && (!event.isString() || each.event == event.asText()))
            runHandlers(program, each.event, effect);
}

void addSystemCommand(const Program& program, const script::Command& command, std::span<const Value> known,
                      Effect& effect, Flow& flow) {
    effect.reads.insert(variableOf(program, Facet::Stage));
    flow.usesStage = true;
    // A system may keep a function and call it whenever it likes.
    for (const Value argument : known)
        if (argument.isFunction()) flow.always.calls.insert(argument.index());
    for (const script::Parameter& parameter : command.parameters) {
        const std::uint16_t bits = parameter.type.bits;
        if ((bits & script::Type::FunctionBit) != 0 && (bits & script::Type::OtherBit) == 0)
            flow.always.callsUnknown = flow.concurrent = true;
    }
}

} // namespace

void runHandlers(const Program& program, std::string_view event, Effect& effect) {
    for (std::uint32_t i = 0; i < program.functions.size(); ++i)
        if (program.functions[i].event == event) effect.calls.insert(i);
}

void addCommandEffects(const Program& program, const script::Chain& chain, std::span<const Value> known,
                       bool resultIsUsed, Effect& effect, Flow& flow) {
    const std::string& name = chain.links[0].first;
    const bool detached = std::any_of(chain.links.begin() + 1, chain.links.end(),
                                      [](const auto& link) { return link.first == "next" || link.first == "delay"; });
    if (chain.global && name == script::sayCommand && (known[1].isThing() || known[1].isString()))
        effect.overwrites = variableOf(program, Facet::Speaker);
    const script::Kind* only = chain.global         ? &program.vocabulary[script::Vocabulary::globalKind]
                               : known[0].isThing() ? &program.kindOf(known[0].asThing())
                                                    : nullptr;
    for (const script::Kind& kind : program.vocabulary.kinds()) {
        const script::Command* command = !only || only == &kind ? kind.command(name) : nullptr;
        if (!command) continue;
        const bool endsStory = kind.name == "story" && name == "end";
        const bool isHosts = kind.declared;
        flow.canEnd = flow.canEnd || endsStory;
        flow.concurrent = flow.concurrent || detached;
        flow.usesHostResults = flow.usesHostResults || (isHosts && resultIsUsed);
        flow.waitsForFrames = flow.waitsForFrames || (kind.name == "script" && name == "wait");
        // A command that is put off does its reading after the fiber has moved on.
        Effect& when = detached ? flow.always : effect;
        if (detached || (!endsStory && !isHosts)) effect.reads.insert(variableOf(program, Facet::Waiting));
        if (chain.global && name == "send")
            addSend(program, known.size() > 2 ? known[2] : Value{}, when, flow);
        else if (!isLanguageOwn(command->system) && !onlySpeaksOrAsks(kind, *command))
            addSystemCommand(program, *command, known, when, flow);
    }
}

void addHandlerEffects(const Program& program, Flow& flow) {
    bool stageRaises = false;
    bool takesInput = false;
    for (std::uint32_t i = 0; i < program.functions.size(); ++i) {
        const script::Function& function = program.functions[i];
        if (function.role != script::Function::Role::Handler || function.event == "load" || function.event == "lost")
            continue;
        const script::EventKind* event = engineEvent(program, function.event);
        if (!event && flow.sent.contains(function.event)) continue;
        flow.concurrent = true;
        if (function.event == "open") continue;
        flow.always.calls.insert(i);
        takesInput = takesInput || (event && event->fromInput);
        stageRaises = stageRaises || (event && !event->fromInput && function.event != "frame");
        flow.waitsForFrames = flow.waitsForFrames || function.event == "frame";
    }
    const bool staged = std::any_of(program.things.begin(), program.things.end(), [&](const script::Thing& thing) {
        const script::Kind& kind = program.vocabulary[thing.kind];
        const auto seeksAttention = [](const auto& field) { return field.first == "attention"; };
        return (!kind.group && kind.name != "character" && kind.name != "cast") ||
               std::any_of(thing.fields.begin(), thing.fields.end(), seeksAttention);
    });
    if (stageRaises || (takesInput && (staged || flow.usesStage)))
        flow.always.reads.insert(variableOf(program, Facet::Stage));
}

bool isStageMember(const Program& program, std::string_view name, bool assigns) {
    const auto& kinds = program.vocabulary.kinds();
    return std::any_of(kinds.begin(), kinds.end(), [&](const script::Kind& kind) {
        const script::Property* property = findNamed(kind.properties, name);
        const script::Field* field = findNamed(kind.fields, name);
        return (property && !isLanguageOwn(property->system) && isInUse(program, property->system)) ||
               (assigns && field && field->changed && isInUse(program, field->system));
    });
}

bool isClockMember(const Program& program, std::string_view name) {
    const script::Property* property = findNamed(program.vocabulary[program.vocabulary.find("house")].properties, name);
    return property && isInUse(program, property->system);
}

const script::EventKind* engineEvent(const Program& program, std::string_view name) {
    for (const script::Kind& kind : program.vocabulary.kinds())
        if (const script::EventKind* event = findNamed(kind.events, name); event && isInUse(program, event->system))
            return event;
    return nullptr;
}

} // namespace troupe::tools::explore
