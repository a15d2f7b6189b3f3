#include "talk/speak.hpp"

#include "base/text.hpp"
#include "talk/speech.hpp"

namespace troupe::talk {

using script::Call;
using script::Outcome;
using script::Value;

namespace {

Outcome noSuchLine(const Talk& talk, std::string_view key) {
    Suggester nearest(key);
    for (const script::Text& text : talk.runtime.program.texts) nearest.offer(text.id);
    const std::string hint = nearest.hint();
    return Outcome::failed(cat("no line has the id or the subtitle ", inQuotes(key), hint.empty() ? "" : "; ", hint));
}

script::TextId namedLine(const Talk& talk, const Call& call) {
    return talk.lineIndex.find(std::string(call[0].asText()), talk.runtime.program[call.self()].name);
}

Outcome speakLine(Talk& talk, Call& call) {
    const script::TextId id = namedLine(talk, call);
    if (!id) return noSuchLine(talk, call[0].asText());
    const Result<Value> line = recallLine(talk, id);
    return line ? say(talk, call, Value::of(call.self()), {}, *line) : Outcome::failed(line.error().message);
}

Outcome restFace(Talk& talk, Call& call) {
    const script::TextId id = call[0].isNull() ? script::TextId{} : namedLine(talk, call);
    if (!id && !call[0].isNull()) return noSuchLine(talk, call[0].asText());
    std::erase_if(talk.conversation.resting, [&](const RestingPose& pose) { return pose.character == call.self(); });
    if (id) talk.conversation.resting.push_back({call.self(), talk.runtime.program[id].id});
    return Outcome::done();
}

} // namespace

Result<Value> recallLine(Talk& talk, script::TextId id) {
    script::Runtime& runtime = talk.runtime;
    const script::Text& text = runtime.program[id];
    std::vector<Value> values;
    for (const std::string& name : text.placeholders) {
        const script::GlobalId global = lookUp(runtime.program.globalNames, name);
        const Value value =
            global ? runtime.globals[global.index] : Value::of(lookUp(runtime.program.thingNames, name));
        if (value.isUndefined() || (!global && value.isNull()))
            return failure("", cat("the line '", text.id, "' shows [", name, "], which is not a global here"));
        values.push_back(value);
    }
    script::Line* line = runtime.heap.line(id, text.source, values.size());
    std::copy(values.begin(), values.end(), line->values().begin());
    return Value::of(line);
}

void addSpeakCommands(script::Vocabulary& vocabulary) {
    using namespace script;
    vocabulary.add("character", Command{.name = "speak",
                                        .parameters = {{"line", types::string}},
                                        .help = "Says the line that has this id, or else this subtitle.",
                                        .run = bound<speakLine>,
                                        .traced = false});
    vocabulary.add("character", Command{"rest",
                                        {{"line", types::string | types::null, Data()}},
                                        "Between lines, holds the face as that line begins. With none, it is neutral.",
                                        bound<restFace>});
}

} // namespace troupe::talk
