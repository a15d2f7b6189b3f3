#pragma once

#include "script/runtime.hpp"

namespace troupe::script {

/// Numbers objects in the order that they are met and fibers by age, so that what is written depends on no address.
class Numbering {
public:
    explicit Numbering(const Runtime& runtime) : runtime_(runtime), fibers_(runtime.fibers.size()) {
        std::uint32_t next = 0;
        for (const FiberId id : runtime.liveFibers()) fibers_[id.index] = ++next;
    }

    /// A string up to this long is written wherever it is used. A longer one is an object, known by its content.
    static constexpr std::size_t longestInlineString = 48;

    /// Both count from 1, and give 0 for what has gone stale.
    [[nodiscard]] std::uint32_t of(FiberId id) const { return runtime_.isAlive(id) ? fibers_[id.index] : 0; }
    [[nodiscard]] std::uint32_t of(Waiter waiter) const {
        return runtime_.isWaiting(waiter) ? fibers_[waiter.fiber] : 0;
    }

    /// An object's index in `objects`, and whether this is the first time that it is met.
    std::pair<std::uint32_t, bool> of(Value object) {
        const auto [entry, added] = numbers_.emplace(object, objects.size());
        if (added) objects.push_back(object);
        return {entry->second, added};
    }

    std::vector<Value> objects;

private:
    struct Hash {
        std::size_t operator()(Value value) const {
            return value.isString() ? value.as<String>()->hash() : value.bits() >> 3;
        }
    };
    struct Same {
        bool operator()(Value a, Value b) const { return equal(a, b); }
    };

    const Runtime& runtime_;
    std::vector<std::uint32_t> fibers_;
    std::unordered_map<Value, std::uint32_t, Hash, Same> numbers_;
};

/// What a number from `Numbering` means once the fibers have been read back.
[[nodiscard]] inline std::uint32_t fiberNumbered(const Runtime& runtime, std::uint64_t number) {
    return number == 0 || number > runtime.fibers.size() ? ~0U : static_cast<std::uint32_t>(number - 1);
}

} // namespace troupe::script
