#include "formats/sound/midi_files.hpp"

#include "formats/files.hpp"

namespace troupe::formats {
namespace {

void addMidiNames(const script::Constant& constant, std::vector<std::string_view>& names) {
    if (!life::midiKey(constant.value.asText()).empty()) names.push_back(constant.value.asText());
    for (const script::Constant& item : constant.items) addMidiNames(item, names);
}

} // namespace

std::map<std::string, MidiFile> readMidiFiles(const std::filesystem::path& folder, const script::Program& program,
                                              Diagnostics& diagnostics) {
    constexpr std::size_t largestMidiFile = 16 * mebibyte;
    std::vector<std::string_view> names;
    for (const script::Value constant : program.constants) addMidiNames({constant}, names);
    for (const script::Global& global : program.globals) addMidiNames({global.initial}, names);
    for (const script::Thing& thing : program.things)
        for (const auto& [name, constant] : thing.fields) addMidiNames(constant, names);

    std::map<std::string, MidiFile> files;
    const auto add = [&](std::string_view name, Severity severity) {
        const Result<std::filesystem::path> path = findInside(folder, name);
        if (!path) return false;
        const auto [entry, fresh] = files.try_emplace(life::midiKey(name), MidiFile{*path});
        if (!fresh) return true;
        Result<std::string> bytes = readFile(*path, largestMidiFile);
        Result<life::Tune> tune = bytes ? life::readMidi(*bytes, path->string()) : bytes.error();
        if (tune)
            entry->second = {*path, std::move(*bytes), std::move(*tune)};
        else
            diagnostics.emplace_back(tune.error()).severity = severity;
        return true;
    };
    bool allFound = true;
    for (const std::string_view name : names) allFound &= add(name, Severity::Error);
    if (!allFound)
        for (const std::string_view extension : {".mid", ".midi"})
            for (const std::filesystem::path& file : filesUnder(folder, extension))
                add(file.lexically_relative(folder).generic_string(), Severity::Warning);
    std::erase_if(files, [](const auto& entry) { return entry.second.bytes.empty(); });
    return files;
}

} // namespace troupe::formats
