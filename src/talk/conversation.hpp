#pragma once

#include "script/value.hpp"
#include "talk/close_up_view.hpp"

// The state of conversations, beyond their lines and choices.
namespace troupe::script {
class Archive;
}

namespace troupe::talk {

/// What one of the overlay's commands drew. Its text is worded only when it is shown, so it can change language.
struct Drawn {
    OverlayItem item;
    /// The text, the label or the image's name.
    script::Value shown;
    /// What `overlay.wait()` gives for a button.
    script::Value answer;
};

/// A close-up or an overlay, which has the screen for as long as its block runs.
struct Screen {
    script::FiberId fiber;
    bool isOverlay = false;
    /// The characters in a close-up, from left to right.
    std::vector<script::ThingId> sitters;
    std::vector<Drawn> drawing;
    /// In play time.
    Millis opened{0};
};

/// What the player has chosen, which the host keeps from one playthrough to the next.
struct Preferences {
    /// From 0 to `loudestVolume`.
    double volume = 9;
    bool subtitles = true;
    bool clickToAdvance = false;
};
constexpr double loudestVolume = 9;

/// A line that is heard on play time and is no part of the story: a repeated one, or an idle's.
struct Aside {
    script::Value line;
    script::Value speaker;
    Millis starts{0};
    Millis length{0};
    std::uint64_t serial = 0;
    /// It is the option that the player picked.
    bool isAnswer = false;
};

/// The last choice, and the first replies to it. Before any choice it holds the opening lines.
struct Exchange {
    script::FiberId fiber;
    std::vector<script::Value> options;
    int picked = -1;
    std::vector<Aside> replies;
};

/// One of a character's idles, while a choice is open. Both times are play time.
struct IdleTimer {
    script::ThingId character;
    /// In lower case.
    std::string name;
    Millis due{0};
    Millis fired = -endOfTime;
};

struct RestingPose {
    script::ThingId character;
    std::string lineId;
};

struct Conversation {
    /// The last is in front.
    std::vector<Screen> screens;
    /// The fiber whose speech is being skipped, and how many lines that has taken.
    script::FiberId skipping;
    std::uint32_t skipped = 0;
    /// An `async` fiber that has put a choice to the player, and so is no longer in the background.
    script::FiberId promoted;
    /// What this playthrough has made of the settings. Null leaves one to the player's preferences.
    script::Value volume;
    script::Value subtitles;
    script::Value clickToAdvance;

    // No script can observe the rest.

    /// How far play time has drawn ahead of story time.
    Millis dwelt{0};
    Exchange exchange;
    /// In play time.
    Millis repeatEnds{0};
    std::vector<Aside> asides;
    std::vector<IdleTimer> idles;
    /// Those inside an `idling` block, once for each block.
    std::vector<script::ThingId> idling;
    std::vector<RestingPose> resting;
};

void describe(script::Archive& archive, Conversation& conversation);

} // namespace troupe::talk
