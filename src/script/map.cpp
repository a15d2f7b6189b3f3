#include "script/heap.hpp"

#include <memory>

namespace troupe::script {

namespace {

std::uint32_t hashOfKey(Value key) {
    if (key.isString()) return key.as<String>()->hash();
    // Adding zero makes -0 the same key as 0.
    return static_cast<std::uint32_t>(
        scramble(key.isNumber() ? Value::number(key.asNumber() + 0.0).bits() : key.bits()));
}

std::uint32_t* bucketsOf(const Map& map) {
    return reinterpret_cast<std::uint32_t*>(map.entries + map.capacity);
}

/// The bucket that leads to `key`, or the empty one where it would go.
std::uint32_t& bucketFor(const Map& map, Value key) {
    const std::uint32_t mask = map.capacity * 2 - 1;
    std::uint32_t* buckets = bucketsOf(map);
    const std::uint32_t hash = hashOfKey(key);
    for (std::uint32_t at = hash & mask;; at = (at + 1) & mask) {
        if (buckets[at] == 0) return buckets[at];
        const Value there = map.entries[buckets[at] - 1].key;
        if ((!there.isString() || there.as<String>()->knownHash == hash) && equal(key, there)) return buckets[at];
    }
}

/// Drops the removed entries, and leaves room for at least as many again as there are.
void rebuild(Heap& heap, Map& map) {
    const Map old = map;
    for (map.capacity = 4; map.capacity < old.size * 2;) map.capacity *= 2;
    map.entries = static_cast<Map::Entry*>(::operator new(bytesOfMap(map.capacity)));
    map.used = 0;
    std::uninitialized_fill_n(bucketsOf(map), map.capacity * 2, 0);
    for (const Map::Entry& entry : old.span()) {
        if (entry.key.isUndefined()) continue;
        map.entries[map.used++] = entry;
        bucketFor(map, entry.key) = map.used;
    }
    ::operator delete(old.entries);
    heap.account(static_cast<std::ptrdiff_t>(bytesOfMap(map.capacity) - bytesOfMap(old.capacity)));
}

} // namespace

Value* findIn(const Map& map, Value key) {
    const std::uint32_t found = map.size == 0 ? 0 : bucketFor(map, key);
    return found == 0 ? nullptr : &map.entries[found - 1].value;
}

void storeIn(Heap& heap, Map& map, Value key, Value value) {
    if (Value* held = findIn(map, key)) {
        *held = value;
        return;
    }
    if (map.used == map.capacity) rebuild(heap, map);
    std::uint32_t& bucket = bucketFor(map, key);
    map.entries[map.used++] = {key, value};
    bucket = map.used;
    ++map.size;
}

Value removeFrom(Map& map, Value key) {
    const std::uint32_t found = map.size == 0 ? 0 : bucketFor(map, key);
    if (found == 0) return {};
    const Value held = map.entries[found - 1].value;
    map.entries[found - 1] = {Value::undefined(), {}};
    --map.size;
    return held;
}

} // namespace troupe::script
