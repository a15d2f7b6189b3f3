#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace troupe {

enum class Severity : std::uint8_t { Error, Warning, Note };

/// Lines and columns count from 1, columns in code points. 0 means the file or line as a whole.
struct Place {
    std::string file;
    std::uint32_t line = 0;
    std::uint32_t column = 0;
};

/// A user's mistake.
struct Diagnostic {
    Place place;
    std::string message;
    std::string hint;
    /// The source line that `place` points into.
    std::string excerpt;
    Severity severity = Severity::Error;
};

using Diagnostics = std::vector<Diagnostic>;

/// A diagnostic at byte `offset` of `text`, with its line, column and excerpt.
[[nodiscard]] Diagnostic diagnosticAt(std::string file, std::string_view text, std::size_t offset, std::string message,
                                      std::string hint = "");

[[nodiscard]] bool hasErrors(const Diagnostics& diagnostics);
[[nodiscard]] std::string_view nameOf(Severity severity);

/// `file:line:column`, leaving out the parts that are not known.
[[nodiscard]] std::string describe(const Place& place);

/// `file:line:column: error: message`, then the excerpt, a caret and the hint. Ends in a line feed.
[[nodiscard]] std::string describe(const Diagnostic& diagnostic, bool colour = false);

} // namespace troupe
