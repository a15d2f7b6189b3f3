#pragma once

#include "stage/stage.hpp"

// What the player does to the set. Pixels are those of a picture of the size that `Staging::screen` gives. A cutscene
// swallows all of these.
namespace troupe::stage {

/// Offers the click to the actor at that pixel, then the prop, then the set. If none keeps it, the player walks there.
void clickAt(Stage& stage, int x, int y);
void hoverAt(Stage& stage, int x, int y);

/// As a replay names them. A mark or a floor that is clicked is walked to. False for a thing that is not the stage's.
bool clickOn(Stage& stage, script::ThingId thing);
bool hoverOn(Stage& stage, script::ThingId thing);

/// Raises the set's `key`. If nothing keeps an arrow key, the player takes a step.
void pressKey(Stage& stage, std::string_view name);

/// What follows when a handler passes.
void offerClick(Stage& stage, Pending click);
void stepPlayer(Stage& stage, std::string_view key);

} // namespace troupe::stage
