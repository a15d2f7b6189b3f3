#pragma once

#include "formats/yarn/syntax.hpp"

namespace troupe::formats::yarn {

enum class Slot : std::uint32_t {};

/// Places that each hold a type, perhaps not known yet. Slots that are joined share one from then on.
class TypeSlots {
public:
    Slot add(Type type = {}) {
        const auto slot = static_cast<Slot>(entries_.size());
        entries_.push_back({slot, type});
        return slot;
    }

    Type& operator[](Slot slot) { return entry(rootOf(slot)).type; }
    [[nodiscard]] bool isKnown(Slot slot) { return (*this)[slot].kind != Type::Unknown; }

    /// False, with nothing changed, when the two already hold different types.
    bool join(Slot a, Slot b) {
        if (isKnown(a) && isKnown(b)) return (*this)[a] == (*this)[b];
        if (isKnown(a)) std::swap(a, b);
        entry(rootOf(a)).parent = rootOf(b);
        return true;
    }

    /// The one slot that stands for all those joined to `slot`.
    Slot rootOf(Slot slot) {
        while (entry(slot).parent != slot) slot = entry(slot).parent = entry(entry(slot).parent).parent;
        return slot;
    }

private:
    struct Entry {
        Slot parent;
        Type type;
    };

    Entry& entry(Slot slot) { return entries_[static_cast<std::size_t>(slot)]; }

    std::vector<Entry> entries_;
};

} // namespace troupe::formats::yarn
