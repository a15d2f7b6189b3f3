#include "script/vm/operations.hpp"

#include "base/maths.hpp"
#include "base/utf8.hpp"

#include <algorithm>

namespace troupe::script {

namespace {

bool checkKey(Runtime& runtime, Value key) {
    if (!isKey(key))
        problem(runtime, "a map's key must be a string, number, boolean or declared thing, not ",
                runtime.described(key));
    return isKey(key);
}

Value* arrayElement(Runtime& runtime, Value owner, Value key) {
    if (!owner.isArray()) {
        problem(runtime, "only an array or a map can be indexed, not ", runtime.described(owner),
                owner.isString() ? "; use substring" : "");
    } else if (!key.isNumber()) {
        problem(runtime, "an array's index must be a number, not ", runtime.described(key));
    } else if (const auto index = wholeBelow(key, owner.asItems().size())) {
        return owner.as<Array>()->items + *index;
    } else {
        problem(runtime, "index ", key.asNumber(), " is out of range for an array of ", owner.asItems().size());
    }
    return nullptr;
}

/// A call of `memcpy` costs more than copying a word or two, overlapping if need be.
void copyShort(char* to, const char* from, std::size_t size) {
    if (size >= 8) {
        for (std::size_t at = 0; at + 8 < size; at += 8) std::memcpy(to + at, from + at, 8);
        std::memcpy(to + size - 8, from + size - 8, 8);
    } else if (size >= 4) {
        std::memcpy(to, from, 4);
        std::memcpy(to + size - 4, from + size - 4, 4);
    } else if (size > 0) {
        to[0] = from[0];
        to[size / 2] = from[size / 2];
        to[size - 1] = from[size - 1];
    }
}

/// Its digits, for a whole number from 0 to 999,999,999, and otherwise 0.
std::size_t digitsOf(double x) {
    if (!(x >= 0 && x < 1e9) || static_cast<std::uint32_t>(x) != x) return 0;
    std::size_t digits = 1;
    for (std::uint32_t bound = 10, whole = static_cast<std::uint32_t>(x); whole >= bound; bound *= 10) ++digits;
    return digits;
}

/// Most joins are of short strings and counts, which can be measured first and then written in place. Null for others.
String* joinPlainly(Heap& heap, Arguments parts) {
    constexpr std::size_t longest = 512;
    std::size_t size = 0;
    std::size_t length = 0;
    for (const Value part : parts) {
        const std::size_t digits = part.isString() ? 0 : digitsOf(part.asNumber());
        if (!part.isString() && digits == 0) return nullptr;
        size += digits == 0 ? part.as<String>()->size : digits;
        length += digits == 0 ? part.as<String>()->length : digits;
        if (size > longest) return nullptr;
    }
    String* made = heap.blankString(size, length);
    char* end = made->bytes() + size;
    for (std::size_t i = parts.size(); i-- > 0;) {
        if (parts[i].isString()) {
            const std::string_view text = parts[i].as<String>()->view();
            copyShort(end -= text.size(), text.data(), text.size());
            continue;
        }
        auto whole = static_cast<std::uint32_t>(parts[i].asNumber());
        do *--end = static_cast<char>('0' + whole % 10);
        while ((whole /= 10) > 0);
    }
    return made;
}

} // namespace

Value arithmetic(Runtime& runtime, Op op, Value a, Value b) {
    const double x = a.asNumber();
    const double y = b.asNumber();
    if (a.isNumber() && b.isNumber()) {
        switch (op) {
        case Op::Add: return Value::number(x + y);
        case Op::Subtract: return Value::number(x - y);
        case Op::Multiply: return Value::number(x * y);
        case Op::Divide: return Value::number(x / y);
        default: return Value::number(maths::modulo(x, y));
        }
    }
    const Value both[] = {a, b};
    if (op == Op::Add && (a.isString() || b.isString() || a.isLine() || b.isLine())) return joinValues(runtime, both);
    return problem(runtime, "'", "+-*/%"[static_cast<int>(op) - static_cast<int>(Op::Add)], "' needs numbers",
                   op == Op::Add ? " or a string" : "", ", not ", runtime.described(a), " and ", runtime.described(b));
}

bool comparable(Runtime& runtime, Value a, Value b) {
    if (a.isNumber() && b.isNumber()) return true;
    problem(runtime, "only numbers can be compared by size, not ", runtime.described(a.isNumber() ? b : a));
    return false;
}

Value joinValues(Runtime& runtime, Arguments parts) {
    if (const String* plain = joinPlainly(runtime.heap, parts)) return Value::of(plain);
    std::string& text = runtime.scratch;
    text.clear();
    std::size_t length = 0;
    for (const Value part : parts) {
        const std::size_t before = text.size();
        if (part.isString()) {
            if (before + part.asText().size() > runtime.heap.limit() / 2) {
                text = std::string();
                return problem(runtime, "out of memory: a string cannot be longer than ", runtime.heap.limit() >> 21,
                               " MiB");
            }
            text += part.asText();
            length += part.as<String>()->length;
        } else if (part.isNumber()) {
            appendNumber(text, part.asNumber());
            length += text.size() - before;
        } else {
            text += runtime.printed(part);
            if (text.size() - before > runtime.heap.limit() / 4 || text.size() > runtime.heap.limit() / 2)
                return problem(runtime, "out of memory: ", runtime.described(part), " is too large to print");
            length += countCodePoints(std::string_view(text).substr(before));
        }
    }
    String* made = runtime.heap.blankString(text.size(), length);
    std::copy(text.begin(), text.end(), made->bytes());
    constexpr std::size_t largestKept = 1 << 20;
    if (text.size() > largestKept) std::string().swap(text);
    return Value::of(made);
}

Value lengthOf(Runtime& runtime, Value value) {
    if (value.isArray()) return Value::number(value.as<Array>()->size);
    if (value.isString()) return Value::number(value.as<String>()->length);
    if (value.isMap()) return Value::number(value.as<Map>()->size);
    if (value.isLine()) return Value::number(static_cast<double>(countCodePoints(runtime.printed(value))));
    return problem(runtime, "'length' needs an array, a map or a string, not ", runtime.described(value));
}

Value elementOf(Runtime& runtime, Value owner, Value key) {
    if (owner.isMap()) {
        if (!checkKey(runtime, key)) return Value::undefined();
        const Value* held = findIn(*owner.as<Map>(), key);
        return held ? *held : Value{};
    }
    const Value* element = arrayElement(runtime, owner, key);
    return element ? *element : Value::undefined();
}

bool setElement(Runtime& runtime, Value owner, Value key, Value value) {
    if (owner.isMap()) {
        if (!checkKey(runtime, key)) return false;
        storeIn(runtime.heap, *owner.as<Map>(), key, value);
        return true;
    }
    Value* element = arrayElement(runtime, owner, key);
    if (element) runtime.heap.overwrite(*element, value);
    return element != nullptr;
}

Value valueOf(Runtime& runtime, Outcome outcome) {
    if (outcome.state != Outcome::State::Failed) return outcome.value;
    runtime.problem = std::move(outcome.problem);
    return Value::undefined();
}

Value pickCase(Runtime& runtime, const Pick& pick, Value candidates) {
    const Picking picking = pick.picking.value_or(runtime.picking);
    const auto timesPicked = [&](const Pick::Case& each) {
        return each.count && runtime.globals[each.count.index].isNumber() ? runtime.globals[each.count.index].asNumber()
                                                                          : 0;
    };
    std::vector<std::size_t> best;
    std::pair<double, double> bestRank;
    for (const Value candidate : candidates.asItems()) {
        const auto index = wholeBelow(candidate, pick.cases.size());
        if (!index) continue;
        const Pick::Case& each = pick.cases[*index];
        const std::pair rank(picking >= Picking::Fresh ? -timesPicked(each) : 0,
                             picking >= Picking::Best ? each.priority : 0);
        if (best.empty() || rank > bestRank) {
            best.clear();
            bestRank = rank;
        }
        if (rank == bestRank) best.push_back(*index);
    }
    if (best.empty()) return Value::number(-1);
    const bool byChance = best.size() > 1 && (picking == Picking::Random || picking == Picking::Varied);
    const std::size_t index = best[byChance ? runtime.draw(best.size()) : 0];
    if (const Pick::Case& picked = pick.cases[index]; picked.count)
        runtime.globals[picked.count.index] = Value::number(timesPicked(picked) + 1);
    return Value::number(static_cast<double>(index));
}

} // namespace troupe::script
