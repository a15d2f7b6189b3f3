#pragma once

#include "base/result.hpp"

#include <functional>

namespace troupe::formats {

struct Finished {
    /// The exit status, or 128 plus the signal that ended the program.
    int status = 0;
    std::string out;
    std::string err;
};

/// Runs a program from the PATH with a list of arguments, never through a shell, and waits for it.
[[nodiscard]] Result<Finished> runProgram(const std::vector<std::string>& arguments, std::string_view input = "");

/// Writes to a program's input. False when the program has stopped reading.
using Feeder = std::function<bool(std::string_view bytes)>;

/// The same, for an input too large to hold: the program runs while `produce` feeds it.
[[nodiscard]] Result<Finished> feedProgram(const std::vector<std::string>& arguments,
                                           const std::function<void(const Feeder&)>& produce);

} // namespace troupe::formats
