#pragma once

#include "base/result.hpp"

namespace troupe::formats {

struct Finished {
    /// The exit status, or 128 plus the signal that ended the program.
    int status = 0;
    std::string out;
    std::string err;
};

/// Runs a program from the PATH with a list of arguments, never through a shell, and waits for it.
[[nodiscard]] Result<Finished> runProgram(const std::vector<std::string>& arguments, std::string_view input = "");

} // namespace troupe::formats
