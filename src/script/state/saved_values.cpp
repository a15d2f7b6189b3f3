#include "script/state/saved_values.hpp"

#include "base/text.hpp"
#include "script/state/numbering.hpp"
#include "script/template.hpp"
#include "script/vm/builtins.hpp"

#include <algorithm>

namespace troupe::script {

SavedValues::SavedValues(Runtime& into, const Data& save)
    : runtime(into), program(into.program), edited(save["fingerprint"].text() != cat(program.fingerprint)),
      placer(
          program, [&save](const std::string& name) { return save["outlines"][name].text(); }, edited),
      saved_(save["objects"].items()) {
    for (std::uint32_t i = 0; edited && i < program.things.size(); ++i)
        for (const std::string& former : program.things[i].formerNames) formerThings_.emplace(former, ThingId{i});
    for (std::uint32_t i = 0; edited && i < program.shapes.size(); ++i)
        for (const std::string& former : program.shapes[i].formerNames) formerShapes_.emplace(former, ShapeId{i});
    objects_.reserve(saved_.size());
    for (const Data& object : saved_) objects_.push_back(makeObject(object));
    for (std::size_t i = 0; i < saved_.size(); ++i) fillObject(objects_[i], saved_[i]);
}

void SavedValues::noteGone(std::string_view what, std::string_view name) {
    std::string note = cat("the story no longer has the ", what, " '", name, "'");
    if (noted_.insert(note).second) notes.push_back(std::move(note));
}

ThingId SavedValues::thing(const std::string& name) {
    ThingId found = lookUp(program.thingNames, name);
    if (!found) found = lookUp(formerThings_, name);
    if (!found) noteGone("thing", name);
    return found;
}

ShapeId SavedValues::shape(const std::string& name) {
    ShapeId found = lookUp(program.shapeNames, name);
    if (!found) found = lookUp(formerShapes_, name);
    if (!found) noteGone("struct", name);
    return found;
}

Value SavedValues::value(const Data& saved) {
    if (!saved.isList() && !saved.isRecord()) return runtime.toValue(saved);
    if (saved.members().size() == 1) {
        const auto& [kind, held] = saved.members()[0];
        if (kind == "object" && static_cast<std::uint64_t>(held.integer()) < objects_.size())
            return objects_[static_cast<std::size_t>(held.integer())];
        if (kind == "thing") return Value::of(thing(held.text()));
        if (kind == "struct") return Value::of(shape(held.text()));
        if (const auto builtin = kind == "builtin" ? findBuiltin(held.text()) : std::nullopt)
            return Value::builtin(*builtin);
        if (kind == "function") {
            const FunctionId function = placer.functionNamed(held.text());
            if (!function) noteGone("function", held.text());
            return Value::of(function);
        }
    }
    refuse("a value makes no sense");
    return {};
}

Value SavedValues::makeObject(const Data& saved) {
    Heap& heap = runtime.heap;
    const std::string& kind = saved.members().empty() ? saved.text() : saved.members()[0].key;
    if (kind == "string") return heap.string(saved[kind].text());
    if (kind == "array") return Value::of(heap.nulls(saved[kind].items().size()));
    if (kind == "map") return Value::of(heap.map());
    if (kind == "fiber") return Value::of(heap.handle({}));
    if (kind == "line") return makeLine(saved);
    if (kind != "struct") refuse("an object is of no known kind");
    const ShapeId id = kind == "struct" ? shape(saved[kind].text()) : ShapeId{};
    if (!id) return {};
    Struct* made = heap.blankStruct(id, program[id].members.size());
    std::uninitialized_fill_n(made->members(), made->size, Value{});
    return Value::of(made);
}

// A line takes the story's present words if its id is still there and asks for the same values. Otherwise it keeps the
// words that it was saved with.
Value SavedValues::makeLine(const Data& saved) {
    const std::string& source = saved["line"].text();
    const std::string& id = saved["id"].text();
    const std::size_t count = saved["values"].items().size();
    const auto isSame = [&](const Text& text) {
        return text.id == id && text.source.asText() == source &&
               count == (text.computed ? 1 : text.placeholders.size());
    };
    const auto index = static_cast<std::uint64_t>(saved["index"].integer());
    TextId found;
    if (saved.find("index") && index < program.texts.size() && (!edited || !id.empty()) &&
        isSame(program.texts[index])) {
        found = {static_cast<std::uint32_t>(index)};
    } else if (!id.empty()) {
        if (textsById_.empty())
            for (std::uint32_t i = 0; i < program.texts.size(); ++i) textsById_.emplace(program.texts[i].id, TextId{i});
        const std::vector<std::string_view> wanted = placeholdersOf(parseTemplate(source).pieces);
        for (auto [each, end] = textsById_.equal_range(id); each != end && !found; ++each) {
            const Text& text = program[each->second];
            if (isSame(text) ||
                (!text.computed && count == wanted.size() &&
                 std::equal(wanted.begin(), wanted.end(), text.placeholders.begin(), text.placeholders.end())))
                found = each->second;
        }
    }
    return Value::of(runtime.heap.line(found, found ? program[found].source : runtime.heap.string(source), count));
}

void SavedValues::fillObject(Value object, const Data& saved) {
    const auto fill = [&](std::span<Value> into, const Data::List& from) {
        for (std::size_t i = 0; i < into.size(); ++i) into[i] = value(from[i]);
    };
    if (object.isArray()) {
        fill(object.as<Array>()->span(), saved["array"].items());
        object.as<Array>()->history = value(saved["history"]);
    } else if (object.isLine()) {
        fill(object.as<Line>()->values(), saved["values"].items());
    } else if (object.isMap()) {
        const Data::List& flat = saved["map"].items();
        for (std::size_t i = 0; i + 1 < flat.size(); i += 2)
            if (const Value key = value(flat[i]); isKey(key))
                storeIn(runtime.heap, *object.as<Map>(), key, value(flat[i + 1]));
    } else if (object.isStruct()) {
        const Shape& now = program[object.as<Struct>()->shape];
        for (const Data::Member& member : saved["members"].members()) {
            const auto found = std::find_if(now.members.begin(), now.members.end(),
                                            [&](Value name) { return name.asText() == member.key; });
            if (found == now.members.end())
                noteGone("member", cat(now.name, ".", member.key));
            else
                object.as<Struct>()->members()[found - now.members.begin()] = value(member.value);
        }
    }
}

void SavedValues::tieHandles() {
    for (std::size_t i = 0; i < objects_.size(); ++i)
        if (objects_[i].isHandle())
            objects_[i].as<Handle>()->fiber = {
                fiberNumbered(runtime, static_cast<std::uint64_t>(saved_[i]["fiber"].integer()))};
}

} // namespace troupe::script
