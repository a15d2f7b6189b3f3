#include "talk/speech.hpp"

#include "base/text.hpp"
#include "script/vm/commands.hpp"
#include "stage/speakers.hpp"
#include "talk/repeat.hpp"
#include "talk/skip.hpp"
#include "talk/voice.hpp"

namespace troupe::talk {

using script::Call;
using script::Outcome;
using script::Value;

namespace {

Data recordWithRoom(std::size_t fields) {
    Data::Record members;
    members.reserve(fields);
    return members;
}

void emitLine(Talk& talk, const Speech& speech, screenplay::Worded line, bool again) {
    script::Runtime& runtime = talk.runtime;
    if (!runtime.reporting || speech.isAnswer) return;
    constexpr std::size_t usualFields = 8;
    Data fields = recordWithRoom(usualFields);
    fields.add("id", speech.id);
    fields.add("speaker", runtime.toData(speech.speaker));
    fields.add("name", speech.speaker.isNull() ? Data() : Data(screenplay::displayName(runtime, speech.speaker)));
    fields.add("addressee", runtime.toData(speech.addressee));
    fields.add("text", std::move(line.text));
    fields.add("spans", screenplay::toData(line.spans));
    fields.add("tags", Data::List(line.tags.begin(), line.tags.end()));
    fields.add("duration", (speech.ends - speech.started).count());
    if (const screenplay::Voice* voice = voiceOf(talk, {speech.id})) fields.add("voice", voice->file);
    if (speech.ticket != 0) fields.add("ticket", speech.ticket);
    if (again) fields.add("again", true);
    runtime.emit("line", std::move(fields));
}

void emitLineEnd(Talk& talk, const Speech& speech, SpeechEnd how) {
    if (!talk.runtime.reporting || speech.isAnswer) return;
    Data fields = recordWithRoom(2);
    fields.add("id", speech.id);
    fields.add("skipped", how == SpeechEnd::Cut);
    talk.runtime.emit("lineEnd", std::move(fields));
}

/// Fills in what a speech takes from the moment that it starts at.
Speech startingNow(Talk& talk, const screenplay::Worded& worded, Speech speech) {
    speech.id = worded.id;
    speech.started = talk.runtime.now();
    speech.ends = std::min(speech.started + timeToSay(talk, worded), endOfTime);
    speech.serial = ++talk.linesStarted;
    speech.dwelt = talk.conversation.dwelt;
    return speech;
}

void keepSpeech(Talk& talk, Speech speech) {
    talk.runtime.schedule(speech.ends, talk.alarm(TalkAlarm::LineEnds));
    talk.speeches.push_back(std::move(speech));
}

Outcome sayShort(Talk& talk, Call& call) {
    return say(talk, call, call[0], call[1], call[2]);
}

Value modifierValue(const Call& call, std::string_view name) {
    const auto* arguments = call.modifier(name);
    return arguments ? (*arguments)[0] : Value{};
}

Outcome sayLabelled(Talk& talk, Call& call) {
    if (!call.modifier("text")) return Outcome::failed("'label' must be followed by '.text(…)'");
    return say(talk, call, call[0], modifierValue(call, "to"), modifierValue(call, "text"));
}

Outcome sayText(Talk& talk, Call& call) {
    return say(talk, call, modifierValue(call, "label"), modifierValue(call, "to"), call[0]);
}

} // namespace

Outcome say(Talk& talk, const Call& call, Value speaker, Value addressee, Value line) {
    script::Runtime& runtime = talk.runtime;
    for (const Value party : {speaker, addressee})
        if (!party.isNull() && !party.isString() &&
            !(party.isThing() && runtime.program.kindOf(party.asThing()).speaks))
            return Outcome::failed(cat("a speaker must be a character or a string, not ", runtime.described(party)));
    if (!speaker.isNull() && runtime.isAlive(call.fiber)) runtime.fibers[call.fiber.index].speaker = speaker;
    screenplay::Worded worded = talk.word(line);
    if (!talk.suitsPlayer(worded)) return Outcome::done();

    Speech speech = startingNow(talk, worded, {line, speaker, addressee, {}, {}, {}, call.waiter, call.fiber});
    rememberReply(talk, speech);
    const bool skipped = skipsLine(talk, call.fiber);
    if (runtime.hosting.lines && !skipped) speech.ticket = runtime.hosting.issue();
    emitLine(talk, speech, std::move(worded), false);
    const script::TextId written = line.isLine() ? line.as<script::Line>()->text : script::TextId{};
    stage::stageLine(talk.stage, {speaker, addressee, skipped ? Millis{0} : speech.ends - speech.started, written});
    if (skipped) {
        emitLineEnd(talk, speech, SpeechEnd::Cut);
        return Outcome::done();
    }
    keepSpeech(talk, std::move(speech));
    return Outcome::waiting();
}

bool sayAnswer(Talk& talk, const Prompt& prompt, Value option, Value answer) {
    if (talk.media.voices.all().empty()) return false;
    const screenplay::Worded worded = talk.word(option);
    if (voiceOf(talk, worded) == nullptr) return false;
    const Speech speech{
        .line = option, .waiter = prompt.waiter, .fiber = prompt.fiber, .isAnswer = true, .answer = answer};
    keepSpeech(talk, startingNow(talk, worded, speech));
    return true;
}

void announce(Talk& talk, const Speech& speech, bool again) {
    emitLine(talk, speech, talk.word(speech.line), again);
}

void endSpeech(Talk& talk, std::size_t index, SpeechEnd how) {
    const Speech speech = std::move(talk.speeches[index]);
    talk.speeches.erase(talk.speeches.begin() + static_cast<std::ptrdiff_t>(index));
    if (talk.speeches.empty()) stage::stageSilence(talk.stage);
    if (how == SpeechEnd::Cut) talk.runtime.cancel(speech.ends, talk.alarm(TalkAlarm::LineEnds));
    talk.runtime.cancelTicket(speech.ticket);
    emitLineEnd(talk, speech, how);
    talk.runtime.finish(speech.waiter, speech.answer);
}

void addSpeechCommands(script::Vocabulary& vocabulary) {
    using namespace script;
    const Parameter text{"text", types::shown};
    const Parameter speaker{"speaker", types::thingOf("character") | types::string | types::null};
    const Modifier to{"to", {{"addressee", speaker.type}}};
    vocabulary.add("", Command{.name = std::string(sayCommand),
                               .parameters = {{"speaker"}, {"addressee"}, text},
                               .run = bound<sayShort>,
                               .traced = false});
    vocabulary.group("dialogue").help = "The long form of a line.";
    vocabulary.add("dialogue", Command{"label",
                                       {speaker},
                                       "Says the `.text` that follows as that speaker.",
                                       bound<sayLabelled>,
                                       {{"text", {text}}, to},
                                       nullptr,
                                       false});
    vocabulary.add("dialogue", Command{"text",
                                       {text},
                                       "Says a line, as narration unless `.label` follows.",
                                       bound<sayText>,
                                       {{"label", {speaker}}, to},
                                       nullptr,
                                       false});
}

} // namespace troupe::talk
