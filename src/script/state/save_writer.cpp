#include "base/text.hpp"
#include "script/archive.hpp"
#include "script/state/numbering.hpp"
#include "script/state/save.hpp"
#include "script/state/saved_frame.hpp"
#include "script/vm/builtins.hpp"

#include <set>

namespace troupe::script {

namespace {

Data oneMember(std::string_view key, Data value) {
    Data record;
    record.add(key, std::move(value));
    return record;
}

class SaveWriter final : public Archive {
public:
    explicit SaveWriter(Runtime& runtime)
        : Archive(Purpose::Save, false), runtime_(runtime), program_(runtime.program), numbering_(runtime) {
        root_.add("fingerprint", cat(program_.fingerprint));
        open_.push_back(&root_.add("state", Data::Record{}));
    }

    Data finish() {
        Data::List objects;
        for (std::size_t i = 0; i < numbering_.objects.size(); ++i) objects.push_back(contents(numbering_.objects[i]));
        root_.add("objects", std::move(objects));
        Data::Record outlines;
        for (const FunctionId id : outlined_)
            outlines.push_back({program_[id].name, packOutline(program_, program_[id])});
        root_.add("outlines", std::move(outlines));
        return std::move(root_);
    }

    void field(std::string_view name, bool& truth) override { put(name, truth); }
    void field(std::string_view name, double& number) override { put(name, number); }
    void field(std::string_view name, std::string& text) override { put(name, text); }
    void field(std::string_view name, Value& value) override { put(name, named(value)); }
    void field(std::string_view name, ThingId& thing) override {
        put(name, thing ? Data(program_[thing].fullName) : Data());
    }
    void field(std::string_view name, FiberId& fiber) override { put(name, numbering_.of(fiber)); }
    void field(std::string_view name, Waiter& waiter) override { put(name, numbering_.of(waiter)); }
    void word(std::string_view name, std::size_t& index, std::span<const std::string_view> names) override {
        put(name, names[index]);
    }
    std::size_t enterList(std::string_view name, std::size_t size) override {
        open_.push_back(&put(name, Data::List{}));
        return size;
    }
    void leave() override { open_.pop_back(); }
    void globals(std::vector<Value>&) override { writeGlobals(false); }

    void writeGlobals(bool onlyPersistent) {
        Data byRole[] = {Data::Record{}, Data::Record{}, Data::Record{}};
        for (std::size_t i = 0; i < program_.globals.size(); ++i) {
            const Global& global = program_.globals[i];
            const Value value = runtime_.globals[i];
            // Visit counts that are still zero are left out. Every memory is listed, as its neighbours help to find it.
            const bool untouched = global.role == Global::Role::Counter && value.bits() == global.initial.bits();
            if (!value.isUndefined() && !untouched && (global.persistent || !onlyPersistent))
                byRole[static_cast<int>(global.role)].add(global.name, named(value));
        }
        put("globals", std::move(byRole[0]));
        put("counters", std::move(byRole[1]));
        put("memories", std::move(byRole[2]));
    }

    void frames(Fiber& fiber) override {
        Data::List listed;
        for (const FrameView& frame : framesOf(program_, fiber)) {
            const SavedFrame saved = describeFrame(program_, frame);
            const Node& node = program_[nodeOf(program_, frame)];
            const FunctionId function = program_[node.function].outermost;
            outlined_.insert(function);
            Data::Record locals;
            Data::List depths;
            Data::List temporaries;
            for (const SlotId slot : slotsIn(program_, scopeOf(program_, frame))) {
                locals.push_back({program_[slot].name, named(fiber.stack[frame.base + program_[slot].where])});
                depths.emplace_back(program_[slot].depth);
            }
            for (std::size_t i = 0; i < saved.temporaries; ++i)
                temporaries.push_back(named(fiber.stack[frame.base + frame.site->temporaries[i]]));
            Data& each = listed.emplace_back(oneMember("function", saved.function));
            each.add("scene", static_cast<bool>(program_[function].visits));
            each.add("line", lineOf(node.position));
            each.add("node", saved.node);
            each.add("at", saved.at);
            each.add("site", saved.site);
            each.add("locals", std::move(locals));
            each.add("depths", std::move(depths));
            each.add("temporaries", std::move(temporaries));
        }
        put("frames", std::move(listed));
    }

private:
    void integer(std::string_view name, std::int64_t& number, std::int64_t, std::int64_t) override {
        put(name, number);
    }
    bool enterGroup(std::string_view name) override {
        open_.push_back(&put(name, Data::Record{}));
        return true;
    }
    bool enterThing(ThingId thing) override { return enterGroup(program_[thing].fullName); }

