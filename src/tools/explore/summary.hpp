#pragma once

#include "tools/explore/replay_text.hpp"

// A report in words and as JSON.
namespace troupe::tools::explore {

/// A replay of a report, and the file that it was written to, if any.
struct Evidence {
    ReplayText replay;
    std::string file;
};

struct Summary {
    const script::Program& program;
    const Report& report;
    /// One for each of the report's findings, and for each of its endings.
    std::vector<Evidence> findings;
    std::vector<Evidence> endings;
    std::optional<ReplayText> found;
};

/// `note` is added to the title of each replay.
[[nodiscard]] Summary summarise(const world::World& start, const Report& report, std::string_view note);

[[nodiscard]] std::string_view nameOf(Finding::Kind kind);
[[nodiscard]] std::string titleOf(const Ending& ending);
/// Whether it was complete and how far it got, with what it left out and what it assumed, a sentence to each.
[[nodiscard]] std::vector<std::string> verdictOf(const Report& report);
/// Empty when no path ends.
[[nodiscard]] std::string playingTimeOf(const Report& report);
/// "Tomorrow. > Here.", cut short when it is long.
[[nodiscard]] std::string pathOf(const ReplayText& replay);

[[nodiscard]] std::string toText(const Summary& summary, bool colour);
[[nodiscard]] Data toData(const Summary& summary);
/// page.cpp: one page that needs no other file, with the script coloured by what was reached.
[[nodiscard]] std::string toHtml(const Summary& summary, std::string_view title);

} // namespace troupe::tools::explore
