#pragma once

#include "screenplay/mouth.hpp"

#include <span>
#include <string>

namespace troupe::screenplay {

/// What a sound file's header says.
struct SoundFormat {
    int rate = 0;
    int channels = 0;
    std::int64_t frames = 0;

    /// To the nearest millisecond.
    [[nodiscard]] Millis length() const { return Millis{rate == 0 ? 0 : (frames * 1000 + rate / 2) / rate}; }
    bool operator==(const SoundFormat&) const = default;
};

struct StereoFrame {
    float left = 0;
    float right = 0;
};

/// The host's way into a story's sound files, by their names inside the story. The story itself knows only how long
/// each voice is, so nothing read through here can change its course.
class Recordings {
public:
    virtual ~Recordings() = default;

    /// Has no frames when the file cannot be read.
    [[nodiscard]] virtual SoundFormat format(const std::string& file) = 0;

    /// Fills `out` from frame `first` on, with silence where that lies before the start or past the end.
    virtual void read(const std::string& file, std::int64_t first, std::span<StereoFrame> out) = 0;

    /// The lip sync of a voice that says `text`. It lasts until the next call.
    [[nodiscard]] virtual const MouthTrack& mouths(const std::string& file, std::string_view text,
                                                   std::string_view locale) = 0;
};

} // namespace troupe::screenplay
