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
        if (there.bits() == key.bits()) return buckets[at];
        if ((!there.isString() || there.as<String>()->knownHash == hash) && equal(key, there)) return buckets[at];
    }
}

/// Drops the removed entries, and leaves room for at least as many again as there are.
void rebuild(Heap& heap, Map& map) {
    const Map old = map;
    std::uint32_t capacity = 4;
    while (capacity < old.size * 2) capacity *= 2;
    map.entries = static_cast<Map::Entry*>(::operator new(bytesOfMap(capacity)));
    map.capacity = capacity;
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

std::uint32_t hashOfText(std::string_view text) {
    const auto load = [&](auto word, std::size_t at) {
        std::memcpy(&word, text.data() + at, sizeof word);
        return std::uint64_t{word};
    };
    const std::size_t size = text.size();
    std::uint64_t hash = size * goldenRatio;
    // The last word overlaps the one before it, which spares a loop over the bytes that are left.
    if (size >= 8) {
        for (std::size_t at = 0; at + 8 < size; at += 8) {
            hash = (hash ^ load(std::uint64_t{}, at)) * goldenRatio;
            hash ^= hash >> 32;
        }
        hash ^= load(std::uint64_t{}, size - 8);
    } else if (size >= 4) {
        hash ^= load(std::uint32_t{}, 0) << 32 | load(std::uint32_t{}, size - 4);
    } else if (size > 0) {
        hash ^= load(std::uint8_t{}, 0) << 16 | load(std::uint8_t{}, size / 2) << 8 | load(std::uint8_t{}, size - 1);
    }
    return static_cast<std::uint32_t>(scramble(hash));
}

Value* findIn(const Map& map, Value key) {
    const std::uint32_t found = map.size == 0 ? 0 : bucketFor(map, key);
    return found == 0 ? nullptr : &map.entries[found - 1].value;
}

void storeIn(Heap& heap, Map& map, Value key, Value value) {
    if (Value* held = findIn(map, key)) {
        heap.overwrite(*held, value);
        return;
    }
    if (map.used == map.capacity) rebuild(heap, map);
    std::uint32_t& bucket = bucketFor(map, key);
    map.entries[map.used++] = {key, value};
    bucket = map.used;
    ++map.size;
}

Value removeFrom(Heap& heap, Map& map, Value key) {
    const std::uint32_t found = map.size == 0 ? 0 : bucketFor(map, key);
    if (found == 0) return {};
    const Value held = map.entries[found - 1].value;
    heap.forget(held);
    heap.forget(map.entries[found - 1].key);
    map.entries[found - 1] = {Value::undefined(), {}};
    --map.size;
    return held;
}

} // namespace troupe::script
