#include "life/music/music.hpp"

#include "base/text.hpp"
#include "script/archive.hpp"
#include "stage/music.hpp"

#include <algorithm>

namespace troupe::life {
namespace {

bool isSameTune(const Performance& a, const Performance& b) {
    return a.thing == b.thing && a.text == b.text && a.variation == b.variation;
}

std::vector<Note>::const_iterator firstNoteFrom(const Tune& tune, Millis time) {
    return std::partition_point(tune.notes.begin(), tune.notes.end(), [&](const Note& n) { return n.start < time; });
}

} // namespace

std::optional<Music::Moment> Music::now() const {
    if (performances_.empty() || !performances_.back().tune) return std::nullopt;
    const Performance& last = performances_.back();
    for (const stage::Playing& playing : stage_.state.sounds) {
        if (playing.serial != last.serial || playing.stopped < endOfTime || playing.since > runtime_.now()) continue;
        const std::int64_t passes = (runtime_.now() - playing.since) / last.tune->length;
        if (playing.loops || passes == 0) return Moment{&last, &playing, playing.since + passes * last.tune->length};
    }
    return std::nullopt;
}

Result<Tune> Music::tuneOf(const Performance& performance) const {
    if (const auto found = book_.declared.find(performance.thing); found != book_.declared.end())
        return varied(found->second, performance.variation);
    if (const auto found = book_.files.find(midiKey(performance.text)); found != book_.files.end())
        return varied(found->second, performance.variation);
    Result<Tune> read = readNotes(performance.text);
    return read ? varied(std::move(*read), performance.variation) : std::move(read);
}

void Music::settle() {
    const std::optional<Moment> moment = now();
    Millis next = endOfTime;
    std::erase_if(listeners_, [&](const Listener& listener) {
        const bool over = !moment || listener.until <= runtime_.now();
        if (over) runtime_.finish(listener.waiter);
        next = over ? next : std::min(next, listener.until);
        return over;
    });
    if (moment && runtime_.program.handlerFor({}, "note")) {
        const Tune& tune = *moment->performance->tune;
        const auto note = firstNoteFrom(tune, std::max(raisedUntil_, runtime_.now()) - moment->passStart);
        if (note != tune.notes.end())
            next = std::min(next, moment->passStart + note->start);
        else if (moment->playing->loops && !tune.notes.empty())
            next = std::min(next, moment->passStart + tune.length + tune.notes.front().start);
    }
    if (next == alarm_) return;
    if (alarm_ < endOfTime) runtime_.cancel(alarm_, {id});
    alarm_ = next;
    if (alarm_ < endOfTime) runtime_.schedule(alarm_, {id});
}

void Music::ring(const script::Alarm&) {
    alarm_ = endOfTime;
    if (const std::optional<Moment> moment = now(); moment && raisedUntil_ <= runtime_.now()) {
        const Tune& tune = *moment->performance->tune;
        const Millis at = runtime_.now() - moment->passStart;
        for (auto note = firstNoteFrom(tune, at); note != tune.notes.end() && note->start == at; ++note) {
            const script::Value arguments[] = {script::Value::number(note->pitch), script::Value::number(note->part),
                                               script::Value::number(toSeconds(note->held))};
            runtime_.raise({}, "note", arguments);
        }
        raisedUntil_ = runtime_.now() + Millis{1};
    }
    settle();
}

void Music::abandoned(script::Waiter waiter) {
    std::erase_if(listeners_, [&](const Listener& listener) { return listener.waiter == waiter; });
    settle();
}

script::Outcome Music::play(script::Call& call) {
    const Result<Variation> variation = variationFrom([&](std::string_view name) {
        const std::vector<script::Value>* given = call.modifier(name);
        return given == nullptr ? script::Value{} : given->empty() ? script::Value::boolean(true) : given->front();
    });
    if (!variation) return script::Outcome::failed(variation.error().message);
    Performance wanted{0, call[0].asThing(), std::string(call[0].asText()), *variation};
    const bool isTune = wanted.thing || book_.files.contains(midiKey(wanted.text)) || looksLikeNotes(wanted.text);
    if (!isTune && *variation != Variation{})
        return script::Outcome::failed(
            cat("'", wanted.text, "' is no tune, MIDI file or note string, so it cannot be varied"));

    const std::optional<Moment> moment = now();
    const bool goesOn = isTune && moment && moment->playing->loops && isSameTune(*moment->performance, wanted) &&
                        !call.modifier("once");
    if (isTune && !goesOn) {
        Result<Tune> tune = tuneOf(wanted);
        if (!tune) return script::Outcome::failed(tune.error().message);
        wanted.tune = std::make_shared<const Tune>(std::move(*tune));
    }
    // The stage lets a looping piece of the same name go on, so each start of a tune has a name of its own.
    const std::uint64_t serial = goesOn ? moment->performance->serial : stage_.state.soundsStarted + 1;
    const std::uint64_t playing = stage::playMusic(stage_, call, isTune ? cat("(tune ", serial, ")") : wanted.text);
    call.kept = script::Value::number(static_cast<double>(playing));
    if (goesOn) return script::Outcome::done();

    for (Listener& listener : listeners_) listener.until = runtime_.now();
    std::erase_if(performances_, [&](const Performance& old) {
        const std::vector<stage::Playing>& sounds = stage_.state.sounds;
        return std::none_of(sounds.begin(), sounds.end(), [&](const auto& each) { return each.serial == old.serial; });
    });
    wanted.serial = serial;
    if (isTune) performances_.push_back(std::move(wanted));
    raisedUntil_ = runtime_.now();
    settle();
    return script::Outcome::done();
}

script::Outcome Music::stop(script::Call& call) {
    const std::vector<script::Value>* fade = call.modifier("fade");
    stage::stopMusic(stage_, fromSeconds((fade != nullptr ? fade->front() : call[0]).asNumber()));
    settle();
    return script::Outcome::done();
}

void Music::endPlaying(const script::Scope& scope) {
    constexpr Millis handsLifting{150};
    const std::vector<stage::Playing>& sounds = stage_.state.sounds;
    const auto own = std::find_if(sounds.begin(), sounds.end(), [&](const stage::Playing& each) {
        return scope.kept.isNumber() && static_cast<double>(each.serial) == scope.kept.asNumber();
    });
    if (own == sounds.end() || own->stopped < endOfTime) return;
    // The last chord of a tune that has come to its end is left to ring.
    if (!performances_.empty() && performances_.back().serial == own->serial && !now()) return;
    stage::stopMusic(stage_, std::max(handsLifting, own->fadeIn));
    settle();
}

script::Outcome Music::wait(script::Call& call) {
    const std::optional<Moment> moment = now();
    if (!moment || !call.waiter) return script::Outcome::done();
    listeners_.push_back({call.waiter, moment->passStart + moment->performance->tune->length});
    settle();
    return script::Outcome::waiting();
}

script::Outcome Music::held(script::Call& call) {
    std::vector<int> pitches;
    if (const std::optional<Moment> moment = now()) {
        const Millis at = runtime_.now() - moment->passStart;
        for (const Note& note : moment->performance->tune->notes) {
            if (note.start > at) break;
            if (at < note.start + note.held && (call[0].isNull() || call[0].asNumber() == note.part))
                pitches.push_back(note.pitch);
        }
    }
    std::sort(pitches.begin(), pitches.end());
    pitches.erase(std::unique(pitches.begin(), pitches.end()), pitches.end());
    return script::Outcome::done(runtime_.toValue(Data::List(pitches.begin(), pitches.end())));
}

script::Value Music::tuneNow(script::Value) const {
    const std::optional<Moment> moment = now();
    if (!moment) return {};
    const Performance& playing = *moment->performance;
    return playing.thing ? script::Value::of(playing.thing) : runtime_.toValue(playing.text);
}

script::Value Music::length(script::Value) const {
    const std::optional<Moment> moment = now();
    return script::Value::number(moment ? toSeconds(moment->performance->tune->length) : 0);
}

script::Value Music::position(script::Value) const {
    const std::optional<Moment> moment = now();
    return script::Value::number(moment ? toSeconds(runtime_.now() - moment->passStart) : 0);
}

void Music::describe(script::Archive& archive) {
    using Purpose = script::Archive::Purpose;
    if (archive.purpose() == Purpose::Mark) return;
    if (archive.purpose() != Purpose::Snapshot && !archive.reading() && performances_.empty()) return;
    if (archive.reading()) former_ = performances_;
    archive.list("tunes", performances_, [&](Performance& each) {
        Variation& variation = each.variation;
        archive.field("serial", each.serial);
        archive.field("tune", each.thing);
        archive.field("text", each.text);
        archive.field("inverted", variation.inverted);
        archive.field("semitones", variation.semitones, -highestPitch, highestPitch);
        archive.field("speed", variation.speed);
        if (!archive.require(variation.speed >= slowestTune && variation.speed <= fastestTune, "a tune's speed"))
            variation.speed = 1;
        archive.optional("voice", variation.instrument, [&](Instrument& instrument) {
            auto index = static_cast<std::size_t>(instrument);
            archive.word("name", index, instrumentNames);
            instrument = static_cast<Instrument>(index);
        });
    });
    archive.list("listeners", listeners_, [&](Listener& listener) {
        archive.field("waiter", listener.waiter);
        archive.instant("until", listener.until);
    });
    archive.instant("raisedUntil", raisedUntil_);
    archive.instant("alarm", alarm_);
}

void Music::restored() {
    for (Performance& each : performances_) {
        const auto same =
            std::find_if(former_.begin(), former_.end(), [&](const Performance& old) { return isSameTune(old, each); });
        if (same != former_.end())
            each.tune = same->tune;
        else if (Result<Tune> tune = tuneOf(each))
            each.tune = std::make_shared<const Tune>(std::move(*tune));
    }
    former_.clear();
}

void Music::addVocabulary(script::Vocabulary& vocabulary) {
    using script::bound;
    using script::Command;
    using script::Property;
    namespace types = script::types;
    addTuneKind(vocabulary);
    const script::Modifier fade{"fade", {{"seconds", types::number}}};
    Command playing{"play",
                    {{"piece", types::string | types::thingOf("tune")}},
                    "Starts a sound file, a MIDI file, a tune or a note string in place of the last piece. It loops "
                    "unless told `.once()`.",
                    bound<&Music::play>,
                    {{"volume", {{"level", types::number}}},
                     fade,
                     {"once"},
                     {"transpose", {{"semitones", types::number}}},
                     {"invert"},
                     {"speed", {{"factor", types::number}}},
                     {"voice", {{"name", types::string}}}}};
    vocabulary.add("music", playing);
    vocabulary.add(
        "music", Command{"stop", {{"seconds", types::number, 0}}, "Fades the music out.", bound<&Music::stop>, {fade}});
    playing.name = "playing";
    playing.help = "As `play`, and stops the piece when the block is left.";
    playing.end = bound<&Music::endPlaying>;
    vocabulary.add("music", playing);
    vocabulary.add(
        "music",
        Command{"wait", {}, "Waits until the tune ends, comes round again, or is stopped.", bound<&Music::wait>});
    vocabulary.add("music", Command{.name = "held",
                                    .parameters = {{"part", types::number, Data{}}},
                                    .help = "Gives the pitches that are held down now, lowest first.",
                                    .run = bound<&Music::held>,
                                    .traced = false});
    vocabulary.add("music", Property{"tune", types::string | types::thingOf("tune") | types::null,
                                     "The tune, MIDI file or note string that is playing.", bound<&Music::tuneNow>});
    vocabulary.add("music", Property{"length", types::number, "That tune's length in seconds.", bound<&Music::length>});
    vocabulary.add("music", Property{"position", types::number, "How many seconds into it the story is.",
                                     bound<&Music::position>});
    vocabulary.add("", script::EventKind{"note", {"pitch", "part", "seconds"}, "A note of the tune has started."});
}

} // namespace troupe::life
