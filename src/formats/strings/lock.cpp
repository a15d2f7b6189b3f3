#include "formats/strings/lock.hpp"

#include "base/text.hpp"

#include <algorithm>

namespace troupe::formats {

namespace {

constexpr std::string_view lockHeading = "# Line ids, kept by 'troupe lines tag'. Commit this file with the story.\n"
                                         "# id, scene, speaker, id of the line above, text in quotes, recordings\n";

std::string asLockField(std::string_view text) {
    return replaceAll(replaceAll(replaceAll(text, "\t", "\\t"), "\n", "\\n"), "\r", "\\r");
}

} // namespace

Result<Lock> parseLock(std::string_view text, const std::string& file) {
    constexpr std::size_t fewestFields = 5;
    Lock lock;
    Place place{file};
    for (const std::string_view line : split(text, '\n')) {
        ++place.line;
        const std::vector<std::string_view> fields = split(line, '\t');
        if (fields.size() < 2 && (trim(line).empty() || line.find_first_of("#<=|>") == 0)) continue;
        if (fields.size() < fewestFields || fields[0].empty() || fields[4].size() < 2)
            return Diagnostic{place, "this is not an id, scene, speaker, neighbour and text with tabs between",
                              "restore the file from version control", std::string(line)};
        lock.push_back({std::string(fields[0]), std::string(fields[1]), std::string(fields[2]), std::string(fields[3]),
                        std::string(fields[4].substr(1, fields[4].size() - 2)),
                        std::string(fields.size() > fewestFields ? fields[fewestFields] : "")});
    }
    return lock;
}

std::string formatLock(Lock lock) {
    std::stable_sort(lock.begin(), lock.end(), [](const auto& a, const auto& b) { return a.id < b.id; });
    std::string text(lockHeading);
    for (const LockedLine& line : lock)
        text += cat(line.id, '\t', line.scene, '\t', line.speaker, '\t', line.follows, "\t\"", line.text, '"',
                    line.takes.empty() ? "" : "\t", line.takes, '\n');
    return text;
}

Lock lockOf(const script::Program& program, std::vector<script::TextId>* items) {
    Lock lock;
    for (std::uint32_t i = 0; i < program.texts.size(); ++i) {
        const script::Text& text = program.texts[i];
        if (text.computed) continue;
        const std::string scene = asLockField(text.scene);
        lock.push_back({text.id, scene, asLockField(text.speaker),
                        !lock.empty() && lock.back().scene == scene ? lock.back().id : "",
                        asLockField(text.source.asText())});
        if (items) items->push_back({i});
    }
    return lock;
}

} // namespace troupe::formats
