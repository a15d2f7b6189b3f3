#pragma once

#include "screenplay/recordings.hpp"

#include <filesystem>

namespace troupe::formats {

/// The format of a plain Ogg Vorbis file, from its first and last pages. Opening one with libsndfile builds the
/// decoder's tables, which is most of the start-up time of a story with many voices. Anything unusual gives nothing.
[[nodiscard]] std::optional<screenplay::SoundFormat> formatFromHeaders(const std::filesystem::path& path);

/// The frames of an MP3 file that does not state its length, counted from the headers of its packets. The decoder
/// only guesses at those from the first bit rate. Nothing for a file that states its length.
[[nodiscard]] std::optional<std::int64_t> countMp3Frames(const std::filesystem::path& path);

} // namespace troupe::formats
