#pragma once

#include "talk/talk.hpp"

namespace troupe::talk {

/// What the overlay shows, in the present language.
[[nodiscard]] std::vector<OverlayItem> itemsOf(const Talk& talk, const Screen& overlay);

/// The texts of the overlay in front on one line, for a player who has only a terminal.
[[nodiscard]] std::string overlayAsText(const Talk& talk);

/// Whether the open prompt is `overlay.wait()`, whose options are buttons and not plaques.
[[nodiscard]] bool waitsForButton(const Talk& talk);

/// Each answers `overlay.wait()` if it meets a button. One takes a point of the overlay's canvas.
void pressButtonAt(Talk& talk, double x, double y);
bool pressButtonNamed(Talk& talk, std::string_view name);

void addOverlayCommands(script::Vocabulary& vocabulary);

} // namespace troupe::talk
