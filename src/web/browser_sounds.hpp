#pragma once

#include "present/sound/mixer.hpp"
#include "world/pack.hpp"

namespace troupe::web {

/// The sounds of a pack, which the browser decodes as they are first asked for.
class BrowserSounds final : public screenplay::Recordings {
public:
    /// Null for a story that has no files.
    const world::Pack* pack = nullptr;

    /// Whether a voice or an effect is still being decoded. Music is not waited for, since that can take a second.
    [[nodiscard]] bool isBehind(const present::Soundscape& now) const;

    [[nodiscard]] screenplay::SoundFormat format(const std::string& file) override;
    void read(const std::string& file, std::int64_t first, std::span<screenplay::StereoFrame> out) override;
    [[nodiscard]] const screenplay::MouthTrack& mouths(const std::string& file, std::string_view text,
                                                       std::string_view locale) override;

private:
    [[nodiscard]] int framesOf(const std::string& file) const;

    std::map<std::string, screenplay::MouthTrack> mouths_;
};

} // namespace troupe::web
