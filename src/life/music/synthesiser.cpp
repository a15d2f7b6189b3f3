#include "life/music/synthesiser.hpp"

#include "base/maths.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace troupe::life {
namespace {

/// A voice is a stack of sine waves, each with a level that changes slowly. Times are in seconds.
struct Timbre {
    std::array<float, 10> partials;
    double attack, release;
    /// How long middle C takes to fall to a quarter of its level; 0 for a voice that is blown or bowed.
    double decay = 0;
    /// How much sooner each higher partial dies.
    double dulling = 0;
    /// A stiff string's partials are a little sharp.
    double stiffness = 0;
    /// As shares of the frequency: how far apart two strings of one note are, and how far the pitch wavers.
    double chorus = 0, vibrato = 0;
    /// The noise of the hammer or the finger.
    float knock = 0;
};

/// In the order of `Instrument`.
constexpr Timbre timbres[] = {
    {{1, .62F, .34F, .24F, .15F, .11F, .05F, .04F, .025F, .015F}, .003, .16, 1.5, .4, .0002, .0005, 0, .05F},
    {{.5F, .36F, .2F, .17F, 0, .08F, 0, .06F}, .015, .08, 0, 0, 0, .0008},
    {{.72F, .2F, .09F, .025F, .01F}, .05, .1, 0, 0, 0, 0, .004, .015F},
    {{.42F, .27F, .19F, .13F, .1F, .07F, .05F, .035F, .025F, .015F}, .11, .28, 0, 0, 0, .0016, .003},
    {{.85F, .66F, .4F, .16F, .17F, .13F, .07F, .03F, .03F}, .002, .09, .8, .7, .00003, 0, 0, .06F},
    {{1.15F, .6F, .24F, .1F, .04F}, .006, .07, .6, .8, 0, 0, 0, .02F},
    {{1, 0, 0, .28F, 0, 0, 0, 0, 0, .07F}, .002, .7, 1.1, 1.1, 0, .0009},
    {{.58F, .05F, .33F, .05F, .17F, .03F, .07F, .01F, .025F}, .03, .07, 0, 0, 0, 0, .0025},
};

constexpr double longestRelease = 0.7, drumLength = 0.35, wholeTurn = 4294967296.0;
/// Levels are worked out this often, in frames from a note's start, and joined by straight lines.
constexpr std::int64_t levelStep = 96;
/// More notes than this at once cannot be told apart, and would stall the player. The newest are heard.
constexpr std::size_t mostSounding = 64;

/// A phase counts 2^32 to the turn, so it wraps exactly. The error is under one part in a thousand.
float sineOfPhase(std::uint32_t phase) {
    const float x = static_cast<float>(static_cast<std::int32_t>(phase)) / 2147483648.0F, xx = x * x;
    return x * (1 - xx) * (3.1415F + xx * (-2.0245F + xx * (0.5174F - xx * 0.0637F)));
}

float noiseAtFrame(std::int64_t frame) {
    std::uint32_t bits = static_cast<std::uint32_t>(frame) * 0x9E3779B1U;
    bits = (bits ^ bits >> 15) * 0x85EBCA77U;
    return static_cast<float>(static_cast<std::int32_t>((bits ^ bits >> 13) * 0xC2B2AE3DU)) / 2147483648.0F;
}

std::uint32_t phaseOfTurns(double turns) {
    return static_cast<std::uint32_t>(static_cast<std::int64_t>(turns * wholeTurn));
}

/// From 1 down to 0 as `share` goes from 0 to 1, quickly at first.
double dyingAway(double share) {
    const double left = std::clamp(1 - share, 0.0, 1.0);
    return left * left * left;
}

/// General MIDI's drums, as a bass drum, a snare and a cymbal.
void addDrum(const Note& note, double rate, std::int64_t first, std::span<float> out) {
    constexpr int highestBassDrum = 36, highestSnare = 41;
    for (std::size_t i = 0; i < out.size(); ++i) {
        const std::int64_t frame = first + static_cast<std::int64_t>(i);
        const double time = static_cast<double>(frame) / rate;
        double level = 0;
        if (note.pitch <= highestBassDrum)
            level =
                1.4 * sineOfPhase(phaseOfTurns(48 * time + 2.2 * time / (time + .02))) * dyingAway(time / drumLength);
        else if (note.pitch <= highestSnare)
            level = .3 * (noiseAtFrame(frame) + noiseAtFrame(frame - 1)) * dyingAway(time / .2) +
                    .5 * sineOfPhase(phaseOfTurns(185 * time)) * dyingAway(time / .1);
        else
            level = .16 * (noiseAtFrame(frame) - noiseAtFrame(frame - 1)) * dyingAway(time / .09);
        out[i] += static_cast<float>(level * std::min(1.0, time / .001));
    }
}

/// Adds one sine wave. `levelAt` is given seconds, and `waver` the turns by which vibrato has moved the fundamental.
template <typename Level>
void addPartial(double frequency, double rate, std::int64_t first, std::span<const std::uint32_t> waver,
                std::uint32_t number, Level levelAt, std::span<float> out) {
    const std::uint32_t step = phaseOfTurns(frequency / rate);
    const std::int64_t end = first + std::ssize(out);
    for (std::int64_t from = first / levelStep * levelStep; from < end; from += levelStep) {
        const auto level = static_cast<float>(levelAt(static_cast<double>(from) / rate));
        const float slope =
            (static_cast<float>(levelAt(static_cast<double>(from + levelStep) / rate)) - level) / levelStep;
        const std::int64_t begin = std::max(from, first), count = std::min(from + levelStep, end) - begin;
        float* const samples = out.data() + (begin - first);
        const std::uint32_t* const wavers = waver.data() + (begin - first);
        const auto into = static_cast<int>(begin - from);
        for (int i = 0; i < count; ++i)
            samples[i] += (level + slope * static_cast<float>(into + i)) *
                          sineOfPhase(static_cast<std::uint32_t>(begin + i) * step + wavers[i] * number);
    }
}

void addPitched(const Note& note, double rate, std::int64_t first, std::span<float> out) {
    constexpr double concertA = 440, middleC = 261.6, vibratoRate = 5.3, knockLength = .03;
    const Timbre& timbre = timbres[static_cast<std::size_t>(note.instrument)];
    const double frequency = concertA * maths::pow(2, (note.pitch - 69) / 12.0);
    const double released = toSeconds(note.sounds);
    const auto gate = [&](double time) {
        return std::min(1.0, time / timbre.attack) * dyingAway((time - released) / timbre.release);
    };
    std::vector<std::uint32_t> waver(out.size());
    for (std::size_t i = 0; i < out.size(); ++i) {
        const std::int64_t frame = first + static_cast<std::int64_t>(i);
        const double time = static_cast<double>(frame) / rate;
        if (timbre.vibrato == 0 && time >= knockLength) break;
        const double depth = timbre.vibrato * frequency / (2 * maths::pi * vibratoRate) * std::min(1.0, 2 * time);
        waver[i] = phaseOfTurns(depth * sineOfPhase(phaseOfTurns(vibratoRate * time)));
        // Summing neighbours takes the hiss out of the noise.
        float noise = 0;
        for (int back = 0; back < 12 && time < knockLength; ++back) noise += noiseAtFrame(frame - back) / 3;
        out[i] += timbre.knock * noise * static_cast<float>(gate(time) * dyingAway(time / knockLength));
    }

    // Hard and low notes are brighter, and low ones last longer.
    const double brightness =
        std::min(1.08, (.72 + .36 * note.velocity / highestPitch) * maths::pow(middleC / frequency, .13));
    const double decay = timbre.decay * std::sqrt(middleC / frequency);
    // Strings as far apart as they are lower down would make a high note flutter.
    const double chorus = timbre.chorus * std::min(1.0, concertA / frequency);
    double tilt = 1;
    for (std::uint32_t number = 1; number <= timbre.partials.size(); ++number, tilt *= brightness) {
        const double own = frequency * number * std::sqrt(1 + timbre.stiffness * (number * number - 1));
        const double level = timbre.partials[number - 1] * tilt;
        if (level == 0 || own > .45 * rate) continue;
        const double fading = decay == 0 ? 0 : (1 + timbre.dulling * (number - 1)) / decay;
        const auto addString = [&](double detuning, double share) {
            const auto levelAt = [&](double time) {
                return share * level * gate(time) / ((1 + time * fading) * (1 + time * fading));
            };
            addPartial(own * (1 + detuning), rate, first, waver, number, levelAt, out);
        };
        // Two strings of unequal strength beat without ever cancelling, and are centred on the true pitch.
        if (timbre.chorus == 0 || number > 5) {
            addString(0, 1);
        } else {
            addString(-.6 * chorus, .7);
            addString(1.4 * chorus, .3);
        }
    }
}

struct SoundingNote {
    const Note* note;
    std::int64_t start, end;
};

} // namespace

