#pragma once

#include "present/text/typesetter.hpp"

// All that drawing asks of the machine's fonts. The web player has its own, which asks the browser.
namespace troupe::present {

/// From one line to the next, and from the top of a line to its baseline, in ems.
constexpr double lineSpacing = 1.36;
constexpr double baselineDrop = 1.04;
constexpr double largestEm = 1024;

[[nodiscard]] Paragraph setParagraph(const StyledText& text, const TextStyle& style, Fonts& fonts);

} // namespace troupe::present
