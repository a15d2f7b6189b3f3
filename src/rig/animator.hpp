#pragma once

#include "rig/posing.hpp"
#include "rig/rig.hpp"

// Which clips a body plays, and how much of each shows.
namespace troupe::rig {

/// Between standing, walking and talking, and out of a clip that has ended.
constexpr Millis usualFade{200};

/// The clip of that name, else the one that does for "stand", "walk" or "talk".
[[nodiscard]] std::optional<std::uint32_t> clipToPlay(const Build& build, std::string_view name);

/// Where a head wants to be turned.
struct Gaze {
    std::int16_t turn = 0;
    std::int16_t nod = 0;
};
[[nodiscard]] Gaze gazeOf(const Rig& rig, ActorId who);

/// Records the body for this frame. No frame is needed for it until after the time that this gives.
[[nodiscard]] Millis drawBody(Rig& rig, ActorId who, Gaze gaze);

/// A copy of the body as a frame would record it now. The actor must be on stage.
[[nodiscard]] Body scratchOf(const Rig& rig, ActorId who, stage::Motion motion);

/// Call it before the stage starts a pose.
void prepareToPlay(Rig& rig, ActorId who, Millis fade);
script::Outcome startOverlay(Rig& rig, ActorId who, Overlay overlay);
/// The command that started it returns false.
void endOverlay(Rig& rig, ActorId who, Overlay& overlay);

/// A layer or an overlay at one instant.
struct Showing {
    const stage::Playback* play = nullptr;
    /// Null for an overlay.
    const Layer* layer = nullptr;
    std::string_view joint;
    /// Story time, which stands still for a layer once it is covered.
    Millis time{0};
    std::int32_t weight = one;
};

/// From the bottom up.
[[nodiscard]] std::vector<Showing> showingOf(const Body& body, Millis time);
[[nodiscard]] std::vector<Sampling> samplingsOf(const Build& build, std::span<const Showing> showing, double height);

/// Whether the pose changes after that time with nothing more being done.
[[nodiscard]] bool isAnimating(const Fitting& fitting, const Body& body, Millis time);

} // namespace troupe::rig
