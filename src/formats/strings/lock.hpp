#pragma once

#include "base/result.hpp"
#include "script/program.hpp"

// lines.lock, which keeps the ids of lines that have none written beside them.
namespace troupe::formats {

constexpr std::string_view lockName = "lines.lock";

struct LockedLine {
    std::string id;
    std::string scene;
    std::string speaker;
    /// The id of the line above it in its scene.
    std::string follows;
    std::string text;
    /// What each of its recordings said when it was first seen; see formats/strings/voice_status.hpp.
    std::string takes;
};

using Lock = std::vector<LockedLine>;

/// Both sides of a merge conflict are read, so a conflict needs no resolving.
[[nodiscard]] Result<Lock> parseLock(std::string_view text, const std::string& file);
/// Sorted by id.
[[nodiscard]] std::string formatLock(Lock lock);

/// The story's lines as they are now, in order, and for each its place among the program's texts.
[[nodiscard]] Lock lockOf(const script::Program& program, std::vector<script::TextId>* items = nullptr);

/// follow_lines.cpp: gives each line with no `#line:` tag the id that it has in `lock`, or else one that is unused.
void followLines(script::Program& program, const Lock& lock);

} // namespace troupe::formats
