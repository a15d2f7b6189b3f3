#pragma once

#include "formats/yarn/syntax.hpp"

#include <array>

namespace troupe::formats::yarn {

/// One of the functions that come with Yarn Spinner.
struct LibraryFunction {
    std::string_view name;
    Type::Kind result;
    std::size_t arity;
    /// `Unknown` takes any type.
    std::array<Type::Kind, 2> parameters;
    /// The built-in function or the helper that does the same, where one call will do.
    std::string_view inTroupe;
};

[[nodiscard]] const LibraryFunction* findInLibrary(std::string_view name);

/// The Troupe source of a helper, with `$` where its name goes. Empty when there is no such helper.
[[nodiscard]] std::string_view sourceOfHelper(std::string_view name);

} // namespace troupe::formats::yarn
