#include "sounds.hpp"

#include "formats/sound/sound_folder.hpp"
#include "present/sound/mixer.hpp"

#include <functional>

namespace troupe::present {
namespace {

using namespace std::chrono_literals;
using Samples = std::vector<std::int16_t>;
using Timeline = std::function<Soundscape(Millis)>;

class Mixing : public ::testing::Test {
protected:
    Mixing() {
        story.write("tone.wav", testing::toneWav(500, 400ms));
        story.write("low rate.wav", testing::toneWav(500, 400ms, 22050));
    }

    /// The left channel of `length` of sound.
    Samples record(const Timeline& timeline, Millis length, Millis step = 20ms) {
        formats::SoundFolder sounds(story.path());
        Mixer mixer(sounds);
        Samples left;
        Samples slice(samplesIn(step));
        for (Millis now = step; now <= length; now += step) {
            mixer.mix(timeline(now), slice);
            for (std::size_t i = 0; i < slice.size(); i += mixChannels) left.push_back(slice[i]);
        }
        return left;
    }

    testing::Scratch story;
};

int peakIn(const Samples& samples, Millis from, Millis to) {
    int peak = 0;
    for (auto i = from.count() * 48; i < to.count() * 48; ++i) peak = std::max(peak, std::abs(samples.at(i)));
    return peak;
}

Timeline saying(const screenplay::Utterance& line, Millis start, Millis cut = endOfTime) {
    return [=](Millis now) {
        Soundscape scape{.storyTime = now};
        if (now >= start && now < std::min(start + line.length, cut)) {
            scape.voices = {line};
            scape.voices[0].elapsed = now - start;
        }
        return scape;
    };
}

Timeline playing(const stage::Playing& sound, Millis choiceOpens = endOfTime) {
    return [=](Millis now) { return Soundscape{.storyTime = std::min(now, choiceOpens), .sounds = {sound}}; };
}

TEST_F(Mixing, AVoiceStartsOnItsVerySampleAndPlaysToItsEnd) {
    const Samples heard = record(saying({.voice = "tone.wav", .length = 400ms}, 107ms), 600ms);
    EXPECT_EQ(peakIn(heard, 0ms, 107ms), 0);
    EXPECT_EQ(heard[107 * 48 + 24], 16384);
    EXPECT_EQ(peakIn(heard, 505ms, 507ms), 16384);
    EXPECT_EQ(peakIn(heard, 507ms, 600ms), 0);
}

TEST_F(Mixing, TheSoundIsTheSameHoweverTimeIsSliced) {
    for (const char* voice : {"low rate.wav", ""}) {
        const Timeline timeline =
            saying({.speaker = "Mara", .text = "Hello there.", .voice = voice, .length = 400ms}, 33ms);
        EXPECT_EQ(record(timeline, 600ms, 1ms), record(timeline, 600ms, 50ms)) << voice;
    }
}

TEST_F(Mixing, AnotherRateKeepsItsPitchAndStaysClean) {
    const Samples exact = record(playing({.file = "tone.wav"}), 300ms);
    const Samples resampled = record(playing({.file = "low rate.wav"}), 300ms);
    for (std::size_t i = 100; i < exact.size(); ++i) ASSERT_NEAR(resampled[i], exact[i], 16) << i;
}

TEST_F(Mixing, ASkippedLineStopsAtOnce) {
    const Samples heard = record(saying({.voice = "tone.wav", .length = 400ms}, 0ms, 200ms), 400ms);
    EXPECT_GT(peakIn(heard, 170ms, 180ms), 16000);
    EXPECT_EQ(peakIn(heard, 200ms, 400ms), 0);
}

TEST_F(Mixing, MusicPlaysOnAndLoopsWhileStoryTimeStands) {
    const Samples heard = record(playing({.file = "tone.wav", .music = true, .loops = true}, 100ms), 1000ms);
    for (std::size_t i = 0; i + 96 < heard.size(); ++i) ASSERT_NEAR(heard[i], heard[i + 96], 1) << i;
    EXPECT_EQ(peakIn(heard, 900ms, 1000ms), 16384);
}

TEST_F(Mixing, ASoundThatHasRunOutDoesNotStartAgainAtAChoice) {
    EXPECT_EQ(peakIn(record(playing({.file = "tone.wav"}, 100ms), 1000ms), 400ms, 1000ms), 0);
}

TEST_F(Mixing, MusicFadesInAndOut) {
    const Samples heard = record(
        playing({.file = "tone.wav", .loops = true, .fadeIn = 200ms, .stopped = 510ms, .fadeOut = 200ms}), 800ms);
    EXPECT_NEAR(peakIn(heard, 99ms, 101ms), 8192, 100);
    EXPECT_NEAR(peakIn(heard, 609ms, 611ms), 8192, 100);
    EXPECT_EQ(peakIn(heard, 710ms, 800ms), 0);
}

TEST_F(Mixing, TheVolumeChangesWhileALinePlaysOn) {
    const Timeline line = saying({.voice = "tone.wav", .length = 400ms}, 0ms);
    const auto turnedDown = [&](Millis now) {
        Soundscape scape = line(now);
        scape.volume = now > 200ms ? 0.25 : 1;
        return scape;
    };
    const Samples heard = record(turnedDown, 400ms);
    EXPECT_EQ(peakIn(heard, 100ms, 200ms), 16384);
    EXPECT_EQ(peakIn(heard, 210ms, 400ms), 4096);
}

TEST_F(Mixing, ManyLoudSoundsNeverWrapRound) {
    Soundscape scape;
    for (std::uint64_t serial = 0; serial < 8; ++serial) scape.sounds.push_back({serial, "tone.wav"});
    scape.storyTime = 20ms;
    const Samples heard = record([&](Millis) { return scape; }, 20ms);
    for (int i = 1; i < 48; ++i) EXPECT_GT(heard[i], 0);
}

TEST_F(Mixing, BabbleSoundsOnlyWhileTheMouthIsOpen) {
    const screenplay::Utterance line{.speaker = "Mara", .text = "Mama, papa.", .length = 1000ms};
    const Samples heard = record(saying(line, 0ms), 1000ms);
    const screenplay::MouthTrack mouths = mouthsOf(line, nullptr);
    ASSERT_GT(mouths.size(), 6);
    for (std::size_t i = 0; i + 1 < mouths.size(); ++i)
        EXPECT_EQ(peakIn(heard, mouths[i].at, mouths[i + 1].at) > 1000, !isShut(mouths[i].mouth)) << i;
}

TEST_F(Mixing, BabbleIsAtTheSpeakersPitch) {
    for (const double pitch : {110.0, 260.0}) {
        const Samples heard =
            record(saying({.speaker = "Mara", .pitch = pitch, .text = "a", .length = 1s}, 0ms), 200ms);
        const auto likeness = [&](int lag) {
            double sum = 0;
            for (int i = 3000; i < 5000; ++i) sum += heard[i] * heard[i + lag];
            return sum;
        };
        int period = 100;
        for (int lag = period; lag < 600; ++lag) period = likeness(lag) > likeness(period) * 1.02 ? lag : period;
        EXPECT_NEAR(48000.0 / period, pitch, pitch * 0.3);
    }
}

TEST_F(Mixing, NarrationDoesNotBabble) {
    EXPECT_EQ(peakIn(record(saying({.text = "Rain falls.", .length = 1s}, 0ms), 500ms), 0ms, 500ms), 0);
}

} // namespace
} // namespace troupe::present
