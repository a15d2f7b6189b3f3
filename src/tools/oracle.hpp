#pragma once

#include "world/world.hpp"

// A run's poses, frame by frame, as text; and comparing a run with such a text. docs/rigs.md has the format.
namespace troupe::tools {

/// A part of a character, or a prop that is carried or in flight, which has no turn.
struct PoseEntry {
    std::string name;
    std::optional<rig::Quaternion> turn;
    stage::Point at;
};

struct PoseFrame {
    std::int64_t number = 0;
    std::vector<PoseEntry> entries;
    /// In the file that it was read from.
    std::uint32_t line = 0;
};

constexpr std::string_view posesHeading = "troupe poses 1\n";

[[nodiscard]] constexpr Millis timeOfFrame(std::int64_t number) {
    return Millis{number * 1000 / framesPerSecond};
}
/// The first frame at or after that time.
[[nodiscard]] constexpr std::int64_t frameFrom(Millis time) {
    return (time.count() * framesPerSecond + 999) / 1000;
}

/// Whatever is in the set that is showing. The world must be at a frame's time, with that moment's work done.
[[nodiscard]] PoseFrame posesNow(const world::World& world);

void appendFrame(std::string& text, const PoseFrame& frame);
[[nodiscard]] Result<std::vector<PoseFrame>> parsePoses(std::string_view text, const std::string& file);

struct Leeway {
    /// For each element of a quaternion, in 4096ths.
    std::uint64_t turn = 0;
    /// For each coordinate, in millimetres.
    std::uint64_t place = 0;
    /// How many of the run's first frames are not compared.
    std::uint64_t openingFrames = 0;
};

/// Each error names the first frame and part that differ.
class Oracle {
public:
    Oracle(std::vector<PoseFrame> frames, Leeway leeway, std::string file)
        : frames_(std::move(frames)), leeway_(leeway), file_(std::move(file)) {}

    /// Give it each frame of the run in turn.
    Status check(const PoseFrame& frame);
    /// When the run is over: whether it fell short.
    Status finish() const;

private:
    std::vector<PoseFrame> frames_;
    Leeway leeway_;
    std::string file_;
    std::uint64_t seen_ = 0;
    std::int64_t latest_ = -1;
};

} // namespace troupe::tools
