#pragma once

#include "base/time.hpp"
#include "script/ids.hpp"
#include "script/source.hpp"

#include <optional>

namespace troupe::script {

/// What can be known of a section before it runs. A time is in seconds, and is absent where it is worked out.
struct Section {
    /// A line, or else a wait.
    struct Step {
        TextId line;
        Millis pause{0};
    };
    struct Entry {
        /// `then`: it counts from the end of the entry above.
        bool follows = false;
        std::optional<double> offset;
        std::vector<Step> steps;
        /// After its steps comes something that takes an unknown time.
        bool openEnded = false;
        Position position;
    };

    std::string name;
    std::string scene;
    /// It has `lasts`.
    bool fixed = false;
    std::optional<double> length;
    std::optional<double> tail;
    std::vector<Entry> entries;
    Position position;
};

/// The global commands that a section becomes. Each entry is a fiber that begins with the first, which takes the
/// speaker that `_` stands for. The second takes the section's index, its length or null, its tail, arrays of the
/// actors needed, the entries' times and their fibers, and its last speaker; it gives false when the section is
/// cancelled. The third takes a section's name and the scene that the call is in.
constexpr std::string_view cueCommand = "(cue)";
constexpr std::string_view sectionCommand = "(section)";
constexpr std::string_view cancelSectionCommand = "(cancel)";

} // namespace troupe::script
