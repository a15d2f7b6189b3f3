#include "world/check_sections.hpp"

#include "base/text.hpp"
#include "world/systems.hpp"

#include <algorithm>
#include <set>

namespace troupe::world {

namespace {

using screenplay::Forecast;
using screenplay::Timetable;

class SectionChecker {
public:
    SectionChecker(const script::Program& program, Diagnostics& found) : program_(program), found_(found) {}

    void check(const script::Section& section, const Timetable& table, const std::string& locale) {
        if (section.fixed && section.length) checkLength(section, table, locale);
        checkSpeakers(table, locale);
        for (std::size_t i = 1; i < section.entries.size(); ++i)
            if (section.entries[i].offset.value_or(0) < 0 && section.entries[i - 1].openEnded)
                warn(section.entries[i].position, "",
                     "this cannot overlap the entry above, whose length is not known in advance",
                     "it starts when that entry ends; use 'at' to start it sooner");
    }

private:
    void warn(script::Position position, const std::string& locale, std::string message, std::string hint) {
        if (warned_.emplace(position, locale).second)
            found_.push_back(
                program_.sources.diagnostic(position, std::move(message), std::move(hint), Severity::Warning));
    }

    [[nodiscard]] std::string nameOfEvent(const script::Section::Entry& entry) const {
        for (auto step = entry.steps.rbegin(); step != entry.steps.rend(); ++step) {
            if (!step->line || program_[step->line].id.empty()) continue;
            const screenplay::Worded line{.id = program_[step->line].id, .tags = program_[step->line].tags};
            const std::string_view event = line.tag("event").value_or("");
            return event.empty() ? "line " + line.id : cat("event ", event, " (line ", line.id, ")");
        }
        return "this entry";
    }

    void checkLength(const script::Section& section, const Timetable& table, const std::string& locale) {
        const Millis length = fromSeconds(section.length.value_or(0));
        const std::string title = section.name.empty() ? "the section" : cat("section '", section.name, "'");
        for (std::size_t i = 0; i < section.entries.size(); ++i) {
            const script::Section::Entry& entry = section.entries[i];
            const Forecast& when = table.entries[i];
            const std::string hint = "lengthen 'lasts', or leave it out so that the section times itself";
            if (when.start > length)
                warn(entry.position, entry.follows ? locale : "",
                     cat(nameOfEvent(entry), " never starts", entry.follows ? " in " + locale : "", ": it is due at ",
                         when.start.count(), " ms, and ", title, " lasts ", length.count(), " ms"),
                     hint);
            else if (when.end > length)
                warn(entry.position, locale,
                     cat(title, " cuts ", nameOfEvent(entry), " short in ", locale, ": ",
                         when.endIsKnown ? "" : "about ", (when.end - length).count(), " ms are lost"),
                     hint);
        }
    }

    void checkSpeakers(const Timetable& table, const std::string& locale) {
        std::vector<std::pair<Timetable::Spoken, std::string_view>> lines;
        std::string_view speaker;
        for (const Timetable::Spoken& each : table.lines) {
            if (program_[each.line].speaker != "_") speaker = program_[each.line].speaker;
            if (each.when.startIsKnown && !speaker.empty()) lines.emplace_back(each, speaker);
        }
        std::stable_sort(lines.begin(), lines.end(),
                         [](const auto& a, const auto& b) { return a.first.when.start < b.first.when.start; });
        std::map<std::string_view, Millis> busyUntil;
        for (const auto& [spoken, who] : lines) {
            Millis& busy = busyUntil[who];
            if (spoken.when.start < busy)
                warn(program_[spoken.line].position, locale,
                     cat(who, " has two lines at once in ", locale, ": this one starts ",
                         (busy - spoken.when.start).count(), " ms before the other ends"),
                     "start it with 'then', which follows the line above in every language");
            busy = std::max(busy, spoken.when.end);
        }
    }

    const script::Program& program_;
    Diagnostics& found_;
    std::set<std::pair<script::Position, std::string>> warned_;
};

} // namespace

void checkSections(const Story& story, Diagnostics& found) {
    if (story.program->sections.empty()) return;
    SectionChecker checker(*story.program, found);
    Systems systems(story, 0, false);
    for (const screenplay::StringTable& strings : story.strings) {
        systems.locale.change(strings.locale);
        for (const char* gender : {"female", "male"}) {
            systems.talk.playerGender = gender;
            for (const script::Section& section : story.program->sections)
                checker.check(section, screenplay::timetableOf(systems.runtime, section, {}, systems.sections.timer()),
                              strings.locale);
        }
    }
}

} // namespace troupe::world
