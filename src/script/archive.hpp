#pragma once

#include "base/boxed.hpp"
#include "base/time.hpp"
#include "script/value.hpp"

#include <initializer_list>
#include <limits>
#include <optional>
#include <string>
#include <vector>

namespace troupe::script {

struct Fiber;
struct Invocation;

/// Visits a system's state, to write it or to read it back. Names are stored in saves, so they never change.
///
/// A save is read into a fresh world, and what it lacks is left as it is there. A snapshot is read into a used world,
/// and lacks nothing.
class Archive {
public:
    enum class Purpose : std::uint8_t {
        Snapshot,
        Save,
        Hash,
        /// Telling whether two states are the same in all that can still matter.
        Merge,
        /// Finding the values that the collector must keep.
        Mark,
    };

    virtual ~Archive() = default;
    [[nodiscard]] Purpose purpose() const { return purpose_; }
    [[nodiscard]] bool reading() const { return reading_; }

    virtual void field(std::string_view name, bool& truth) = 0;
    /// A save with a number that is not finite is refused.
    virtual void field(std::string_view name, double& number) = 0;
    virtual void field(std::string_view name, std::string& text) = 0;
    /// From a save, it can be of any type.
    virtual void field(std::string_view name, Value& value) = 0;
    /// From a save, it can be of any kind, and names nothing when the story no longer has it.
    virtual void field(std::string_view name, ThingId& thing) = 0;
    /// Both are read back as naming nothing when they had gone stale.
    virtual void field(std::string_view name, FiberId& fiber) = 0;
    virtual void field(std::string_view name, Waiter& waiter) = 0;
    void field(std::string_view name, Invocation& invocation);

    /// A save with a number outside the range is refused.
    template <std::integral Integer>
    void field(std::string_view name, Integer& number, std::int64_t least = lowest<Integer>(),
               std::int64_t most = highest<Integer>()) {
        auto wide = static_cast<std::int64_t>(number);
        integer(name, wide, least, most);
        if (reading_) number = static_cast<Integer>(wide);
    }

    /// A length of time.
    void field(std::string_view name, Millis& length) {
        std::int64_t count = length.count();
        integer(name, count, -4 * endOfTime.count(), 4 * endOfTime.count());
        if (reading_) length = Millis{count};
    }
    /// A moment of story time. Merging counts it from now.
    virtual void instant(std::string_view name, Millis& moment) { field(name, moment); }

    /// `names` has one word for each enumerator, in order.
    template <typename Enum>
    void choice(std::string_view name, Enum& chosen, std::initializer_list<std::string_view> names) {
        auto index = static_cast<std::size_t>(chosen);
        word(name, index, {names.begin(), names.size()});
        if (reading_) chosen = static_cast<Enum>(index);
    }

    template <typename Visit>
    void group(std::string_view name, Visit visit) {
        if (!enterGroup(name)) return;
        visit();
        leave();
    }

    /// State that no script can observe, such as blinks and play time. It is saved, and left out of the hash.
    template <typename Visit>
    void ambient(Visit visit) {
        if (purpose_ != Purpose::Hash && purpose_ != Purpose::Merge) visit();
    }

    /// `visit` lists the fields of one item.
    template <typename Items, typename Visit>
    void list(std::string_view name, Items& items, Visit visit) {
        sequence(name, items, [&](auto& item) { group("", [&] { visit(item); }); });
    }
    /// A list of what `field` takes.
    template <typename Items>
    void list(std::string_view name, Items& items) {
        sequence(name, items, [&](auto& item) { field("", item); });
    }

    template <typename T, typename Visit>
    void optional(std::string_view name, std::optional<T>& held, Visit visit) {
        const bool present = enterList(name, held ? 1 : 0) > 0;
        if (reading_) held = present ? std::optional<T>(T{}) : std::nullopt;
        if (held) group("", [&] { visit(*held); });
        leave();
    }

    template <typename T, typename Visit>
    void optional(std::string_view name, Boxed<T>& held, Visit visit) {
        const bool present = enterList(name, held ? 1 : 0) > 0;
        if (reading_) held.reset();
        if (reading_ && present) held.emplace();
        if (held) group("", [&] { visit(*held); });
        leave();
    }

    /// State that each of some things has. `visit` is given an index into `things`. A save keeps it under the thing's
    /// name, and a thing that is new to the story is not visited.
    template <typename Visit>
    void perThing(std::string_view name, std::span<const ThingId> things, Visit visit) {
        group(name, [&] {
            for (std::size_t i = 0; i < things.size(); ++i) {
                if (!enterThing(things[i])) continue;
                visit(i);
                leave();
            }
        });
    }

    /// Refuses the save that is being read unless `holds`. Reading goes on to the end, so mend what would crash it.
    bool require(bool holds, std::string_view what) {
        if (!holds && reading_) refuse(what);
        return holds;
    }

    /// For the runtime's own state.
    virtual void globals(std::vector<Value>& values) = 0;
    virtual void frames(Fiber& fiber) = 0;
    virtual void word(std::string_view name, std::size_t& index, std::span<const std::string_view> names) = 0;
    /// Gives the length that was read, or `size`.
    virtual std::size_t enterList(std::string_view name, std::size_t size) = 0;
    virtual void leave() {}

protected:
    Archive(Purpose purpose, bool reading) : purpose_(purpose), reading_(reading) {}

    virtual void integer(std::string_view name, std::int64_t& number, std::int64_t least, std::int64_t most) = 0;
    virtual bool enterGroup(std::string_view) { return true; }
    virtual bool enterThing(ThingId) { return true; }
    virtual void refuse(std::string_view) {}

private:
    template <typename Items, typename Visit>
    void sequence(std::string_view name, Items& items, Visit visit) {
        const std::size_t size = enterList(name, items.size());
        if (reading_) {
            items.clear();
            items.resize(size);
        }
        for (auto& item : items) visit(item);
        leave();
    }
    // All 64 bits of an unsigned number pass through the signed one.
    template <typename Integer>
    static constexpr std::int64_t lowest() {
        return sizeof(Integer) == 8 ? std::numeric_limits<std::int64_t>::min()
                                    : static_cast<std::int64_t>(std::numeric_limits<Integer>::min());
    }
    template <typename Integer>
    static constexpr std::int64_t highest() {
        return sizeof(Integer) == 8 ? std::numeric_limits<std::int64_t>::max()
                                    : static_cast<std::int64_t>(std::numeric_limits<Integer>::max());
    }

    Purpose purpose_;
    bool reading_;
};

} // namespace troupe::script
