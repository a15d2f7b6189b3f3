#pragma once

#include "apps/play/backlog.hpp"

namespace troupe::play {

/// The parameters of ANSI's "select graphic rendition".
namespace sgr {
constexpr std::string_view plain;
constexpr std::string_view bold = "1";
constexpr std::string_view dim = "2";
constexpr std::string_view accent = "1;33";
} // namespace sgr

using Rows = std::vector<std::string>;

/// Sets text as the rows of a terminal. A story's own control characters never get through.
struct Typography {
    int columns = 80;
    bool colour = true;

    [[nodiscard]] std::string painted(std::string_view text, std::string_view style) const;

    /// The first row starts with `lead`, which takes `indent` columns, and the others with that many spaces.
    [[nodiscard]] Rows wrapped(const present::StyledText& words, std::string_view style = sgr::plain,
                               const std::string& lead = "", int indent = 0) const;
    /// The first row alone, with an ellipsis if there was more.
    [[nodiscard]] std::string clipped(const std::string& text, std::string_view style = sgr::plain) const;

    [[nodiscard]] Rows rowsOf(const Entry& entry) const;
};

} // namespace troupe::play
