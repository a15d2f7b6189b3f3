#include "present/sound/mixer.hpp"

#include "base/hash.hpp"

#include <algorithm>
#include <cmath>

namespace troupe::present {
namespace {

constexpr std::int64_t mixFramesIn(Millis time) {
    return time.count() * (mixRate / 1000);
}

/// A sound that stopped dead would click.
constexpr std::int64_t shortestFade = mixFramesIn(Millis{5});

/// Viewers notice a voice that is further than this from its lips.
constexpr std::int64_t voiceSlack = mixFramesIn(Millis{80});

/// Loud passages are squeezed into the top of the range, which is kinder than clipping them.
std::int16_t toSample(double level) {
    constexpr double knee = 0.9;
    const double over = std::abs(level) - knee;
    if (over > 0) level = std::copysign(knee + (1 - knee) * over / (over + 1 - knee), level);
    return static_cast<std::int16_t>(std::lrint(std::clamp(level * 32768, -32767.0, 32767.0)));
}

std::int64_t framesPlayed(std::int64_t frames, double speed) {
    return std::llround(static_cast<double>(frames) * speed);
}

bool isStillPlaying(const Track& track, const Soundscape& now) {
    if (!track.isVoice)
        return std::any_of(now.sounds.begin(), now.sounds.end(),
                           [&](const stage::Playing& sound) { return sound.serial == track.serial; });
    return std::any_of(now.voices.begin(), now.voices.end(), [&](const screenplay::Utterance& voice) {
        return voice.serial == track.serial && voice.voice == track.file;
    });
}

} // namespace

Track* Mixer::find(bool isVoice, std::uint64_t serial) {
    for (Track& track : tracks_)
        if (track.isVoice == isVoice && track.serial == serial && !(isVoice && track.stop)) return &track;
    return nullptr;
}

void Mixer::follow(const screenplay::Utterance& voice, double speed, std::int64_t frames) {
    if (voice.voice.empty() && voice.speaker.empty()) return;
    const std::int64_t position = mixFramesIn(voice.elapsed) - framesPlayed(frames, speed);
    Track* track = find(true, voice.serial);
    if (track == nullptr) {
        track = &tracks_.emplace_back(Track{.serial = voice.serial, .isVoice = true, .file = voice.voice});
        track->position = position;
    }
    const std::uint64_t seed = hashBytes(voice.text, hashBytes(voice.speaker));
    if (voice.voice.empty() && track->seed != seed) track->mouths = mouthsOf(voice, nullptr);
    track->seed = seed;
    track->pitch = voice.pitch;
    track->speed = speed;
    track->length = mixFramesIn(voice.length);
    // A line that story time has left standing falls silent, where seeking back to it would stutter.
    track->gain = track->position - position > voiceSlack ? 0 : 1;
    if (position - track->position > voiceSlack) track->position = position;
}

void Mixer::follow(const stage::Playing& sound, const Soundscape& now, std::int64_t frames) {
    const Millis storyTime = now.storyTime;
    Track* track = find(false, sound.serial);
    if (track == nullptr) {
        track = &tracks_.emplace_back(Track{.serial = sound.serial, .file = sound.file, .loops = sound.loops});
        track->position = mixFramesIn(storyTime - sound.since) - frames;
        if (const auto tune = now.tunes.find(sound.serial); tune != now.tunes.end()) track->tune = tune->second;
        track->fadeIn = mixFramesIn(sound.fadeIn);
        if (sound.stopped <= storyTime) track->stop = mixFramesIn(sound.stopped - sound.since);
    }
    track->gain = sound.volume;
    track->fadeOut = std::max(shortestFade, mixFramesIn(sound.fadeOut));
    if (sound.stopped <= storyTime && !track->stop)
        track->stop = track->position + std::max<std::int64_t>(0, frames - mixFramesIn(storyTime - sound.stopped));
}

void Mixer::mix(const Soundscape& now, std::span<std::int16_t> out) {
    const auto frames = std::ssize(out) / mixChannels;
    for (Track& track : tracks_) {
        if (track.stop || isStillPlaying(track, now)) continue;
        // A line that came to its own end within this step is heard to that end.
        const bool ranOut = track.isVoice && track.length <= track.position + framesPlayed(frames, track.speed);
        track.stop = ranOut ? std::max(track.length, track.position) : track.position;
        track.fadeOut = shortestFade;
    }
    for (const screenplay::Utterance& voice : now.voices) follow(voice, now.speed, frames);
    for (const stage::Playing& sound : now.sounds) follow(sound, now, frames);

    std::vector<screenplay::StereoFrame> sum(frames);
    const auto hasFaded = [](const Track& track) {
        return track.stop && track.position >= *track.stop + track.fadeOut;
    };
    for (Track& track : tracks_) {
        if (track.gain == 0 && track.isVoice && !track.stop) continue;
        if (!hasFaded(track)) addTrack(track, *recordings_, sum);
        track.position += framesPlayed(frames, track.speed);
    }
    std::erase_if(
        tracks_, [&](const Track& track) { return hasFaded(track) && (track.isVoice || !isStillPlaying(track, now)); });

    // A new volume is reached over a few milliseconds, since a step would click.
    const double from = volume_.value_or(now.volume);
    volume_ = now.volume;
    for (std::int64_t i = 0; i < frames; ++i) {
        const double volume = from + (now.volume - from) * std::min(1.0, static_cast<double>(i) / shortestFade);
        out[2 * i] = toSample(sum[i].left * volume);
        out[2 * i + 1] = toSample(sum[i].right * volume);
    }
}

} // namespace troupe::present
