#include "formats/puppet/face_file.hpp"

#include "base/text.hpp"
#include "formats/puppet/part_name.hpp"

#include <algorithm>
#include <cmath>

namespace troupe::formats {
namespace {

/// Gives the fault, or nothing.
std::string findKeyPicture(talk::FaceKey& key, std::string_view picture, const talk::Puppet& puppet) {
    key.hidden = picture.ends_with("/-");
    const bool picksItself = picture.ends_with("/*");
    const PartName name = readPartName(key.hidden || picksItself ? picture.substr(0, picture.size() - 1) : picture);
    key.layer = std::find(puppet.layers.begin(), puppet.layers.end(), name.layer) - puppet.layers.begin();
    if (key.layer == puppet.layers.size()) return cat("the puppet has no layer '", name.layer, "'");
    if (key.hidden || picksItself) return "";
    const auto part = std::find_if(puppet.parts.begin(), puppet.parts.end(), [&](const talk::PuppetPart& one) {
        return one.layer == key.layer && one.stance == name.stance && one.words == name.words &&
               one.frame == name.frame;
    });
    if (part == puppet.parts.end()) return cat("the puppet has no picture '", picture, "'");
    key.part = part - puppet.parts.begin();
    return "";
}

std::string readKey(talk::FaceKey& key, std::string_view row, const talk::Puppet& puppet) {
    constexpr double farthest = 16384;
    const std::string spaced = replaceAll(row, "\t", " ");
    std::vector<std::string_view> cells = split(spaced, ' ');
    std::erase(cells, "");
    const std::optional<double> seconds = parseNumber(cells[0]);
    if (!seconds || *seconds < 0 || cells.size() < 2) return "a face record is a time in seconds, then a picture";
    key.at = fromSeconds(*seconds);
    if (cells.size() >= 4 && parseNumber(cells.back()) && parseNumber(cells[cells.size() - 2])) {
        key.dx = parseNumber(cells[cells.size() - 2]).value_or(0);
        key.dy = parseNumber(cells.back()).value_or(0);
        if (!(std::abs(key.dx) <= farthest && std::abs(key.dy) <= farthest)) return "this moves the picture too far";
        cells.resize(cells.size() - 2);
    }
    return findKeyPicture(key, {cells[1].begin(), cells.back().end()}, puppet);
}

} // namespace

Result<talk::FaceTrack> readFaceFile(std::string_view text, const std::string& file, const talk::Puppet& puppet) {
    talk::FaceTrack track;
    for (const std::string_view line : split(text, '\n')) {
        const std::string_view row = trim(line.substr(0, line.find('#')));
        if (row.empty()) continue;
        const std::string fault = readKey(track.emplace_back(), row, puppet);
        if (!fault.empty()) return diagnosticAt(file, text, row.data() - text.data(), fault);
    }
    std::stable_sort(track.begin(), track.end(), [](auto& a, auto& b) { return a.at < b.at; });
    return track;
}

} // namespace troupe::formats
