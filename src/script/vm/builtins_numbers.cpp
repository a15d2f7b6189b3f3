#include "base/maths.hpp"
#include "script/vm/builtins.hpp"
#include "script/vm/operations.hpp"

#include <cmath>

namespace troupe::script {

namespace {

template <double (*function)(double)>
Value ofOneNumber(Runtime&, Arguments arguments) {
    return Value::number(function(arguments[0].asNumber()));
}

template <double (*function)(double, double)>
Value ofTwoNumbers(Runtime&, Arguments arguments) {
    return Value::number(function(arguments[0].asNumber(), arguments[1].asNumber()));
}

template <bool greatest>
Value extreme(Runtime&, Arguments arguments) {
    double found = arguments[0].asNumber();
    for (const Value argument : arguments) {
        const double x = argument.asNumber();
        if (x != x || (greatest ? x > found : x < found)) found = x;
    }
    return Value::number(found);
}

Value randomValue(Runtime& runtime, Arguments arguments) {
    if (arguments.empty()) return Value::number(runtime.drawFraction());
    if (arguments.size() == 1) {
        Value none;
        return pickFrom(runtime, arguments[0], arguments[0].isArray() ? arguments[0].as<Array>()->history : none);
    }
    for (const Value bound : arguments)
        if (!bound.isNumber()) return problem(runtime, "'random' needs a number, not ", runtime.described(bound));
    const double from = arguments[0].asNumber();
    const double to = arguments[1].asNumber();
    const double drawn = from + runtime.drawFraction() * (to - from);
    // Rounding can reach the upper end.
    return Value::number(drawn == to ? from : drawn);
}

/// A history is the number of picks so far, then every index once. The first half of the indices is a ring of the
/// latest picks and the rest are free, so a pick is one swap.
Array* historyFor(Heap& heap, std::size_t length, Arguments old) {
    std::vector<std::size_t> recent;
    std::vector<bool> taken(length);
    if (const std::size_t ring = old.empty() ? 0 : (old.size() - 1) / 2; ring > 0) {
        const std::size_t picks = wholeBelow(old[0], 2 * ring).value_or(0);
        for (std::size_t age = 1; age <= std::min(picks, ring) && recent.size() < length / 2; ++age) {
            const auto index = wholeBelow(old[1 + (picks - age) % ring], length);
            if (!index || taken[*index]) continue;
            taken[*index] = true;
            recent.push_back(*index);
        }
    }
    Array* made = heap.nulls(0);
    heap.reserve(*made, length + 1);
    heap.push(*made, Value::number(static_cast<double>(recent.size())));
    for (std::size_t i = recent.size(); i-- > 0;) heap.push(*made, Value::number(static_cast<double>(recent[i])));
    for (std::size_t i = 0; i < length; ++i)
        if (!taken[i]) heap.push(*made, Value::number(static_cast<double>(i)));
    return made;
}

constexpr Builtin numberTable[] = {
    {"random", 0, 2, ".", randomValue,
     "random(), random(a, b), random(array): from 0 to 1 or a to b, never the upper end; or an element that is none of "
     "the last half picked"},
    {"round", 1, 1, "n", ofOneNumber<maths::round>, "round(x): the nearest whole number; halves go to the even one"},
    {"floor", 1, 1, "n", [](Runtime&, Arguments a) { return Value::number(std::floor(a[0].asNumber())); },
     "floor(x): rounds down"},
    {"ceil", 1, 1, "n", [](Runtime&, Arguments a) { return Value::number(std::ceil(a[0].asNumber())); },
     "ceil(x): rounds up"},
    {"abs", 1, 1, "n", [](Runtime&, Arguments a) { return Value::number(std::fabs(a[0].asNumber())); },
     "abs(x): without its sign"},
    {"min", 1, anyNumber, "n", extreme<false>, "min(a, b, …): the least"},
    {"max", 1, anyNumber, "n", extreme<true>, "max(a, b, …): the greatest"},
    {"sqrt", 1, 1, "n", [](Runtime&, Arguments a) { return Value::number(std::sqrt(a[0].asNumber())); },
     "sqrt(x): the square root"},
    {"pow", 2, 2, "n", ofTwoNumbers<maths::pow>, "pow(x, power): x to that power"},
    {"sin", 1, 1, "n", ofOneNumber<maths::sin>, "sin(radians): the sine"},
    {"cos", 1, 1, "n", ofOneNumber<maths::cos>, "cos(radians): the cosine"},
    {"atan2", 2, 2, "n", ofTwoNumbers<maths::atan2>, "atan2(y, x): the angle of a point, in radians"},
};

} // namespace

Value pickFrom(Runtime& runtime, Value items, Value& history) {
    if (!items.isArray())
        return problem(runtime, "'random' needs an array or two numbers, not ", runtime.described(items));
    const std::size_t length = items.asItems().size();
    if (length == 0) return problem(runtime, "'random' cannot pick from an empty array");
    if (length == 1) return items.asItems()[0];
    if (history.asItems().size() != length + 1) {
        runtime.heap.overwrite(history, Value::of(historyFor(runtime.heap, length, history.asItems())));
        spend(runtime, length);
    }
    Value* order = history.as<Array>()->items + 1;
    const std::size_t ring = length / 2;
    const std::size_t picks = wholeBelow(order[-1], 2 * ring).value_or(0);
    const std::size_t barred = std::min(picks, ring);
    std::swap(order[picks % ring], order[barred + runtime.draw(length - barred)]);
    // Once the ring is full only the place in it matters, so the count wraps.
    order[-1] = Value::number(static_cast<double>(picks + 1 == 2 * ring ? ring : picks + 1));
    return items.asItems()[wholeBelow(order[picks % ring], length).value_or(0)];
}

std::span<const Builtin> numberBuiltins() {
    return numberTable;
}

} // namespace troupe::script
