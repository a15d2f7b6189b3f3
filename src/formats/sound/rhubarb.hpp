#pragma once

#include "base/result.hpp"
#include "screenplay/mouth.hpp"

#include <array>

namespace troupe::formats {

constexpr std::array<std::string_view, 3> rhubarbExtensions{".tsv", ".json", ".xml"};

/// Reads what Rhubarb Lip Sync writes, as TSV, JSON or XML. The content tells which.
[[nodiscard]] Result<screenplay::MouthTrack> readRhubarb(std::string_view text, const std::string& file);

/// Rhubarb's TSV: a row for each cue, and a last one that rests the mouth at `length`.
[[nodiscard]] std::string writeRhubarb(const screenplay::MouthTrack& track, Millis length);

} // namespace troupe::formats
