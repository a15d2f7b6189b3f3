#pragma once

#include "formats/yarn/report.hpp"

namespace troupe::formats::yarn {

/// Reads along one line of a file. The first mistake on the line is reported, and ends the reading.
class Cursor {
public:
    Cursor(std::string_view line, Spot start, Report& report) : line_(line), start_(start), report_(report) {}

    [[nodiscard]] bool done() const { return at_ >= line_.size(); }
    [[nodiscard]] bool failed() const { return failed_; }
    [[nodiscard]] std::string_view rest() const { return line_.substr(at_); }
    [[nodiscard]] bool sees(std::string_view text) const { return rest().starts_with(text); }
    [[nodiscard]] Spot spot() const;

    /// Steps past at most `count` bytes and gives them.
    std::string_view take(std::size_t count = std::string_view::npos);
    bool accept(std::string_view text);
    void skipBlanks();

    /// The name that starts here, or nothing.
    [[nodiscard]] std::string_view peekName() const;
    std::string_view takeName();
    /// A variable's name after its `$`. Yarn Spinner 2 allows dots in it.
    std::string takeVariableName();
    /// Steps past `word` if it is the whole of the next name.
    bool acceptWord(std::string_view word);

    /// Counts a statement or value against the project's limit.
    void countPart();
    void fail(std::string message, std::string hint = "") { failAt(spot(), std::move(message), std::move(hint)); }
    void failAt(Spot spot, std::string message, std::string hint = "");

private:
    std::string_view line_;
    Spot start_;
    Report& report_;
    std::size_t at_ = 0;
    bool failed_ = false;
};

/// How many bytes at the start of `text` could be part of a Yarn name.
[[nodiscard]] std::size_t lengthOfName(std::string_view text);

} // namespace troupe::formats::yarn
