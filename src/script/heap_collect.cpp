#include "script/heap.hpp"

#include <limits>
#include <utility>

namespace troupe::script {

namespace {

/// Collecting more often than this costs more than the cache that it saves.
constexpr std::size_t leastThreshold = 512 << 10;
/// What may be allocated between two slices.
constexpr std::size_t sliceBytes = 32 << 10;
/// The bytes that a slice marks and sweeps for each byte allocated. A heap grows by about a quarter in a collection.
constexpr std::size_t markingPace = 6, sweepingPace = 24;
/// A longer array or map is marked this many places at a time.
constexpr std::uint32_t placesAtOnce = 1024;
constexpr std::size_t everything = std::numeric_limits<std::size_t>::max();

std::uint32_t placesOf(const Object& object) {
    return object.type == ObjectType::Array ? static_cast<const Array&>(object).size
                                            : static_cast<const Map&>(object).used;
}

} // namespace

void Heap::beginCollection() {
    collecting_ = true;
    fresh_ = Marking::Marked;
}

void Heap::forget(std::span<const Value> values) {
    if (marking())
        for (const Value value : values) mark(value);
}

void Heap::reach(Object& object) {
    if (object.type != ObjectType::String) grey_.push_back(&object);
    object.marking = Marking::Marked;
}

// It goes from the end, since a map that drops its removed entries moves the others only towards the start.
std::size_t Heap::markPartly() {
    const std::uint32_t end = std::min(partly_.left, placesOf(*partly_.object));
    partly_.left = end - std::min(end, placesAtOnce);
    const std::size_t count = end - partly_.left;
    if (partly_.object->type == ObjectType::Array) {
        for (const Value item : static_cast<Array*>(partly_.object)->span().subspan(partly_.left, count)) mark(item);
        return count * sizeof(Value);
    }
    for (const Map::Entry& entry : static_cast<Map*>(partly_.object)->span().subspan(partly_.left, count)) {
        mark(entry.key);
        mark(entry.value);
    }
    return count * sizeof(Map::Entry);
}

std::size_t Heap::markContents(Object& object) {
    if (object.type == ObjectType::Struct) {
        auto& held = static_cast<Struct&>(object);
        for (const Value member : std::span(held.members(), held.size)) mark(member);
        return sizeof(Struct) + held.size * sizeof(Value);
    }
    if (object.type == ObjectType::Line) {
        for (const Value value : static_cast<Line&>(object).values()) mark(value);
        mark(static_cast<Line&>(object).source);
    } else if (object.type == ObjectType::Array || object.type == ObjectType::Map) {
        if (object.type == ObjectType::Array) mark(static_cast<Array&>(object).history);
        partly_ = {&object, placesOf(object)};
    }
    return sizeof(Array);
}

std::size_t Heap::markSome(std::size_t bytes) {
    std::size_t done = 0;
    while (done < bytes && (partly_.left > 0 || !grey_.empty())) {
        if (partly_.left > 0) {
            done += markPartly();
        } else {
            Object* object = grey_.back();
            grey_.pop_back();
            done += markContents(*object);
        }
    }
    if (partly_.left == 0 && grey_.empty()) beginSweep();
    return done;
}

// From here on, objects are made only in pages that are new or already swept.
void Heap::beginSweep() {
    fresh_ = Marking::Unmarked;
    free_.fill(nullptr);
    unsweptPages_.swap(pages_);
    unsweptLarge_.swap(large_);
    pages_.reserve(unsweptPages_.size());
    large_.reserve(unsweptLarge_.size());
}

bool Heap::sweepPage(const Page& page) {
    const std::size_t cellSize = page.cellSize;
    FreeCell* head = free_[cellSize / grain];
    bool anyLive = false;
    std::size_t freed = 0;
    for (std::byte* cell = page.cells + pageSize / cellSize * cellSize; cell != page.cells;) {
        auto* object = reinterpret_cast<Object*>(cell -= cellSize);
        if (object->marking == Marking::Marked) {
            object->marking = Marking::Unmarked;
            anyLive = true;
            continue;
        }
        if (object->type == ObjectType::Array || object->type == ObjectType::Map) release(*object, 0);
        if (object->type != ObjectType::Free) freed += cellSize;
        head = new (object) FreeCell{{ObjectType::Free}, head};
    }
    used_ -= freed;
    if (anyLive) free_[cellSize / grain] = head;
    return anyLive;
}

std::size_t Heap::sweepSome(std::size_t bytes) {
    // Freeing an object of its own takes about as long as sweeping this much of a page.
    constexpr std::size_t costOfLarge = 512;
    std::size_t done = 0;
    for (; done < bytes && !unsweptPages_.empty(); done += pageSize) {
        const Page page = unsweptPages_.back();
        unsweptPages_.pop_back();
        if (sweepPage(page))
            pages_.push_back(page);
        else if (sparePages_.size() * pageSize < 2 * std::max(used_, leastThreshold))
            sparePages_.push_back(page.cells);
        else
            ::operator delete(page.cells);
    }
    for (; done < bytes && !unsweptLarge_.empty(); done += costOfLarge) {
        const Large large = unsweptLarge_.back();
        unsweptLarge_.pop_back();
        if (std::exchange(large.object->marking, Marking::Unmarked) == Marking::Marked) {
            large_.push_back(large);
        } else {
            release(*large.object, large.size);
            ::operator delete(large.object);
        }
    }
    collecting_ = !unsweptPages_.empty() || !unsweptLarge_.empty();
    return done;
}

std::size_t Heap::collectSlice() {
    const std::size_t allocated = sliceBytes + (used_ - std::min(used_, threshold_));
    const auto paced = [&](std::size_t pace) { return std::min(allocated, everything / pace) * pace; };
    std::size_t done = marking() ? markSome(paced(markingPace)) : 0;
    if (!marking()) done += sweepSome(paced(sweepingPace));
    setThreshold();
    return done;
}

void Heap::finishCollection() {
    if (!collecting_) return;
    if (marking()) markSome(everything);
    sweepSome(everything);
    setThreshold();
}

void Heap::setThreshold() {
    // Close to the limit it still leaves some room, or every allocation would collect.
    constexpr std::size_t leastShareOfLimit = 16;
    const std::size_t room = std::max(limit_ - std::min(used_, limit_), limit_ / leastShareOfLimit);
    threshold_ = used_ + (eager_ ? 0 : collecting_ ? sliceBytes : std::min(std::max(used_, leastThreshold), room));
    // Pages that a heap has outgrown go back a few at a time, as freeing thousands would be a pause of its own.
    constexpr int mostFreedAtOnce = 256;
    for (int i = 0; i < mostFreedAtOnce && sparePages_.size() * pageSize > 2 * std::max(used_, leastThreshold); ++i) {
        ::operator delete(sparePages_.back());
        sparePages_.pop_back();
    }
}

} // namespace troupe::script
