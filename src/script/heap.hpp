#pragma once

#include "script/value.hpp"

#include <algorithm>
#include <array>
#include <vector>

namespace troupe::script {

/// Owns a world's objects. Allocating never collects: the runtime collects between instructions, when every live
/// value is on a stack or in some list of state, so C++ code can hold values in local variables freely.
class Heap {
public:
    /// `eager` asks for a collection after every allocation, to flush out values that no list of state names.
    explicit Heap(std::size_t limit, bool eager = false);
    ~Heap();
    Heap(const Heap&) = delete;
    Heap& operator=(const Heap&) = delete;

    /// `text` must be UTF-8.
    [[nodiscard]] Value string(std::string_view text);
    /// The caller fills in the bytes.
    [[nodiscard]] String* blankString(std::size_t size, std::size_t length);
    [[nodiscard]] Value array(std::span<const Value> items);
    [[nodiscard]] Array* nulls(std::size_t size);
    [[nodiscard]] Map* map();
    [[nodiscard]] Line* line(TextId text, Value source, std::size_t size);
    [[nodiscard]] Handle* handle(FiberId fiber);
    /// The caller fills in the members.
    [[nodiscard]] Struct* blankStruct(ShapeId shape, std::size_t size) {
        auto* made = allocate<Struct>(ObjectType::Struct, size * sizeof(Value));
        made->size = static_cast<std::uint16_t>(size);
        made->shape = shape;
        return made;
    }

    void push(Array& array, Value item) {
        if (array.size == array.capacity) reserve(array, std::size_t{array.capacity} * 2 + 4);
        array.items[array.size++] = item;
    }
    void reserve(Array& array, std::size_t capacity);

    /// Counts memory that is held outside objects, such as fibers' stacks.
    void account(std::ptrdiff_t bytes) { used_ += static_cast<std::size_t>(bytes); }
    [[nodiscard]] std::size_t used() const { return used_; }
    [[nodiscard]] std::size_t limit() const { return limit_; }
    [[nodiscard]] bool wantsCollection() const { return used_ > threshold_; }

    /// A collection is `mark` for each root, then `sweep`.
    void mark(Value value);
    void sweep();

private:
    struct FreeCell : Object {
        FreeCell* next;
    };
    struct Page {
        std::byte* cells;
        std::size_t cellSize;
    };
    struct Large {
        Object* object;
        std::size_t size;
    };
    static constexpr std::size_t grain = 8;
    static constexpr std::size_t largestCell = 128;

    template <typename T>
    T* allocate(ObjectType type, std::size_t extra = 0) {
        const std::size_t size = std::max(sizeof(FreeCell), (sizeof(T) + extra + grain - 1) / grain * grain);
        void* cell = nullptr;
        if (size <= largestCell && free_[size / grain]) {
            cell = free_[size / grain];
            free_[size / grain] = free_[size / grain]->next;
        } else {
            cell = allocateSlowly(size);
        }
        used_ += size;
        T* object = new (cell) T;
        object->type = type;
        object->marking = Marking::Unmarked;
        return object;
    }
    void* allocateSlowly(std::size_t size);
    void markContents(Object& object);
    void release(Object& object, std::size_t size);
    bool sweepPage(const Page& page);
    void setThreshold();

    std::array<FreeCell*, largestCell / grain + 1> free_{};
    std::size_t used_ = 0;
    std::size_t threshold_ = 0;
    std::size_t limit_;
    bool eager_;
    std::vector<Page> pages_;
    std::vector<std::byte*> sparePages_;
    std::vector<Large> large_;
    std::vector<Object*> grey_;
};

/// Whether a map can have this key: a string, a number other than NaN, a boolean or a thing.
[[nodiscard]] inline bool isKey(Value key) {
    return key.isString() || key.asNumber() == key.asNumber() || key.isBoolean() || key.isThing();
}
[[nodiscard]] Value* findIn(const Map& map, Value key);
void storeIn(Heap& heap, Map& map, Value key, Value value);
/// Gives what the key held, or null.
Value removeFrom(Map& map, Value key);
[[nodiscard]] constexpr std::size_t bytesOfMap(std::size_t capacity) {
    return capacity * (sizeof(Map::Entry) + 2 * sizeof(std::uint32_t));
}

} // namespace troupe::script
