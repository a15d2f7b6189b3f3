#include "life/music/tunebook.hpp"

#include "base/text.hpp"
#include "base/unicode.hpp"

#include <algorithm>
#include <cmath>

namespace troupe::life {
namespace {

Result<Tune> tuneOfNotes(const script::Program& program, const script::Constant& field) {
    const std::span<const script::Constant> lines = field.isArray ? std::span(field.items) : std::span(&field, 1);
    std::string text;
    std::vector<std::size_t> starts;
    for (const script::Constant& line : lines) {
        if (!line.value.isString()) return program.sources.diagnostic(line.position, "notes are written in strings");
        starts.push_back(text.size());
        text += cat(line.value.asText(), ' ');
    }
    Result<Tune> tune = readNotes(text);
    if (tune) return tune;
    script::Position position = field.position;
    if (const std::size_t column = tune.error().place.column; column > 0) {
        const auto line =
            static_cast<std::size_t>(std::upper_bound(starts.begin(), starts.end(), column - 1) - starts.begin() - 1);
        position = lines[line].position;
        // The place is exact when the string stands in the source as it is.
        const script::Sources::Entry& source = program.sources.entryAt(position);
        if (std::string_view(source.file.text)
                .substr(position.index - source.first.index + 1)
                .starts_with(lines[line].value.asText()))
            position.index += static_cast<std::uint32_t>(column - starts[line]);
    }
    return program.sources.diagnostic(position, tune.error().message);
}

Result<Tune> tuneAsDeclared(const script::Program& program, const Tunebook& book, script::ThingId thing) {
    const script::Constant &notes = program.field(thing, "notes"), &from = program.field(thing, "from");
    if (static_cast<bool>(notes.position) == static_cast<bool>(from.position))
        return program.sources.diagnostic(program[thing].position, "a tune needs either 'notes' or 'from'");
    if (notes.position) return tuneOfNotes(program, notes);
    if (const auto other = book.declared.find(from.value.asThing()); other != book.declared.end()) return other->second;
    if (const auto file = book.files.find(midiKey(from.value.asText())); file != book.files.end()) return file->second;
    return program.sources.diagnostic(from.position, from.value.isThing()
                                                         ? "a tune can only be made from one that is declared before it"
                                                         : cat("there is no MIDI file '", from.value.asText(), "'"));
}

} // namespace

std::string midiKey(std::string_view name) {
    const std::string ending = toLower(name.substr(std::min(name.rfind('.'), name.size())));
    if (ending != ".mid" && ending != ".midi") return "";
    const std::string key = replaceAll(toLower(name), "\\", "/");
    return key.starts_with("./") ? key.substr(2) : key;
}

Result<Variation> variationFrom(const std::function<script::Value(std::string_view)>& given) {
    Variation variation{given("invert").isTrue()};
    if (const script::Value semitones = given("transpose"); semitones.isNumber()) {
        if (std::abs(semitones.asNumber()) > highestPitch || semitones.asNumber() != std::floor(semitones.asNumber()))
            return failure("", "'transpose' needs a whole number of semitones, from -127 to 127");
        variation.semitones = static_cast<int>(semitones.asNumber());
    }
    if (const script::Value speed = given("speed"); speed.isNumber()) variation.speed = speed.asNumber();
    if (variation.speed < slowestTune || variation.speed > fastestTune)
        return failure("", cat("'speed' runs from ", slowestTune, " to ", fastestTune));
    if (const script::Value voice = given("voice"); voice.isString()) {
        const Result<Instrument> named = instrumentNamed(voice.asText());
        if (!named) return named.error();
        variation.instrument = *named;
    }
    return variation;
}

void readTunes(const script::Program& program, Tunebook& book, Diagnostics& diagnostics) {
    for (const script::ThingId thing : program.thingsOf("tune")) {
        Result<Tune> tune = tuneAsDeclared(program, book, thing);
        const Result<Variation> variation =
            variationFrom([&](std::string_view name) { return program.field(thing, name).value; });
        Tune& made = book.declared[thing] =
            tune && variation ? varied(std::move(*tune), *variation) : Tune{{}, Millis{1}};
        if (!tune) diagnostics.push_back(tune.error());
        if (!variation || !isWellFormed(made))
            diagnostics.push_back(program.sources.diagnostic(
                program[thing].position, variation ? "a tune can last at most six hours" : variation.error().message));
    }
}

void addTuneKind(script::Vocabulary& vocabulary) {
    using script::Field;
    namespace types = script::types;
    vocabulary.kind("tune").help = "A piece for the built-in synthesiser.";
    vocabulary.add("tune", Field{"title", types::string, "What it is called.", ""});
    vocabulary.add("tune", Field{"notes", types::string | types::array, "A note string, or several to be joined."});
    vocabulary.add("tune", Field{"from", types::string | types::thingOf("tune"), "A MIDI file, or an earlier tune."});
    vocabulary.add("tune", Field{"invert", types::boolean, "Turns it upside down.", false});
    vocabulary.add("tune", Field{"transpose", types::number, "Moves it by this many semitones.", 0});
    vocabulary.add("tune", Field{"speed", types::number, "Plays it this many times as fast.", 1});
    vocabulary.add("tune", Field{"voice", types::string, "Gives every part but the drums this voice."});
}

} // namespace troupe::life
