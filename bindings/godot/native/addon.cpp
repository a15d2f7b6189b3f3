#include "variants.hpp"

#include <optional>

// The class TroupeNative, which only addons/troupe/troupe.gd calls. A method that fails gives null, and `failure` says
// why.
namespace godot {
namespace {

struct Instance {
    std::optional<troupe::Story> story;
    std::optional<troupe::World> world;
    std::string failure;
};

/// One call from GDScript.
struct Call {
    Instance& self;
    Variant** arguments;
    ToStory values;
    std::deque<std::string> names;

    [[nodiscard]] troupe::World& world() const {
        if (!self.world) throw troupe::Error(TROUPE_BAD_HANDLE, "no story is open");
        return *self.world;
    }
    [[nodiscard]] double number(int i) const { return asReal(arguments[i]); }
    template <typename Integer>
    [[nodiscard]] Integer whole(int i) const {
        const std::int64_t given = asInt(arguments[i]);
        if (static_cast<Integer>(given) != given) throw troupe::Error(TROUPE_BAD_ARGUMENT, "a number is out of range");
        return static_cast<Integer>(given);
    }
    /// Null for "".
    const char* name(int i) {
        return names.emplace_back(textOf(arguments[i])).empty() ? nullptr : names.back().c_str();
    }
    TroupeValue value(int i) { return values(arguments[i]); }
    std::vector<troupe::Value> list(int i) {
        const TroupeValue all = value(i);
        return {all.items, all.items + all.length};
    }
};

/// From a dictionary of file names and their bytes, of which the first is a pack or the main script.
troupe::Story storyOf(const Variant* files) {
    const Owned<Dictionary, destroyDictionary> dictionary(asDictionary(files));
    const Owned<Array, destroyArray> keys(keysOf(dictionary));
    std::deque<std::string> texts;
    std::vector<TroupeSource> sources;
    for (int i = 0; i < sizeOfArray(keys); ++i) {
        const OwnedVariant key(itemOfArray(keys, i));
        const std::string& contents = texts.emplace_back(bytesOf(OwnedVariant(itemOfDictionary(dictionary, key))));
        sources.push_back({texts.emplace_back(textOf(key)).c_str(), contents.data(), contents.size()});
    }
    return sources.size() == 1 ? troupe::Story(texts[0], sources[0].name) : troupe::Story(sources);
}

void openStory(Call& call) {
    troupe::Story story = storyOf(call.arguments[0]);
    TroupeWorldDef def{};
    def.flags = call.whole<std::uint32_t>(1);
    def.seed = static_cast<std::uint64_t>(asInt(call.arguments[2]));
    def.locale = call.name(3);
    def.player_gender = call.name(4);
    call.self.world = troupe::World(story, def);
    call.self.story = std::move(story);
}

void reloadStory(Call& call) {
    troupe::Story story = storyOf(call.arguments[0]);
    call.world().reload(story);
    call.self.story = std::move(story);
}

Variant pollEvent(Call& call) {
    const TroupeEvent* event = call.world().poll();
    if (event == nullptr) return nil();
    return Record()
        .add("kind", integer(event->kind))
        .add("name", string(event->name))
        .add("time", real(static_cast<double>(event->time) / 1000))
        .add("ticket", integer(event->ticket))
        .add("again", boolean(event->again != 0))
        .add("who", string(event->who))
        .add("text", string({event->text, event->length}))
        .add("items", fromStory({TROUPE_LIST, 0, nullptr, event->count, event->items}))
        .add("fields", fromStory(*event->fields))
        .done();
}

Variant actorOf(const TroupeActor& actor) {
    Record record;
    for (const auto& [key, text] : {std::pair{"name", actor.name},
                                    {"set", actor.set},
                                    {"pose", actor.pose},
                                    {"mood", actor.mood},
                                    {"gesture", actor.gesture}})
        record.add(key, string(text));
    for (const auto& [key, number] : {std::pair{"x", actor.x},
                                      {"y", actor.y},
                                      {"z", actor.z},
                                      {"facing", actor.facing},
                                      {"height", actor.height},
                                      {"pose_time", actor.pose_time / 1000},
                                      {"jaw", actor.jaw},
                                      {"blink", actor.blink}})
        record.add(key, real(number));
    for (const auto& [key, truth] :
         {std::pair{"present", actor.present}, {"walking", actor.walking}, {"speaking", actor.speaking}})
        record.add(key, boolean(truth != 0));
    return record.add("mouth", string(std::string(1, static_cast<char>(actor.mouth)))).done();
}

Variant allActors(Call& call) {
    List list;
    for (const TroupeActor* actor : call.world().actors()) list.add(actorOf(*actor));
    return list.done();
}

Variant poseOf(Call& call) {
    constexpr std::size_t inMatrix = 12;
    const TroupePose& pose = call.world().pose(call.name(0));
    Record parts;
    for (std::size_t i = 0; i < pose.count; ++i) {
        List matrix;
        for (std::size_t k = 0; k < inMatrix; ++k) matrix.add(real(pose.matrices[inMatrix * i + k]));
        parts.add(pose.names[i], matrix.done());
    }
    return parts.done();
}

Variant callFunction(Call& call) {
    const TroupeValue* result = call.world().call(call.name(0), call.list(1));
    return result == nullptr ? nil() : fromStory(*result);
}

troupe::Story& openedStory(Call& call) {
    (void)call.world();
    return *call.self.story;
}

/// One of the two is set.
struct Entry {
    const char* name;
    int parameters;
    void (*does)(Call&);
    Variant (*gives)(Call&);
};

const Entry entries[] = {
    {"open", 5, openStory},
    {"reload", 1, reloadStory},
    {"start", 1, [](Call& c) { c.world().start(c.name(0)); }},
    {"advance", 2, [](Call& c) { c.world().advance(c.number(0), c.whole<std::uint32_t>(1)); }},
    {"finish", 2, [](Call& c) { c.world().finish(c.whole<TroupeTicket>(0), c.value(1)); }},
    {"choose", 1, [](Call& c) { c.world().choose(c.whole<std::int32_t>(0)); }},
    {"type", 1, [](Call& c) { c.world().type(textOf(c.arguments[0])); }},
    {"key", 1, [](Call& c) { c.world().key(c.name(0)); }},
    {"click", 1, [](Call& c) { c.world().click(c.name(0)); }},
    {"hover", 1, [](Call& c) { c.world().hover(c.name(0)); }},
    {"locale", 1, [](Call& c) { c.world().locale(c.name(0)); }},
    {"move", 5, [](Call& c) { c.world().move(c.name(0), c.number(1), c.number(2), c.number(3), c.number(4)); }},
    {"set_variable", 2, [](Call& c) { c.world().set(c.name(0), c.value(1)); }},
    {"send", 3, [](Call& c) { c.world().send(c.name(0), c.name(1), c.list(2)); }},
    {"load", 1, [](Call& c) { c.world().load(bytesOf(c.arguments[0])); }},
    {"restore", 1, [](Call& c) { c.world().restore(bytesOf(c.arguments[0])); }},
    {"load_persistent", 1, [](Call& c) { c.world().loadPersistent(bytesOf(c.arguments[0])); }},
    {"poll", 0, nullptr, pollEvent},
    {"call_function", 2, nullptr, callFunction},
    {"pose", 1, nullptr, poseOf},
    {"actors", 0, nullptr, allActors},
    {"actor", 1, nullptr, [](Call& c) { return actorOf(c.world().actor(c.name(0))); }},
    {"get_variable", 1, nullptr, [](Call& c) { return fromStory(c.world().get(c.name(0))); }},
    {"state", 0, nullptr, [](Call& c) { return integer(c.world().state()); }},
    {"time", 0, nullptr, [](Call& c) { return real(static_cast<double>(c.world().time()) / 1000); }},
    {"hash", 0, nullptr, [](Call& c) { return string(std::to_string(c.world().hash())); }},
    {"save", 0, nullptr, [](Call& c) { return bytes(c.world().save()); }},
    {"snapshot", 0, nullptr, [](Call& c) { return bytes(c.world().snapshot()); }},
    {"save_persistent", 0, nullptr, [](Call& c) { return bytes(c.world().savePersistent()); }},
    {"info", 0, nullptr, [](Call& c) { return fromStory(openedStory(c).info()); }},
    {"sound", 1, nullptr, [](Call& c) { return bytes(openedStory(c).sound(c.name(0))); }},
    {"failure", 0, nullptr, [](Call& c) { return string(std::exchange(c.self.failure, "")); }},
};

Variant runEntry(void*, void* data, void* instance, int count, Variant** arguments) {
    const Entry& entry = *static_cast<const Entry*>(data);
    Instance& self = *static_cast<Instance*>(instance);
    try {
        if (count != entry.parameters) throw troupe::Error(TROUPE_BAD_ARGUMENT, "wrong number of arguments");
        Call call{self, arguments};
        if (entry.gives != nullptr) return entry.gives(call);
        entry.does(call);
    } catch (const std::exception& error) {
        self.failure = error.what();
    }
    return nil();
}

} // namespace
} // namespace godot

extern "C" {

TROUPE_API void godot_gdnative_init(const godot::InitOptions* options) {
    godot::core = options->core;
}

TROUPE_API void godot_gdnative_terminate(void*) {}

TROUPE_API void godot_nativescript_init(void* library) {
    using namespace godot;
    for (unsigned i = 0; i < core->extensionCount; ++i) {
        if (core->extensions[i]->kind != NativeScriptTable::kind) continue;
        const auto& table = *reinterpret_cast<const NativeScriptTable*>(core->extensions[i]);
        table.registerClass(library, "TroupeNative", "Reference", {[](void*, void*) -> void* { return new Instance; }},
                            {[](void*, void*, void* instance) { delete static_cast<Instance*>(instance); }});
        for (const Entry& entry : entries)
            table.registerMethod(library, "TroupeNative", entry.name, 0, {runEntry, &entry});
    }
}

} // extern "C"
