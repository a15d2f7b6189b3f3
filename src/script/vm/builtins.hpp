#pragma once

#include "script/value.hpp"

#include <optional>

namespace troupe::script {

class Runtime;

/// A function of the language that never waits.
struct Builtin {
    std::string_view name;
    std::size_t least = 0;
    std::size_t most = 0;
    /// A letter for each argument, the last one repeating: n number, s string, a array, m map, f function, k key and .
    /// anything.
    std::string_view types;
    /// Gives undefined, with `Runtime::problem` set, when it fails.
    Value (*run)(Runtime&, std::span<const Value> arguments) = nullptr;
    /// For the reference. Empty for those that only the engine's own script can name.
    std::string_view help;
};

constexpr std::size_t anyNumber = ~std::size_t{0};

[[nodiscard]] std::span<const Builtin> builtins();
[[nodiscard]] std::optional<std::uint32_t> findBuiltin(std::string_view name);

/// Checks the arguments and runs it.
[[nodiscard]] Value callBuiltin(Runtime& runtime, const Builtin& builtin, std::span<const Value> arguments);

/// `random(array)`, with the array's history kept in `history`.
[[nodiscard]] Value pickFrom(Runtime& runtime, Value items, Value& history);

/// The parts of `builtins`, each in a file of its own.
[[nodiscard]] std::span<const Builtin> numberBuiltins();
[[nodiscard]] std::span<const Builtin> collectionBuiltins();
[[nodiscard]] std::span<const Builtin> textBuiltins();

} // namespace troupe::script
