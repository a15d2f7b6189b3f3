#include "web/browser_sounds.hpp"

#include "web/browser.hpp"

#include <algorithm>

namespace troupe::web {

int BrowserSounds::framesOf(const std::string& file) const {
    const std::string_view bytes = pack == nullptr || file.empty() ? "" : pack->sound(file);
    return bytes.empty() ? 0 : pageOpenSound(bytes.data(), bytes.size());
}

bool BrowserSounds::isBehind(const present::Soundscape& now) const {
    // An effect that began longer ago than this has been heard already, and may have been dropped from memory since.
    constexpr Millis justBegun{250};
    bool behind = false;
    for (const screenplay::Utterance& voice : now.voices) behind |= framesOf(voice.voice) < 0;
    for (const stage::Playing& sound : now.sounds)
        if (!sound.music && now.storyTime - sound.since < justBegun) behind |= framesOf(sound.file) < 0;
    return behind;
}

screenplay::SoundFormat BrowserSounds::format(const std::string& file) {
    return {present::mixRate, present::mixChannels, std::max(0, framesOf(file))};
}

void BrowserSounds::read(const std::string& file, std::int64_t first, std::span<screenplay::StereoFrame> out) {
    std::fill(out.begin(), out.end(), screenplay::StereoFrame{});
    const std::int64_t begin = std::max<std::int64_t>(first, 0);
    const std::int64_t end = std::min<std::int64_t>(first + std::ssize(out), framesOf(file));
    if (begin >= end) return;
    pageReadSound(pack->sound(file).data(), static_cast<int>(begin), static_cast<int>(end - begin),
                  &out[static_cast<std::size_t>(begin - first)].left);
}

const screenplay::MouthTrack& BrowserSounds::mouths(const std::string& file, std::string_view /*text*/,
                                                    std::string_view /*locale*/) {
    constexpr std::size_t mostKept = 48;
    if (const auto known = mouths_.find(file); known != mouths_.end()) return known->second;
    if (mouths_.size() == mostKept) mouths_.clear();
    std::optional<world::PackedLips> lips = pack == nullptr ? std::nullopt : pack->lips(file);
    return mouths_[file] = lips ? std::move(lips->mouths) : screenplay::MouthTrack{};
}

} // namespace troupe::web
