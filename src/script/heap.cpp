#include "script/heap.hpp"

#include "base/utf8.hpp"

#include <algorithm>
#include <memory>
#include <utility>

namespace troupe::script {

namespace {

/// Small, as every world has a page for each size that it uses.
constexpr std::size_t pageSize = 8 << 10;
/// Collecting more often than this costs more than the cache that it saves.
constexpr std::size_t leastThreshold = 512 << 10;

// The address sanitizer can only see a use after free when each object is an allocation of its own.
#if defined(__SANITIZE_ADDRESS__)
constexpr bool usesPages = false;
#elif defined(__has_feature)
constexpr bool usesPages = !__has_feature(address_sanitizer);
#else
constexpr bool usesPages = true;
#endif

} // namespace

Heap::Heap(std::size_t limit, bool eager) : limit_(limit), eager_(eager) {
    setThreshold();
}

Heap::~Heap() {
    sweep();
    for (std::byte* page : sparePages_) ::operator delete(page);
}

void* Heap::allocateSlowly(std::size_t size) {
    if (size > largestCell || !usesPages || eager_)
        return large_.emplace_back(Large{static_cast<Object*>(::operator new(size)), size}).object;
    if (sparePages_.empty()) sparePages_.push_back(static_cast<std::byte*>(::operator new(pageSize)));
    std::byte* cells = pages_.emplace_back(Page{sparePages_.back(), size}).cells;
    sparePages_.pop_back();
    FreeCell*& head = free_[size / grain];
    for (std::size_t i = pageSize / size; i-- > 1;) head = new (cells + i * size) FreeCell{{ObjectType::Free}, head};
    return cells;
}

String* Heap::blankString(std::size_t size, std::size_t length) {
    auto* made = allocate<String>(ObjectType::String, size);
    made->size = static_cast<std::uint32_t>(size);
    made->length = static_cast<std::uint32_t>(length);
    made->knownHash = 0;
    return made;
}

Value Heap::string(std::string_view text) {
    String* made = blankString(text.size(), countCodePoints(text));
    std::copy(text.begin(), text.end(), made->bytes());
    return Value::of(made);
}

Array* Heap::nulls(std::size_t size) {
    auto* made = allocate<Array>(ObjectType::Array);
    made->size = made->capacity = 0;
    made->items = nullptr;
    if (size > 0) reserve(*made, size);
    std::uninitialized_fill_n(made->items, size, Value{});
    made->size = static_cast<std::uint32_t>(size);
    return made;
}

Value Heap::array(std::span<const Value> items) {
    Array* made = nulls(items.size());
    std::copy(items.begin(), items.end(), made->items);
    return Value::of(made);
}

void Heap::reserve(Array& array, std::size_t capacity) {
    auto* items = static_cast<Value*>(::operator new(capacity * sizeof(Value)));
    std::uninitialized_copy_n(array.items, array.size, items);
    ::operator delete(array.items);
    used_ += (capacity - array.capacity) * sizeof(Value);
    array.items = items;
    array.capacity = static_cast<std::uint32_t>(capacity);
}

Map* Heap::map() {
    auto* made = allocate<Map>(ObjectType::Map);
    made->size = made->used = made->capacity = 0;
    made->entries = nullptr;
    return made;
}

Line* Heap::line(TextId text, Value source, std::size_t size) {
    auto* made = allocate<Line>(ObjectType::Line, size * sizeof(Value));
    made->text = text;
    made->source = source;
    made->size = static_cast<std::uint32_t>(size);
    std::uninitialized_fill_n(made->values().data(), size, Value{});
    return made;
}

Handle* Heap::handle(FiberId fiber) {
    auto* made = allocate<Handle>(ObjectType::Handle);
    made->fiber = fiber;
    return made;
}

void Heap::mark(Value value) {
    if (!value.isObject()) return;
    auto* object = value.as<Object>();
    if (object->marking != Marking::Unmarked) return;
    object->marking = Marking::Marked;
    if (object->type != ObjectType::String) grey_.push_back(object);
}

void Heap::markContents(Object& object) {
    if (object.type == ObjectType::Struct) {
        auto& held = static_cast<Struct&>(object);
        for (const Value member : std::span(held.members(), held.size)) mark(member);
    } else if (object.type == ObjectType::Array) {
        for (const Value item : static_cast<Array&>(object).span()) mark(item);
        mark(static_cast<Array&>(object).history);
    } else if (object.type == ObjectType::Map) {
        for (const Map::Entry& entry : static_cast<Map&>(object).span()) {
            mark(entry.key);
            mark(entry.value);
        }
    } else if (object.type == ObjectType::Line) {
        for (const Value value : static_cast<Line&>(object).values()) mark(value);
        mark(static_cast<Line&>(object).source);
    }
}

void Heap::release(Object& object, std::size_t size) {
    used_ -= size;
    if (object.type == ObjectType::Array) {
        used_ -= static_cast<Array&>(object).capacity * sizeof(Value);
        ::operator delete(static_cast<Array&>(object).items);
    } else if (object.type == ObjectType::Map) {
        used_ -= bytesOfMap(static_cast<Map&>(object).capacity);
        ::operator delete(static_cast<Map&>(object).entries);
    }
}

bool Heap::sweepPage(const Page& page) {
    FreeCell* head = free_[page.cellSize / grain];
    bool anyLive = false;
    for (std::size_t i = pageSize / page.cellSize; i-- > 0;) {
        auto* object = reinterpret_cast<Object*>(page.cells + i * page.cellSize);
        if (object->marking == Marking::Marked) {
            object->marking = Marking::Unmarked;
            anyLive = true;
            continue;
        }
        if (object->type != ObjectType::Free) release(*object, page.cellSize);
        head = new (object) FreeCell{{ObjectType::Free}, head};
    }
    if (anyLive) free_[page.cellSize / grain] = head;
    return anyLive;
}

void Heap::sweep() {
    while (!grey_.empty()) {
        Object* object = grey_.back();
        grey_.pop_back();
        markContents(*object);
    }
    free_.fill(nullptr);
    std::erase_if(pages_, [&](const Page& page) {
        if (sweepPage(page)) return false;
        sparePages_.push_back(page.cells);
        return true;
    });
    std::erase_if(large_, [&](const Large& large) {
        if (std::exchange(large.object->marking, Marking::Unmarked) == Marking::Marked) return false;
        release(*large.object, large.size);
        ::operator delete(large.object);
        return true;
    });
    setThreshold();
    for (; sparePages_.size() * pageSize > threshold_ - used_; sparePages_.pop_back())
        ::operator delete(sparePages_.back());
}

void Heap::setThreshold() {
    // Close to the limit it still leaves some room, or every allocation would collect.
    constexpr std::size_t leastShareOfLimit = 16;
    const std::size_t room = std::max(limit_ - std::min(used_, limit_), limit_ / leastShareOfLimit);
    threshold_ = eager_ ? used_ : used_ + std::min(std::max(used_, leastThreshold), room);
}

} // namespace troupe::script