void synthesise(const Tune& tune, bool loops, int rate, std::int64_t first, std::span<screenplay::StereoFrame> out) {
    const auto framesIn = [&](Millis time) { return time.count() * rate / 1000; };
    const std::int64_t end = first + std::ssize(out), period = std::max<std::int64_t>(1, framesIn(tune.length));
    // The last notes of one time through ring on into the next.
    const std::int64_t tail = framesIn(fromSeconds(longestRelease));
    std::vector<SoundingNote> sounding;
    for (std::int64_t pass = loops ? std::max<std::int64_t>(0, (first - tail) / period - 1) : 0;
         pass * period < end && (loops || pass == 0); ++pass) {
        for (const Note& note : tune.notes) {
            const std::int64_t start = pass * period + framesIn(note.start);
            if (start >= end) break;
            const Millis length =
                note.instrument == Instrument::Drums
                    ? fromSeconds(drumLength)
                    : note.sounds + fromSeconds(timbres[static_cast<std::size_t>(note.instrument)].release);
            if (start + framesIn(length) > first) sounding.push_back({&note, start, start + framesIn(length)});
        }
    }
    std::vector<float> alone;
    for (const SoundingNote& each : std::span(sounding).last(std::min(sounding.size(), mostSounding))) {
        const Note& note = *each.note;
        const std::int64_t from = std::max(first, each.start);
        alone.assign(static_cast<std::size_t>(std::min(end, each.end) - from), 0);
        (note.instrument == Instrument::Drums ? addDrum : addPitched)(note, rate, from - each.start, alone);
        // Low notes sit to the left, as they do for a pianist.
        const float strength = static_cast<float>(note.velocity) / highestPitch;
        const float gain = .2F * strength * std::sqrt(strength);
        const float side = note.instrument == Instrument::Drums ? 0 : static_cast<float>(note.pitch - 62) / 130;
        screenplay::StereoFrame* frame = out.data() + (from - first);
        for (const float sample : alone) {
            frame->left += sample * gain * (1 - side);
            frame++->right += sample * gain * (1 + side);
        }
    }
}

} // namespace troupe::life
