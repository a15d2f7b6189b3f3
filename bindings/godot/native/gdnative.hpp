#pragma once

#include <cstddef>
#include <cstdint>

// The little of Godot 3's GDNative interface that the addon uses, so that building it needs nothing of Godot's. The
// engine hands a library one table of functions, whose order in version 1.0 of the interface is frozen.
namespace godot {

/// The engine's types are opaque, and only their sizes matter.
struct Variant {
    alignas(std::int64_t) unsigned char opaque[24];
};
template <typename Tag>
struct Pointer {
    void* opaque;
};
using String = Pointer<struct StringTag>;
using Utf8 = Pointer<struct Utf8Tag>;
using Array = Pointer<struct ArrayTag>;
using Dictionary = Pointer<struct DictionaryTag>;
using Bytes = Pointer<struct BytesTag>;

enum class Type : int { Nil = 0, Bool = 1, Int = 2, Real = 3, Text = 4, Keyed = 18, Listed = 19, Pool = 20 };

using AnyFunction = void (*)();

struct Table {
    unsigned kind;
    unsigned major, minor;
    const Table* next;
};

struct CoreTable {
    Table header;
    unsigned extensionCount;
    const Table* const* extensions;
    AnyFunction functions[1024];
};

struct InitOptions {
    bool inEditor;
    std::uint64_t hashes[3];
    AnyFunction reporters[2];
    void* library;
    const CoreTable* core;
};

/// A function of ours, with a pointer that the engine passes back to it.
template <typename Signature>
struct Callback {
    Signature* function;
    const void* data;
    void (*freeData)(void*);
};
using Creator = Callback<void*(void* object, void* data)>;
using Destroyer = Callback<void(void* object, void* data, void* instance)>;
using Method = Callback<Variant(void* object, void* data, void* instance, int count, Variant** arguments)>;

struct NativeScriptTable {
    static constexpr unsigned kind = 1;

    Table header;
    void (*registerClass)(void* library, const char* name, const char* base, Creator, Destroyer);
    AnyFunction registerToolClass;
    void (*registerMethod)(void* library, const char* className, const char* name, int rpcMode, Method);
};

/// Set when the engine loads the addon.
inline const CoreTable* core = nullptr;

template <std::size_t slot, typename Signature>
struct Slot;
template <std::size_t slot, typename Result, typename... Parameters>
struct Slot<slot, Result(Parameters...)> {
    Result operator()(Parameters... arguments) const {
        return reinterpret_cast<Result (*)(Parameters...)>(core->functions[slot])(arguments...);
    }
};

inline constexpr Slot<155, void(Bytes*)> newBytes;
inline constexpr Slot<164, void(Bytes*, int)> resizeBytes;
inline constexpr Slot<165, void*(const Bytes*)> beginRead;
inline constexpr Slot<166, void*(Bytes*)> beginWrite;
inline constexpr Slot<169, int(const Bytes*)> sizeOfBytes;
inline constexpr Slot<170, void(Bytes*)> destroyBytes;
inline constexpr Slot<268, const char*(const void*)> readPointer;
inline constexpr Slot<270, void(void*)> endRead;
inline constexpr Slot<296, char*(const void*)> writePointer;
inline constexpr Slot<298, void(void*)> endWrite;

inline constexpr Slot<323, void(Array*)> newArray;
inline constexpr Slot<333, Variant(const Array*, int)> itemOfArray;
inline constexpr Slot<336, void(Array*, const Variant*)> append;
inline constexpr Slot<356, int(const Array*)> sizeOfArray;
inline constexpr Slot<361, void(Array*)> destroyArray;

inline constexpr Slot<362, void(Dictionary*)> newDictionary;
inline constexpr Slot<364, void(Dictionary*)> destroyDictionary;
inline constexpr Slot<372, Array(const Dictionary*)> keysOf;
inline constexpr Slot<374, Variant(const Dictionary*, const Variant*)> itemOfDictionary;
inline constexpr Slot<375, void(Dictionary*, const Variant*, const Variant*)> store;

inline constexpr Slot<507, Type(const Variant*)> typeOf;
inline constexpr Slot<509, void(Variant*)> wrapNil;
inline constexpr Slot<510, void(Variant*, bool)> wrapBool;
inline constexpr Slot<512, void(Variant*, std::int64_t)> wrapInt;
inline constexpr Slot<513, void(Variant*, double)> wrapReal;
inline constexpr Slot<514, void(Variant*, const String*)> wrapString;
inline constexpr Slot<528, void(Variant*, const Dictionary*)> wrapDictionary;
inline constexpr Slot<529, void(Variant*, const Array*)> wrapArray;
inline constexpr Slot<530, void(Variant*, const Bytes*)> wrapBytes;
inline constexpr Slot<539, std::int64_t(const Variant*)> asInt;
inline constexpr Slot<540, double(const Variant*)> asReal;
inline constexpr Slot<541, String(const Variant*)> asString;
inline constexpr Slot<555, Dictionary(const Variant*)> asDictionary;
inline constexpr Slot<556, Array(const Variant*)> asArray;
inline constexpr Slot<557, Bytes(const Variant*)> asBytes;
inline constexpr Slot<570, void(Variant*)> destroyVariant;

inline constexpr Slot<571, int(const Utf8*)> lengthOfUtf8;
inline constexpr Slot<572, const char*(const Utf8*)> textOfUtf8;
inline constexpr Slot<573, void(Utf8*)> destroyUtf8;
inline constexpr Slot<678, Utf8(const String*)> toUtf8;
inline constexpr Slot<682, String(const char*, int)> fromUtf8;
inline constexpr Slot<721, void(String*)> destroyString;

} // namespace godot
