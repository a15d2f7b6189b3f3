#pragma once

#include "apps/play/session.hpp"
#include "apps/play_window/pen.hpp"

// What the player lays over a story's picture, apart from the menu and the authors' tools.
namespace troupe::play {

/// Short messages at the top right, which go away by themselves.
class Toasts {
public:
    void add(std::string text);
    void draw(Pen& pen);
    [[nodiscard]] bool empty() const { return shown_.empty(); }

private:
    std::deque<std::pair<std::string, Stopwatch>> shown_;
};

/// A word on a pill at the top left.
void drawBadge(Pen& pen, const std::string& text);

[[nodiscard]] ScreenRect menuButtonRect(double screenWidth);
void drawMenuButton(Pen& pen);

/// How much of a timed choice is left, as a bar above `top`.
void drawCountdown(Pen& pen, const world::World& world, double top);

void drawEnding(Pen& pen, const std::string& title);

/// Gives where they lie.
ScreenRect drawProblems(Pen& pen, const Session& session);

} // namespace troupe::play
