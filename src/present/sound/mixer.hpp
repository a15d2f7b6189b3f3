#pragma once

#include "life/music/tune.hpp"
#include "screenplay/utterance.hpp"
#include "stage/tableau.hpp"

#include <memory>

namespace troupe::present {

/// The mixer gives 16-bit samples at this rate, left and right in turn.
constexpr int mixRate = 48000;
constexpr int mixChannels = 2;

/// How many samples, counting both channels, cover `time`.
[[nodiscard]] constexpr std::size_t samplesIn(Millis time) {
    return static_cast<std::size_t>(time.count()) * (mixRate / 1000) * mixChannels;
}

/// What the world says is playing at one instant.
struct Soundscape {
    Millis storyTime{0};
    std::vector<screenplay::Utterance> voices;
    std::vector<stage::Playing> sounds;
    /// From 0 to 1.
    double volume = 1;
    /// How fast the host is running the world. Voices keep up with it; sounds and music do not.
    double speed = 1;
    /// By serial, for those of `sounds` that are synthesised.
    std::map<std::uint64_t, std::shared_ptr<const life::Tune>> tunes;
};

/// One voice or sound in the mix. Times are frames at `mixRate` from its own start.
struct Track {
    std::uint64_t serial = 0;
    bool isVoice = false;
    /// Empty for babble, which is made from the next three.
    std::string file;
    screenplay::MouthTrack mouths;
    double pitch = 0;
    std::uint64_t seed = 0;

    /// Negative while it has yet to start.
    std::int64_t position = 0;
    double speed = 1;
    double gain = 1;
    bool loops = false;
    std::int64_t fadeIn = 0;
    /// When a voice's line is over.
    std::int64_t length = 0;
    /// It fades out from here.
    std::optional<std::int64_t> stop;
    std::int64_t fadeOut = 0;
    /// Played in place of `file`.
    std::shared_ptr<const life::Tune> tune;
};

/// Adds the next `out.size()` frames of a track to `out`. The result does not depend on how time is sliced.
void addTrack(const Track& track, screenplay::Recordings& recordings, std::span<screenplay::StereoFrame> out);

/// Turns soundscapes into sound. It keeps only how far each track has got, since music plays on while story time
/// stands at a choice, and a sound card's clock is not quite the world's.
///
///     world.advance(step);
///     samples.resize(samplesIn(step));
///     mixer.mix(soundscapeOf(world), samples);
class Mixer {
public:
    explicit Mixer(screenplay::Recordings& recordings) : recordings_(&recordings) {}

    /// Fills `out` with the sound that leads **up to** `now`, so whatever began in that time starts on its very
    /// sample. Steps should be 50 ms or less. A host may ask for a little more or less than the time that has passed,
    /// to keep its queue level, and pauses by not calling.
    void mix(const Soundscape& now, std::span<std::int16_t> out);

    /// Call after a load or a rewind, when serial numbers may be used again.
    void reset() { tracks_.clear(); }

private:
    void follow(const screenplay::Utterance& voice, double speed, std::int64_t frames);
    void follow(const stage::Playing& sound, const Soundscape& now, std::int64_t frames);
    [[nodiscard]] Track* find(bool isVoice, std::uint64_t serial);

    screenplay::Recordings* recordings_;
    std::vector<Track> tracks_;
    std::optional<double> volume_;
};

} // namespace troupe::present
