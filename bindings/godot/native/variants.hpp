#pragma once

#include "gdnative.hpp"

#include <troupe.hpp>

#include <cmath>
#include <cstring>
#include <deque>
#include <utility>

// Between Godot's values and a story's.
namespace godot {

/// Owns one of the engine's values.
template <typename T, const auto& destroy>
struct Owned {
    T held{};

    Owned(T made) : held(made) {}
    Owned(const Owned&) = delete;
    ~Owned() { destroy(&held); }
    operator const T*() const { return &held; }
};
using OwnedVariant = Owned<Variant, destroyVariant>;

/// What one of the engine's constructors makes.
template <typename T, typename Constructor, typename... Arguments>
T made(Constructor construct, const Arguments&... arguments) {
    T value{};
    construct(&value, arguments...);
    return value;
}

inline Variant nil() {
    return made<Variant>(wrapNil);
}
inline Variant integer(std::int64_t number) {
    return made<Variant>(wrapInt, number);
}
inline Variant real(double number) {
    return made<Variant>(wrapReal, number);
}
inline Variant boolean(bool truth) {
    return made<Variant>(wrapBool, truth);
}
inline Variant string(std::string_view text) {
    return made<Variant>(wrapString,
                         Owned<String, destroyString>(fromUtf8(text.data(), static_cast<int>(text.size()))));
}

inline Variant bytes(std::string_view contents) {
    Owned<Bytes, destroyBytes> pool(made<Bytes>(newBytes));
    resizeBytes(&pool.held, static_cast<int>(contents.size()));
    void* access = beginWrite(&pool.held);
    contents.copy(writePointer(access), contents.size());
    endWrite(access);
    return made<Variant>(wrapBytes, pool);
}

/// The builders take over the variants that they are given.
struct List {
    Owned<Array, destroyArray> array{made<Array>(newArray)};

    void add(Variant item) { append(&array.held, OwnedVariant(item)); }
    [[nodiscard]] Variant done() const { return made<Variant>(wrapArray, array); }
};

struct Record {
    Owned<Dictionary, destroyDictionary> dictionary{made<Dictionary>(newDictionary)};

    Record& add(std::string_view key, Variant item) {
        store(&dictionary.held, OwnedVariant(string(key)), OwnedVariant(item));
        return *this;
    }
    [[nodiscard]] Variant done() const { return made<Variant>(wrapDictionary, dictionary); }
};

/// A whole number becomes an int, so that it can index an array.
inline Variant fromStory(const TroupeValue& value) {
    const bool whole = std::abs(value.number) <= 0x1p53 && value.number == std::floor(value.number);
    if (value.type == TROUPE_NUMBER)
        return whole ? integer(static_cast<std::int64_t>(value.number)) : real(value.number);
    if (value.type == TROUPE_BOOLEAN) return boolean(value.number != 0);
    if (value.type == TROUPE_TEXT) return string({value.text, value.length});
    if (value.type == TROUPE_LIST) {
        List list;
        for (std::size_t i = 0; i < value.length; ++i) list.add(fromStory(value.items[i]));
        return list.done();
    }
    if (value.type != TROUPE_MAP) return nil();
    Record record;
    for (std::size_t i = 0; i < value.length; ++i) record.add(value.items[i].key, fromStory(value.items[i]));
    return record.done();
}

inline std::string textOf(const Variant* variant) {
    const Owned<Utf8, destroyUtf8> utf8(toUtf8(Owned<String, destroyString>(asString(variant))));
    return {textOfUtf8(utf8), static_cast<std::size_t>(lengthOfUtf8(utf8))};
}

inline std::string bytesOf(const Variant* variant) {
    const Owned<Bytes, destroyBytes> pool(asBytes(variant));
    void* access = beginRead(pool);
    std::string contents(readPointer(access), static_cast<std::size_t>(sizeOfBytes(pool)));
    endRead(access);
    return contents;
}

/// Keeps what the values that it makes point at.
class ToStory {
public:
    TroupeValue operator()(const Variant* variant, int depth = 1) {
        constexpr int deepest = 64;
        if (depth > deepest) throw troupe::Error(TROUPE_BAD_ARGUMENT, "a value is more than 64 deep");
        switch (typeOf(variant)) {
        case Type::Nil: return {};
        case Type::Bool: return {TROUPE_BOOLEAN, asReal(variant)};
        case Type::Int:
        case Type::Real: return {TROUPE_NUMBER, asReal(variant)};
        case Type::Text: return *troupe::Value(texts_.emplace_back(textOf(variant))).get();
        case Type::Keyed: return map(variant, depth);
        default: break;
        }
        // Every type from Array on is an array of some kind.
        if (typeOf(variant) < Type::Listed)
            throw troupe::Error(TROUPE_BAD_ARGUMENT,
                                "a story holds only null, bool, numbers, strings, arrays and dictionaries");
        const Owned<Array, destroyArray> array(asArray(variant));
        std::vector<TroupeValue>& items = lists_.emplace_back();
        for (int i = 0; i < sizeOfArray(array); ++i)
            items.push_back((*this)(OwnedVariant(itemOfArray(array, i)), depth + 1));
        return {TROUPE_LIST, 0, nullptr, items.size(), items.data()};
    }

private:
    TroupeValue map(const Variant* variant, int depth) {
        const Owned<Dictionary, destroyDictionary> dictionary(asDictionary(variant));
        const Owned<Array, destroyArray> keys(keysOf(dictionary));
        std::vector<TroupeValue>& items = lists_.emplace_back();
        for (int i = 0; i < sizeOfArray(keys); ++i) {
            const OwnedVariant key(itemOfArray(keys, i));
            items.push_back((*this)(OwnedVariant(itemOfDictionary(dictionary, key)), depth + 1));
            items.back().key = texts_.emplace_back(textOf(key)).c_str();
        }
        return {TROUPE_MAP, 0, nullptr, items.size(), items.data()};
    }

    std::deque<std::string> texts_;
    std::deque<std::vector<TroupeValue>> lists_;
};

} // namespace godot
