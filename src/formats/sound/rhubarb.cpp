#include "formats/sound/rhubarb.hpp"

#include "base/text.hpp"

#include <nlohmann/json.hpp>
#include <pugixml.hpp>

namespace troupe::formats {
namespace {

using screenplay::Mouth;
using screenplay::MouthTrack;

/// Gathers cues and checks them, whichever form they came in.
class CueList {
public:
    /// Gives the fault, or nothing.
    std::string add(std::optional<double> start, std::optional<double> end, std::string_view shape) {
        const std::optional<Mouth> mouth = screenplay::mouthNamed(trim(shape));
        if (!start || *start < 0) return "a mouth cue needs a start in seconds, such as 0.25";
        if (!mouth) return cat(inQuotes(shape), " is not a mouth shape; they are A to H and X");
        const Millis at = fromSeconds(*start);
        if (at < latest_) return cat("the cue at ", *start, " s comes after one at ", toSeconds(latest_), " s");
        if (restsAt_ < at) appendCue(track_, restsAt_, Mouth::X);
        appendCue(track_, at, *mouth);
        latest_ = at;
        restsAt_ = end ? std::max(at, fromSeconds(*end)) : endOfTime;
        empty_ = false;
        return "";
    }

    Result<MouthTrack> finish(const std::string& file) {
        if (empty_) return failure(file, "this lip-sync file has no mouth cues", "delete it to use the sound instead");
        if (restsAt_ != endOfTime) appendCue(track_, restsAt_, Mouth::X);
        return std::move(track_);
    }

private:
    MouthTrack track_;
    Millis latest_{0};
    Millis restsAt_ = endOfTime;
    bool empty_ = true;
};

/// A spreadsheet may have written the comma of its locale for the point.
std::optional<double> secondsIn(std::string_view cell) {
    return parseNumber(replaceAll(trim(cell), ",", "."));
}

Result<MouthTrack> readRhubarbRows(std::string_view text, const std::string& file) {
    constexpr std::string_view separators = " \t,;|\"";
    CueList cues;
    bool begun = false;
    for (const std::string_view line : split(text, '\n')) {
        const std::size_t first = line.find_first_not_of(separators);
        if (first == std::string_view::npos || line[first] == '#') continue;
        const std::string_view row = line.substr(first, line.find_last_not_of(separators) + 1 - first);
        const std::size_t offset = row.data() - text.data();
        if (row == "MohoSwitch1")
            return diagnosticAt(file, text, offset, "this is Rhubarb's format for Moho, which counts in frames",
                                "run Rhubarb with `-f tsv`");
        const std::size_t shape = row.find_last_of(separators) + 1;
        const std::string_view time = row.substr(0, shape == 0 ? row.size() : shape);
        const auto start = secondsIn(time.substr(0, time.find_last_not_of(separators) + 1));
        const bool isHeading = !begun && !start && !isDigit(row[0]);
        if (isHeading) continue;
        begun = true;
        const std::string fault = cues.add(start, std::nullopt, row.substr(shape));
        if (!fault.empty()) return diagnosticAt(file, text, offset, fault);
    }
    return cues.finish(file);
}

Result<MouthTrack> readRhubarbJson(std::string_view text, const std::string& file) {
    nlohmann::json root;
    try {
        root = nlohmann::json::parse(text, nullptr, true, true);
    } catch (const nlohmann::json::parse_error& error) {
        return diagnosticAt(file, text, std::min(error.byte - 1, text.size()), "this is not valid JSON");
    } catch (const nlohmann::json::exception&) {
        return failure(file, "a number in this file is too large");
    }
    const auto list = root.find("mouthCues");
    if (list == root.end() || !list->is_array()) return failure(file, "this lip-sync file has no list \"mouthCues\"");

    CueList cues;
    std::size_t number = 0;
    for (const nlohmann::json& cue : *list) {
        const auto seconds = [&](const char* key) -> std::optional<double> {
            const auto found = cue.find(key);
            if (found == cue.end()) return std::nullopt;
            if (found->is_string()) return secondsIn(found->get<std::string>());
            return found->is_number() ? std::optional(found->get<double>()) : std::nullopt;
        };
        const auto value = cue.find("value");
        const std::string shape = value != cue.end() && value->is_string() ? value->get<std::string>() : "";
        ++number;
        const std::string fault = cues.add(seconds("start"), seconds("end"), shape);
        if (!fault.empty()) return failure(file, cat("cue ", number, ": ", fault));
    }
    return cues.finish(file);
}

Result<MouthTrack> readRhubarbXml(std::string_view text, const std::string& file) {
    pugi::xml_document document;
    const auto parsed = document.load_buffer(text.data(), text.size(), pugi::parse_default, pugi::encoding_utf8);
    if (!parsed) return diagnosticAt(file, text, parsed.offset, cat("this is not valid XML: ", parsed.description()));
    CueList cues;
    for (const pugi::xml_node cue : document.document_element().child("mouthCues").children("mouthCue")) {
        const std::string fault = cues.add(secondsIn(cue.attribute("start").value()),
                                           secondsIn(cue.attribute("end").value()), cue.text().get());
        if (!fault.empty()) return diagnosticAt(file, text, cue.offset_debug(), fault);
    }
    return cues.finish(file);
}

} // namespace

Result<MouthTrack> readRhubarb(std::string_view text, const std::string& file) {
    const std::string_view content = trim(text);
    if (content.starts_with('{')) return readRhubarbJson(text, file);
    if (content.starts_with('<')) return readRhubarbXml(text, file);
    return readRhubarbRows(text, file);
}

std::string writeRhubarb(const MouthTrack& track, Millis length) {
    std::string text;
    const auto row = [&](Millis at, Mouth mouth) {
        text += cat(at.count() / 1000, '.', cat(1000 + at.count() % 1000).substr(1), '\t', letterOf(mouth), '\n');
    };
    if (track.empty() || track[0].at > Millis{0}) row(Millis{0}, Mouth::X);
    for (const screenplay::MouthCue& cue : track)
        if (cue.at < length) row(cue.at, cue.mouth);
    row(length, Mouth::X);
    return text;
}

} // namespace troupe::formats