    Data& put(std::string_view name, Data value) {
        return open_.back()->isList() ? open_.back()->push(std::move(value))
                                      : open_.back()->add(name, std::move(value));
    }

    std::uint32_t lineOf(Position position) {
        std::uint32_t& line = lines_[position.index];
        if (line == 0) line = program_.sources.placeOf(position).line;
        return line;
    }

    Data named(Value value) {
        if (value.isNumber()) {
            const double x = value.asNumber();
            const bool whole = x > -0x1p53 && x < 0x1p53 &&
                               Value::number(static_cast<double>(static_cast<std::int64_t>(x))).bits() == value.bits();
            return whole ? Data(static_cast<std::int64_t>(x)) : Data(x);
        }
        if (value.isString() && value.asText().size() <= Numbering::longestInlineString) return value.asText();
        if (value.isObject()) return oneMember("object", numbering_.of(value).first);
        if (value.isThing()) return oneMember("thing", program_[value.asThing()].fullName);
        if (value.isFunction()) return oneMember("function", program_.functions[value.index()].name);
        if (value.isShape()) return oneMember("struct", program_.shapes[value.index()].name);
        if (value.isBuiltin()) return oneMember("builtin", builtins()[value.index()].name);
        return value.isBoolean() ? Data(value.isTrue()) : Data();
    }

    Data namedList(std::span<const Value> values) {
        Data::List items;
        items.reserve(values.size());
        for (const Value value : values) items.push_back(named(value));
        return items;
    }

    Data contents(Value object) {
        if (object.isString()) return oneMember("string", object.asText());
        if (object.isHandle()) return oneMember("fiber", numbering_.of(object.as<Handle>()->fiber));
        if (object.isArray()) {
            Data array = oneMember("array", namedList(object.asItems()));
            if (!object.as<Array>()->history.isNull()) array.add("history", named(object.as<Array>()->history));
            return array;
        }
        if (object.isMap()) {
            std::vector<Value> flat;
            for (const Map::Entry& entry : object.as<Map>()->span())
                if (!entry.key.isUndefined()) flat.insert(flat.end(), {entry.key, entry.value});
            return oneMember("map", namedList(flat));
        }
        if (object.isLine()) {
            Line& line = *object.as<Line>();
            Data saved = oneMember("line", line.source.asText());
            saved.add("values", namedList(line.values()));
            if (line.text) saved.add("id", program_[line.text].id);
            if (line.text) saved.add("index", line.text.index);
            return saved;
        }
        const Shape& shape = program_[object.as<Struct>()->shape];
        Data saved = oneMember("struct", shape.name);
        Data& members = saved.add("members", Data::Record{});
        for (std::size_t i = 0; i < shape.members.size(); ++i)
            members.add(shape.members[i].asText(), named(object.as<Struct>()->members()[i]));
        return saved;
    }

    Runtime& runtime_;
    const Program& program_;
    Numbering numbering_;
    Data root_;
    std::vector<Data*> open_;
    std::set<FunctionId> outlined_;
    std::unordered_map<std::uint32_t, std::uint32_t> lines_;
};

} // namespace

Data saveState(Runtime& runtime) {
    SaveWriter writer(runtime);
    runtime.describe(writer);
    return writer.finish();
}

Data savePersistent(Runtime& runtime) {
    SaveWriter writer(runtime);
    writer.writeGlobals(true);
    return writer.finish();
}

} // namespace troupe::script
