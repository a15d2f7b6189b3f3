#pragma once

#include "base/diagnostic.hpp"
#include "talk/talk.hpp"

// What a host should put on the screen so that the player can reach a story's keys and its `on typed`.
namespace troupe::talk {

/// To press one, give its key as an input.
struct Button {
    /// As declared.
    std::string name;
    /// In lower case, such as "ctrl+f".
    std::string key;
    /// In the language being played.
    std::string label;
    /// Null when it has none. It lasts as long as the story.
    const stage::Image* icon = nullptr;
    bool enabled = true;
};

struct Controls {
    /// In the order declared.
    std::vector<Button> buttons;
    /// The story handles `typed`.
    bool takesText = false;
    /// False while a choice, a close-up, an overlay or a cutscene has the player.
    bool shown = true;
};

[[nodiscard]] Controls controlsOf(const Talk& talk);

/// "Ctrl+F" for "ctrl+f".
[[nodiscard]] std::string keyForShow(std::string_view key);

/// The stated key, else the button's name, in lower case.
[[nodiscard]] std::string keyOfButton(const script::Program& program, script::ThingId button);

/// Gives a key to the button that has it. False when the key should go on to `on key`.
bool buttonTakesKey(Talk& talk, std::string_view key);

void checkButtons(const script::Program& program, Diagnostics& found);
void addButtonVocabulary(script::Vocabulary& vocabulary);

} // namespace troupe::talk
