#pragma once

#include "stage/stage.hpp"

namespace troupe::stage {

struct PoseNow {
    std::string_view name;
    /// How long it has played, with its rate applied.
    Millis time{0};
    /// The same, counting whole service passes only.
    Millis timeOnGrid{0};
    Millis left = endOfTime;
};

[[nodiscard]] PoseNow poseOf(const Actor& actor, Millis now);

/// How much of the pose has been played after that long.
[[nodiscard]] Millis atRate(const Playback& playback, Millis elapsed);

/// The step that the play script has come to, one place for each pass.
[[nodiscard]] const std::vector<Depiction>& stepAt(const Pose& pose, Millis timeOnGrid);

/// Replaces any pose that is playing.
void startPose(Stage& stage, ActorId who, Playback playback);
/// The command that started the pose returns false.
void stopPose(Stage& stage, ActorId who);
/// Ends the pose if its time is up.
void finishPose(Stage& stage, ActorId who);

} // namespace troupe::stage
