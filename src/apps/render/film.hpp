#pragma once

#include "apps/render/stills.hpp"

#include <filesystem>

// Each leaves an old file as it was unless the whole of the new one has been made.
namespace troupe::apps {

[[nodiscard]] Status writeSoundtrack(Take& take, const Survey& survey, const std::filesystem::path& path);

enum class VideoFormat : std::uint8_t { Mp4, WebM, Gif };

/// Needs ffmpeg. Both sides of `size` must be even.
[[nodiscard]] Status writeVideo(Take& take, const Survey& survey, present::Composer& composer, present::ScreenSize size,
                                VideoFormat format, const std::filesystem::path& path);

} // namespace troupe::apps
