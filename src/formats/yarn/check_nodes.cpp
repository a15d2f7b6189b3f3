#include "base/text.hpp"
#include "formats/yarn/program.hpp"

namespace troupe::formats::yarn {
namespace {

std::string firstOneAt(Spot spot, const Report& report) {
    return cat("the first is at ", describe(report.placeOf(spot)));
}

void checkSharedTitle(const std::string& title, const std::vector<const Node*>& nodes, Report& report) {
    bool anyGrouped = false;
    for (const Node* node : nodes) anyGrouped = anyGrouped || node->grouped;

    ByName<Spot> subtitles;
    for (const Node* node : nodes) {
        if (!anyGrouped) {
            if (node == nodes.front()) continue;
            report.error(node->spot, cat("more than one node is titled '", title, "'"),
                         firstOneAt(nodes.front()->spot, report));
        } else if (!node->grouped) {
            report.error(node->spot,
                         cat("this node has no 'when' header, but shares its title with the group '", title, "'"),
                         "add 'when: always', or give it a title of its own");
        } else if (!node->subtitle.empty()) {
            const auto [first, isNew] = subtitles.emplace(node->subtitle, node->spot);
            if (isNew) continue;
            report.error(node->spot, cat("more than one node of '", title, "' has the subtitle '", node->subtitle, "'"),
                         firstOneAt(first->second, report));
        }
    }
}

void checkShadow(const Statement& shadow, std::string_view id, const ByName<const Statement*>& lines, Report& report) {
    const auto source = lines.find(id);
    if (source == lines.end()) {
        report.error(shadow.spot, cat("this line shadows '", id, "', but no line has that id"));
    } else if (!shadow.text.values.empty() || !source->second->text.values.empty()) {
        report.error(shadow.spot, "a shadow line and its source cannot hold expressions");
    } else if (shadow.text.raw != source->second->text.raw) {
        report.error(shadow.spot, "a shadow line must have the same text as its source",
                     firstOneAt(source->second->spot, report));
    }
}

void checkLineIds(const Program& program, Report& report) {
    constexpr std::string_view lineTag = "line:";
    constexpr std::string_view shadowTag = "shadow:";
    ByName<const Statement*> lines;
    std::vector<std::pair<const Statement*, std::string>> shadows;
    forEachStatementOf(program, [&](const Statement& line) {
        int ids = 0;
        for (const std::string& tag : line.tags) {
            const bool isShadow = tag.starts_with(shadowTag);
            if (!isShadow && !tag.starts_with(lineTag)) continue;
            if (++ids > 1) return report.error(line.spot, "a line can have only one #line: or #shadow: tag");
            if (isShadow) {
                shadows.emplace_back(&line, tag.substr(shadowTag.size()));
            } else if (const auto [first, isNew] = lines.emplace(tag.substr(lineTag.size()), &line); !isNew) {
                report.error(line.spot, cat("more than one line has the id #", tag),
                             firstOneAt(first->second->spot, report));
            }
        }
    });
    for (const auto& [shadow, id] : shadows) checkShadow(*shadow, id, lines, report);
}

} // namespace

void checkNodes(Program& program, Report& report) {
    forEachNode(program, [&](const Node& node) { program.titles[node.title].push_back(&node); });
    for (const auto& [title, nodes] : program.titles) checkSharedTitle(title, nodes, report);
    checkLineIds(program, report);
}

} // namespace troupe::formats::yarn
