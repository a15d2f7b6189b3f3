#include "formats/story/named_files.hpp"

#include "formats/files.hpp"
#include "talk/media.hpp"

#include <algorithm>

namespace troupe::formats {
namespace {

using Strings = std::set<std::string, std::less<>>;

void gatherStrings(const script::Constant& constant, Strings& strings) {
    strings.emplace(constant.value.asText());
    for (const script::Constant& item : constant.items) gatherStrings(item, strings);
}

Strings stringsOf(const script::Program& program) {
    Strings strings;
    for (const script::Value constant : program.constants) strings.emplace(constant.asText());
    for (const script::Thing& thing : program.things)
        for (const auto& [name, constant] : thing.fields) gatherStrings(constant, strings);
    // A name may also be made of the name of a character, or of an enumeration's member.
    for (const script::Thing& thing : program.things)
        if (!program.vocabulary[thing.kind].group) strings.insert(thing.name);
    for (const script::Shape& shape : program.shapes)
        for (const script::Value member : shape.members) strings.emplace(member.asText());
    strings.erase("");
    return strings;
}

/// Whether `name` is one piece, perhaps something between, and another piece.
bool canBeJoined(std::string_view name, const Strings& pieces) {
    std::size_t start = 1;
    while (start < name.size() && !pieces.contains(name.substr(0, start))) ++start;
    for (; start < name.size(); ++start)
        if (pieces.contains(name.substr(start))) return true;
    return false;
}

} // namespace

std::set<std::string> filesThatMayBeNamed(const std::filesystem::path& folder, const script::Program& program,
                                          std::span<const std::string_view> extensions) {
    std::set<std::string> names;
    std::error_code ignored;
    const auto add = [&](const std::string& name) {
        const Result<std::filesystem::path> file = findInside(folder, name);
        if (!file || !is_regular_file(*file, ignored)) return false;
        names.insert(file->lexically_relative(folder).lexically_normal().generic_string());
        return true;
    };
    const auto forEachUnder = [&](const std::filesystem::path& top, const auto& visit) {
        for (const std::string_view extension : extensions)
            for (const std::filesystem::path& file : filesUnder(top, extension))
                visit(file.lexically_relative(folder).lexically_normal().generic_string());
    };
    Strings pieces;
    bool joinsNames = false;
    for (const std::string& text : stringsOf(program)) {
        const std::string& key = *pieces.insert(talk::imageKey(text)).first;
        const auto endsIt = [&](std::string_view extension) { return key.ends_with(extension); };
        if (std::any_of(extensions.begin(), extensions.end(), endsIt) && !add(text)) joinsNames = true;
        if (const auto inside = key.ends_with('/') ? findInside(folder, text) : failure("", ""))
            forEachUnder(*inside, add);
    }
    if (joinsNames)
        forEachUnder(folder,
                     [&](const std::string& name) { return canBeJoined(talk::imageKey(name), pieces) && add(name); });
    return names;
}

} // namespace troupe::formats
