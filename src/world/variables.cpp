#include "base/text.hpp"
#include "world/world.hpp"

// The host's view of a story's variables.
namespace troupe::world {

using script::Value;

Result<Value> World::find(std::string_view name) const {
    script::Runtime& runtime = systems_->runtime;
    const script::Program& program = runtime.program;
    if (const script::GlobalId global = lookUp(program.globalNames, name)) return runtime.globals[global.index];
    if (const script::ThingId thing = lookUp(program.thingNames, name)) {
        const bool standsForValue =
            name == program[thing].fullName && program.gaugeOf(program[thing].parent, program[thing].name);
        if (!standsForValue) return Value::of(thing);
    }
    if (const script::ThingId group = lookUp(program.thingNames, cat("(", name, ")"))) return Value::of(group);
    const std::size_t dot = name.rfind('.');
    if (dot == std::string_view::npos) {
        Suggester nearest(name);
        for (const script::Global& global : program.globals) nearest.offer(global.name);
        return failure("", cat("the story has no global called '", name, "'"), nearest.hint());
    }
    Result<Value> owner = find(name.substr(0, dot));
    if (!owner || owner->isUndefined()) return owner;
    const script::Outcome member = runtime.member(*owner, name.substr(dot + 1));
    if (member.state == script::Outcome::State::Failed) return failure("", member.problem);
    return member.value;
}

Result<Data> World::get(std::string_view name) const {
    const Result<Value> value = find(name);
    if (!value) return value.error();
    return systems_->runtime.toData(*value);
}

Status World::set(std::string_view name, const Data& value) {
    script::Runtime& runtime = systems_->runtime;
    if (const script::GlobalId global = lookUp(runtime.program.globalNames, name)) {
        runtime.globals[global.index] = runtime.toValue(value);
        return Done{};
    }
    const std::size_t dot = name.rfind('.');
    const Result<Value> owner = find(name.substr(0, dot));
    if (!owner) return owner.error();
    if (dot == std::string_view::npos) return failure("", cat(runtime.described(*owner), " cannot be assigned"));
    const script::Outcome done = runtime.setMember(*owner, name.substr(dot + 1), runtime.toValue(value));
    if (done.state == script::Outcome::State::Failed) return failure("", done.problem);
    return Done{};
}

Status World::watch(const std::string& name) {
    if (const Result<Value> value = find(name); !value) return value.error();
    watched_.push_back({name});
    systems_->runtime.watch = [this] { pollWatches(); };
    pollWatches();
    return Done{};
}

void World::pollWatches() {
    script::Runtime& runtime = systems_->runtime;
    for (Watched& each : watched_) {
        const Result<Value> value = find(each.name);
        if (!value || value->isUndefined()) continue;
        std::string printed = runtime.printed(*value);
        if (printed == each.printed && value->isString() == each.value.isText()) continue;
        Data current = runtime.toData(*value);
        if (each.printed && toJson(current) != toJson(each.value))
            runtime.emit("watch", Data::Record{{"name", each.name},
                                               {"value", current},
                                               {"was", each.value},
                                               {"text", cat(each.name, " = ", printed, " (was ", *each.printed, ")")}});
        each.printed = std::move(printed);
        each.value = std::move(current);
    }
}

} // namespace troupe::world
