#pragma once

#include "present/layout/page.hpp"

namespace troupe::present {

/// Where an actor's head is on the screen, and the colour of its name.
struct Head {
    stage::ActorId actor;
    ScreenPoint centre;
    double radius = 0;
    /// From -1, looking to the left of the screen, to 1.
    double looking = 0;
    Colour colour;
};

/// Puts each line in a balloon by its speaker, between `top` and `bottom`, clear of the others and of faces. Narration
/// and the lines of those out of sight are stacked at the bottom.
void addCaptions(std::vector<Item>& items, const Page& page, std::span<const ShownLine> lines,
                 std::span<const Head> heads, double top, double bottom);

/// The two-line band of a close-up, paged in time with the line. Returns its top.
double addSubtitleBand(std::vector<Item>& items, const Page& page, const ShownLine& line, double bottom);

void addTitle(std::vector<Item>& items, const Page& page, std::string_view title, double opacity);

} // namespace troupe::present
