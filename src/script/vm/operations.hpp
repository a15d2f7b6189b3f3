#pragma once

#include "base/text.hpp"
#include "script/runtime.hpp"

// What instructions do off their fast paths. One that fails sets `Runtime::problem` and gives undefined or false.
namespace troupe::script {

using Arguments = std::span<const Value>;

template <typename... Pieces>
Value problem(Runtime& runtime, const Pieces&... pieces) {
    runtime.problem = cat(pieces...);
    return Value::undefined();
}

/// Charges the budget for work on that many elements or bytes.
inline void spend(Runtime& runtime, std::size_t elements) {
    constexpr std::size_t elementsPerUnit = 8;
    runtime.extraWork += static_cast<std::int64_t>(elements / elementsPerUnit);
}

/// The number with its fraction cut off, if that is from 0 up to `limit`.
[[nodiscard]] inline std::optional<std::size_t> wholeBelow(Value value, std::size_t limit) {
    const double x = value.asNumber();
    if (!(x > -1 && x < static_cast<double>(limit)) || limit == 0) return std::nullopt;
    return x < 0 ? 0 : static_cast<std::size_t>(x);
}

/// collector.cpp
void collect(Runtime& runtime);
/// Begins a collection, or does the next slice of the one under way.
void collectSome(Runtime& runtime);
/// Whether the heap has room for that much more. It may collect, so call it before making anything.
[[nodiscard]] bool afford(Runtime& runtime, double bytes);

/// members.cpp: the problem with a global whose `let` has not run.
[[nodiscard]] std::string usedTooEarly(const Global& global);

/// `op` is one of the five from `Op::Add`.
[[nodiscard]] Value arithmetic(Runtime& runtime, Op op, Value a, Value b);
/// False when either is no number.
[[nodiscard]] bool comparable(Runtime& runtime, Value a, Value b);
[[nodiscard]] Value joinValues(Runtime& runtime, Arguments parts);
[[nodiscard]] Value lengthOf(Runtime& runtime, Value value);
[[nodiscard]] Value elementOf(Runtime& runtime, Value owner, Value key);
[[nodiscard]] bool setElement(Runtime& runtime, Value owner, Value key, Value value);
/// `name` is a constant string. Null when the value is no struct with that member.
[[nodiscard]] Value* structMember(const Program& program, Value owner, Value name);
[[nodiscard]] Value valueOf(Runtime& runtime, Outcome outcome);
/// The index of the case that is picked from an array of indices, or -1.
[[nodiscard]] Value pickCase(Runtime& runtime, const Pick& pick, Value candidates);

} // namespace troupe::script
