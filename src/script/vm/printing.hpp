#pragma once

#include "script/program.hpp"

#include <functional>

namespace troupe::script {

struct PrintOptions {
    /// Puts a string in quotes, as it is inside an array.
    bool quoted = false;
    /// Printing stops soon after this many bytes. Arrays that share their parts can print far larger than they are.
    std::size_t limit = std::size_t{1} << 16;
    const std::function<std::string(Value)>* wordLine = nullptr;
};

[[nodiscard]] std::string printValue(const Program& program, Value value, const PrintOptions& options);

/// What `type` gives.
[[nodiscard]] std::string_view typeName(const Program& program, Value value);

/// "a number", "the character Mara", for messages.
[[nodiscard]] std::string describeValue(const Program& program, Value value);

} // namespace troupe::script
