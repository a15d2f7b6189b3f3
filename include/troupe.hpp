// Troupe for C++17: owners for the handles of troupe.h, which documents every call. A failure throws troupe::Error.
//
//     troupe::World world(troupe::Story("\"Hello.\""));
//     world.advance(16.7);
//     while (const TroupeEvent* event = world.poll())
//         if (event->kind == TROUPE_LINE) std::puts(event->text);
//
// Pointers and references that a method gives last until that method is next called.
#pragma once

#include "troupe.h"

#include <memory>
#include <stdexcept>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

namespace troupe {
// The static library has other things of these names in `troupe`.
inline namespace api {

class Error : public std::runtime_error {
public:
    Error(TroupeStatus code, const char* message) : std::runtime_error(message), status(code) {}
    TroupeStatus status;
};

/// A value to give. Like a string_view, it does not own its text.
class Value {
public:
    Value(std::nullptr_t = nullptr) {}
    template <typename Number, typename = std::enable_if_t<std::is_arithmetic_v<Number>>>
    Value(Number number) {
        value_.type = std::is_same_v<Number, bool> ? TROUPE_BOOLEAN : TROUPE_NUMBER;
        value_.number = static_cast<double>(number);
    }
    Value(std::string_view text) : value_{TROUPE_TEXT, 0, text.data(), text.size(), nullptr, nullptr} {}
    Value(const char* text) : value_{TROUPE_TEXT, 0, text, TROUPE_TERMINATED, nullptr, nullptr} {}
    Value(const std::string& text) : Value(std::string_view(text)) {}
    Value(const TroupeValue& value) : value_(value) {}

    [[nodiscard]] static Value json(std::string_view text) {
        return TroupeValue{TROUPE_JSON, 0, text.data(), text.size(), nullptr, nullptr};
    }
    [[nodiscard]] const TroupeValue* get() const { return &value_; }

private:
    TroupeValue value_{};
};

namespace detail {

inline TroupeStatus check(TroupeStatus status, const void* handle) {
    if (status < 0) throw Error(status, troupe_error(handle));
    return status;
}

/// A handle with an engine to itself, so that it can move to any thread and outlive any other.
template <typename Handle>
class Owner {
public:
    /// For the C functions. Null after a move.
    [[nodiscard]] Handle* get() const { return engine_ ? handle_ : nullptr; }

protected:
    Owner() {
        TroupeEngine* made = nullptr;
        if (const TroupeStatus status = troupe_engine_create(&made)) throw Error(status, "out of memory");
        engine_.reset(made);
    }

    template <typename Function, typename... Arguments>
    void create(Function function, Arguments... arguments) {
        check(function(engine_.get(), arguments..., &handle_), engine_.get());
    }
    template <typename Function, typename... Arguments>
    TroupeStatus invoke(Function function, Arguments... arguments) const {
        return check(function(get(), arguments...), get());
    }
    template <typename Output, typename Function, typename... Arguments>
    Output read(Function function, Arguments... arguments) const {
        Output output{};
        invoke(function, arguments..., &output);
        return output;
    }
    template <typename Function, typename... Arguments>
    std::string_view bytes(Function function, Arguments... arguments) const {
        const void* first = nullptr;
        const auto length = read<std::size_t>(function, arguments..., &first);
        return {static_cast<const char*>(first), length};
    }

private:
    struct Destroy {
        void operator()(TroupeEngine* engine) const { troupe_engine_destroy(engine); }
    };
    std::unique_ptr<TroupeEngine, Destroy> engine_;
    Handle* handle_ = nullptr;
};

class Arguments {
public:
    explicit Arguments(const std::vector<Value>& values) {
        for (const Value& value : values) items_.push_back(*value.get());
        list_ = {TROUPE_LIST, 0, nullptr, items_.size(), items_.data(), nullptr};
    }
    [[nodiscard]] const TroupeValue* get() const { return &list_; }

private:
    std::vector<TroupeValue> items_;
    TroupeValue list_{};
};

} // namespace detail

class Story : public detail::Owner<TroupeStory> {
public:
    /// From a pack, or the source of one script.
    explicit Story(std::string_view contents, const char* name = nullptr) {
        create(troupe_story_create, name, contents.data(), contents.size());
    }
    explicit Story(const std::vector<TroupeSource>& sources) {
        create(troupe_story_compile, sources.data(), sources.size());
    }

    [[nodiscard]] const TroupeValue& info() { return *read<const TroupeValue*>(troupe_story_info); }
    [[nodiscard]] std::string_view sound(const char* name) { return bytes(troupe_story_sound, name); }
};

class World : public detail::Owner<TroupeWorld> {
public:
    /// `def.size` is filled in. The world keeps what it needs of the story.
    explicit World(const Story& story, TroupeWorldDef def = {}) {
        def.size = sizeof def;
        create(troupe_world_create, story.get(), &def);
    }

    using Owner::get;

    void start(const char* scene = nullptr) { invoke(troupe_start, scene); }
    void advance(double milliseconds, uint32_t budget = 0) { invoke(troupe_advance, milliseconds, budget); }
    void step(uint32_t budget = 0) { invoke(troupe_step, budget); }
    [[nodiscard]] TroupeState state() const { return invoke(troupe_state); }
    [[nodiscard]] int64_t time() const { return read<int64_t>(troupe_time); }
    [[nodiscard]] uint64_t hash() const { return read<uint64_t>(troupe_hash); }

    /// Null when there are no more.
    [[nodiscard]] const TroupeEvent* poll() { return read<const TroupeEvent*>(troupe_poll); }
    void finish(TroupeTicket ticket, const Value& value = {}) { invoke(troupe_finish, ticket, value.get()); }

    void choose(int32_t option) { invoke(troupe_choose, option); }
    void type(std::string_view text) { invoke(troupe_type, text.data(), text.size()); }
    void key(const char* name) { invoke(troupe_key, name); }
    void click(const char* thing) { invoke(troupe_click, thing, 0.0, 0.0); }
    void click(double x, double y) { invoke(troupe_click, nullptr, x, y); }
    void hover(const char* thing) { invoke(troupe_hover, thing, 0.0, 0.0); }
    void hover(double x, double y) { invoke(troupe_hover, nullptr, x, y); }
    void locale(const char* name) { invoke(troupe_locale, name); }
    void move(const char* name, double x, double y, double z, double facing) {
        invoke(troupe_move, name, x, y, z, facing);
    }

    [[nodiscard]] const TroupeValue& get(const char* name) { return *read<const TroupeValue*>(troupe_get, name); }
    void set(const char* name, const Value& value) { invoke(troupe_set, name, value.get()); }
    /// Null while the function is pending.
    const TroupeValue* call(const char* function, const std::vector<Value>& arguments = {}) {
        const TroupeValue* result = nullptr;
        const TroupeStatus status = invoke(troupe_call, function, detail::Arguments(arguments).get(), &result);
        return status == TROUPE_PENDING ? nullptr : result;
    }
    void send(const char* thing, const char* event, const std::vector<Value>& arguments = {}) {
        invoke(troupe_send, thing, event, detail::Arguments(arguments).get());
    }
    [[nodiscard]] std::string json(const Value& value) { return read<const char*>(troupe_json, value.get()); }

    [[nodiscard]] std::string save() { return std::string(bytes(troupe_save)); }
    void load(std::string_view saved) { invoke(troupe_load, saved.data(), saved.size()); }
    [[nodiscard]] std::string snapshot() { return std::string(bytes(troupe_snapshot)); }
    void restore(std::string_view saved) { invoke(troupe_restore, saved.data(), saved.size()); }
    [[nodiscard]] std::string savePersistent() { return std::string(bytes(troupe_save_persistent)); }
    void loadPersistent(std::string_view saved) { invoke(troupe_load_persistent, saved.data(), saved.size()); }
    void reload(const Story& story) { invoke(troupe_reload, story.get()); }

    [[nodiscard]] const TroupeActor& actor(const char* name) { return *read<const TroupeActor*>(troupe_actor, name); }
    [[nodiscard]] std::vector<const TroupeActor*> actors() {
        const TroupeActor* const* first = nullptr;
        const auto count = read<std::size_t>(troupe_actors, &first);
        return {first, first + count};
    }
    [[nodiscard]] const TroupePose& pose(const char* name) { return *read<const TroupePose*>(troupe_pose, name); }
    /// `view.size` is filled in.
    [[nodiscard]] const TroupeFrame& draw(TroupeViewDef view = {}) {
        view.size = sizeof view;
        return *read<const TroupeFrame*>(troupe_draw, &view);
    }
};

} // namespace api
} // namespace troupe
