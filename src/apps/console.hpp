#pragma once

#include "apps/verb.hpp"

// Results go to standard output, and diagnostics to standard error.
namespace troupe::apps {

void print(std::string_view text);
/// False when anything could not be written.
bool flushOutput();
void printError(std::string_view text);

/// Whether that file descriptor is a terminal that wants colour.
[[nodiscard]] bool wantsColour(int descriptor);

void report(const Diagnostic& diagnostic);
void report(const Diagnostics& diagnostics);
/// Both report it and give the status to leave with.
ExitStatus fault(const Diagnostic& diagnostic);
ExitStatus wrongCall(const Diagnostic& diagnostic);

/// A line of standard input without its line end, or nothing at its end.
[[nodiscard]] std::optional<std::string> readLine();

} // namespace troupe::apps
