#include "script/vm/builtins.hpp"
#include "script/vm/operations.hpp"

#include <algorithm>

namespace troupe::script {

namespace {

Value makeArray(Runtime& runtime, Arguments arguments) {
    if (arguments.size() != 1 || !arguments[0].isNumber()) return runtime.heap.array(arguments);
    const double length = arguments[0].asNumber();
    if (!(length > -1)) return problem(runtime, "an array cannot have a length of ", length);
    if (!afford(runtime, length * sizeof(Value))) return Value::undefined();
    return Value::of(runtime.heap.nulls(static_cast<std::size_t>(std::max(length, 0.0))));
}

Value copyArray(Runtime& runtime, Arguments arguments) {
    if (arguments.size() == 4) return problem(runtime, "'arrayCopy' takes 3 or 5 arguments, not 4");
    const bool placed = arguments.size() == 5;
    const Value zero = Value::number(0);
    const Value arrays[] = {arguments[0], arguments[placed ? 2 : 1]};
    const Value numbers[] = {placed ? arguments[1] : zero, placed ? arguments[3] : zero, arguments.back()};
    for (const Value each : arrays)
        if (!each.isArray()) return problem(runtime, "'arrayCopy' needs an array, not ", runtime.described(each));
    for (const Value each : numbers)
        if (!each.isNumber()) return problem(runtime, "'arrayCopy' needs a number, not ", runtime.described(each));
    Value* starts[2] = {};
    std::size_t count = 0;
    for (int side = 0; side < 2; ++side) {
        const Array& array = *arrays[side].as<Array>();
        const auto start = wholeBelow(numbers[side], std::size_t{array.size} + 1);
        const auto fitting = start ? wholeBelow(numbers[2], array.size - *start + 1) : std::nullopt;
        if (!start || !fitting)
            return problem(runtime, "'arrayCopy' is out of range: ", numbers[2].asNumber(), " elements from index ",
                           numbers[side].asNumber(), " of an array of ", array.size);
        starts[side] = array.items + *start;
        count = *fitting;
    }
    runtime.heap.forget({starts[1], count});
    if (count > 0) std::memmove(static_cast<void*>(starts[1]), starts[0], count * sizeof(Value));
    spend(runtime, count);
    return {};
}

Value popLast(Runtime& runtime, Arguments arguments) {
    Array& array = *arguments[0].as<Array>();
    if (array.size == 0) return problem(runtime, "'pop' cannot take from an empty array");
    runtime.heap.forget(array.items[--array.size]);
    return array.items[array.size];
}

Value shuffleItems(Runtime& runtime, Arguments arguments) {
    const std::span<Value> items = arguments[0].as<Array>()->span();
    runtime.heap.forget(items);
    for (std::size_t left = items.size(); left > 1; --left) std::swap(items[left - 1], items[runtime.draw(left)]);
    spend(runtime, items.size());
    return arguments[0];
}

Value sortItems(Runtime& runtime, Arguments arguments) {
    const std::span<Value> items = arguments[0].as<Array>()->span();
    for (const Value item : items)
        if (items[0].isNumber() ? !item.isNumber() : !item.isString())
            return problem(runtime, "'sort' orders numbers or strings, and here meets ", runtime.described(item),
                           "; give it a function before(x, y)");
    runtime.heap.forget(items);
    // The order is total, with NaN last, so every stable sort gives the same result.
    std::stable_sort(items.begin(), items.end(), [](Value a, Value b) {
        if (a.isString()) return a.asText() < b.asText();
        return a.asNumber() < b.asNumber() || (isKey(a) && !isKey(b));
    });
    constexpr std::size_t comparisonsEach = 16;
    spend(runtime, items.size() * comparisonsEach);
    return arguments[0];
}

Value containsItem(Runtime& runtime, Arguments arguments) {
    const Arguments items = arguments[0].asItems();
    spend(runtime, items.size());
    return Value::boolean(
        std::any_of(items.begin(), items.end(), [&](Value item) { return equal(item, arguments[1]); }));
}

Value keysOf(Runtime& runtime, Arguments arguments) {
    const Map& map = *arguments[0].as<Map>();
    Array* made = runtime.heap.nulls(map.size);
    Value* next = made->items;
    for (const Map::Entry& entry : map.span())
        if (!entry.key.isUndefined()) *next++ = entry.key;
    spend(runtime, map.used);
    return Value::of(made);
}

constexpr Builtin collectionTable[] = {
    {"array", 0, anyNumber, ".", makeArray, "array(length), array(a, b, …): that many nulls, or those elements"},
    {"map", 0, 0, "", [](Runtime& r, Arguments) { return Value::of(r.heap.map()); }, "map(): an empty map"},
    {"length", 1, 1, ".", [](Runtime& r, Arguments a) { return lengthOf(r, a[0]); },
     "length(x): of an array, a map, or a string in code points"},
    {"arrayCopy", 3, 5, ".", copyArray,
     "arrayCopy(from, to, count), arrayCopy(from, start, to, start, count): copies elements; overlap is safe"},
    {"push", 2, 2, "a.",
     [](Runtime& r, Arguments a) {
         r.heap.push(*a[0].as<Array>(), a[1]);
         return Value{};
     },
     "push(array, x): adds x at the end"},
    {"pop", 1, 1, "a", popLast, "pop(array): takes off the last element and gives it"},
    {"shuffle", 1, 1, "a", shuffleItems, "shuffle(array): in place"},
    {"sort", 1, 2, "af", sortItems,
     "sort(array), sort(array, before): in place and stable; before(x, y) gives the order"},
    {"contains", 2, 2, "a.", containsItem, "contains(array, x): whether an element equals x"},
    {"keys", 1, 1, "m", keysOf, "keys(map): an array of its keys, in the order that they were added"},
    {"has", 2, 2, "mk", [](Runtime&, Arguments a) { return Value::boolean(findIn(*a[0].as<Map>(), a[1]) != nullptr); },
     "has(map, key): whether it has the key"},
    {"remove", 2, 2, "mk", [](Runtime& r, Arguments a) { return removeFrom(r.heap, *a[0].as<Map>(), a[1]); },
     "remove(map, key): takes the key out and gives what it held"},
};

} // namespace

std::span<const Builtin> collectionBuiltins() {
    return collectionTable;
}

} // namespace troupe::script
