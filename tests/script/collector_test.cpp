#include "script/heap.hpp"

#include <gtest/gtest.h>

#include <algorithm>

namespace troupe::testing {

TEST(Collector, WorksInSlicesAndKeepsALongArrayAndMapThatChangeBetweenThem) {
    using script::Value;
    constexpr int count = 40'000;
    script::Heap heap(std::size_t{1} << 30);
    script::Array& array = *heap.nulls(count);
    script::Map& map = *heap.map();
    for (int i = 0; i < count; ++i) {
        array.items[i] = heap.string(std::to_string(i));
        storeIn(heap, map, Value::number(i), heap.string(std::to_string(i)));
    }
    const auto begin = [&] {
        heap.beginCollection();
        heap.mark(Value::of(&array));
        heap.mark(Value::of(&map));
    };
    begin();
    heap.finishCollection();

    begin();
    int slices = 0;
    int removed = 0;
    for (; heap.collecting(); ++slices) {
        heap.collectSlice();
        // Both ends change places, so that what was not yet marked lands where marking has been.
        for (int i = 0; i < 100; ++i) {
            const Value first = array.items[i];
            heap.overwrite(array.items[i], array.items[count - 1 - i]);
            heap.overwrite(array.items[count - 1 - i], first);
        }
        // Taking entries out and putting them back soon makes the map close its gaps.
        for (int i = 0; i < 9000 && heap.marking(); ++i, ++removed) {
            const Value key = Value::number(removed % count);
            storeIn(heap, map, key, removeFrom(heap, map, key));
        }
    }
    EXPECT_GT(slices, 3);
    for (int i = 0; i < 2 * count; ++i) std::ignore = heap.string("reused");
    for (int i = 0; i < count; ++i) {
        const bool swapped = slices % 2 == 1 && std::min(i, count - 1 - i) < 100;
        ASSERT_EQ(array.items[i].asText(), std::to_string(swapped ? count - 1 - i : i));
        ASSERT_EQ(findIn(map, Value::number(i))->asText(), std::to_string(i));
    }

    heap.beginCollection();
    heap.finishCollection();
    EXPECT_EQ(heap.used(), 0U);
}

} // namespace troupe::testing
