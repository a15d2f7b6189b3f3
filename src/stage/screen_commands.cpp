// Fades, shakes, titles, sounds and music. No script can read any of them back.
#include "base/text.hpp"
#include "stage/music.hpp"
#include "stage/scene.hpp"
#include "stage/words.hpp"

#include <algorithm>

namespace troupe::stage {
namespace {

using script::Call;
using script::Outcome;
using script::Value;

/// The stage does not know how long a sound is, so it keeps only the latest of those that end by themselves.
constexpr std::size_t mostSounds = 32;

Stretch fromNow(const Stage& stage, Value seconds) {
    return {stage.runtime.now(), stage.runtime.now() + fromSeconds(seconds.asNumber())};
}

std::optional<Colour> fadeColour(Value to) {
    if (to.isNumber()) return Colour{.a = static_cast<std::uint8_t>(std::clamp(to.asNumber(), 0.0, 1.0) * 255)};
    if (to.asText() == "clear" || to.asText() == "in") return Colour{};
    return parseColour(to.asText() == "out" ? "black" : to.asText());
}

Outcome fadeCommand(Stage& stage, Call& call) {
    const std::optional<Colour> to = fadeColour(call[0]);
    if (!to) return Outcome::failed(cat("the screen fades to a colour or to \"clear\", not '", call[0].asText(), "'"));
    ScreenEffects& effects = stage.state.effects;
    effects.fadeFrom = fadeAt(effects, stage.runtime.now());
    effects.fadeTo = *to;
    effects.fade = fromNow(stage, call[1]);
    return stage.waitUntil(call, effects.fade.until);
}

Outcome shakeCommand(Stage& stage, Call& call) {
    stage.state.effects.shake = fromNow(stage, call[0]);
    stage.state.effects.shakeStrength = std::clamp(call[1].asNumber(), 0.0, 10.0);
    return stage.waitUntil(call, stage.state.effects.shake.until);
}

Outcome titleCommand(Stage& stage, Call& call) {
    stage.state.effects.title = stage.runtime.printed(call[0]);
    stage.state.effects.titled = fromNow(stage, call[1]);
    return stage.waitUntil(call, stage.state.effects.titled.until);
}

double modifierOr(const Call& call, std::string_view name, double fallback) {
    const std::vector<Value>* arguments = call.modifier(name);
    return arguments == nullptr ? fallback : arguments->front().asNumber();
}

/// With no `file`, it stops all the sounds, or all the music.
void stopPlaying(Stage& stage, bool music, std::string_view file, Millis fadeOut) {
    for (Playing& sound : stage.state.sounds) {
        if (sound.music != music || sound.stopped < endOfTime || (!file.empty() && sound.file != file)) continue;
        sound.stopped = stage.runtime.now();
        sound.fadeOut = fadeOut;
    }
}

void startPlaying(Stage& stage, const Call& call, std::string_view name, bool music, bool loops) {
    std::vector<Playing>& sounds = stage.state.sounds;
    const Millis now = stage.runtime.now();
    const Millis fade = fromSeconds(modifierOr(call, "fade", 0));
    if (music) stopPlaying(stage, true, "", fade);
    std::erase_if(sounds, [&](const Playing& sound) { return sound.stopped + sound.fadeOut < now; });
    if (sounds.size() >= mostSounds) {
        const auto passing = std::find_if(sounds.begin(), sounds.end(), [](const Playing& sound) {
            return sound.stopped < endOfTime || (!sound.loops && !sound.music);
        });
        sounds.erase(passing == sounds.end() ? sounds.begin() : passing);
    }
    sounds.push_back({++stage.state.soundsStarted, std::string(name), now,
                      std::clamp(modifierOr(call, "volume", 1), 0.0, 4.0), music, loops, fade});
}

Outcome playSoundCommand(Stage& stage, Call& call) {
    startPlaying(stage, call, call[0].asText(), false, call.modifier("loop") != nullptr);
    return Outcome::done();
}

Outcome stopSoundCommand(Stage& stage, Call& call) {
    stopPlaying(stage, false, call[0].asText(), fromSeconds(modifierOr(call, "fade", 0)));
    return Outcome::done();
}

} // namespace

std::uint64_t playMusic(Stage& stage, const Call& call, std::string_view name) {
    // A set's `enter` asks for its music each time, and should not start it again.
    for (Playing& sound : stage.state.sounds) {
        if (!sound.music || !sound.loops || sound.stopped < endOfTime || sound.file != name) continue;
        sound.volume = std::clamp(modifierOr(call, "volume", 1), 0.0, 4.0);
        return sound.serial;
    }
    startPlaying(stage, call, name, true, call.modifier("once") == nullptr);
    return stage.state.soundsStarted;
}

void stopMusic(Stage& stage, Millis fadeOut) {
    stopPlaying(stage, true, "", fadeOut);
}

void addScreenCommands(script::Vocabulary& vocabulary) {
    using script::bound;
    using script::Command;
    namespace types = script::types;
    vocabulary.group("screen").help = "Effects on the whole picture.";
    vocabulary.add("screen", Command{"fade",
                                     {{"to", types::string | types::number}, {"seconds", types::number, 1}},
                                     R"(Fades to a colour, to "clear", or to that much black, from 0 to 1.)",
                                     bound<fadeCommand>});
    vocabulary.add("screen", Command{"shake",
                                     {{"seconds", types::number, 0.5}, {"strength", types::number, 1}},
                                     "Shakes the picture.",
                                     bound<shakeCommand>});
    vocabulary.add("screen", Command{"title",
                                     {{"text", types::shown}, {"seconds", types::number, 3}},
                                     "Shows a title over the picture.",
                                     bound<titleCommand>});

    const script::Modifier volume{"volume", {{"level", types::number}}};
    const script::Modifier fade{"fade", {{"seconds", types::number}}};
    vocabulary.group("sound").help = "Sound effects.";
    vocabulary.add("sound", Command{"play",
                                    {{"file", types::string}},
                                    "Starts a sound, and does not wait for it.",
                                    bound<playSoundCommand>,
                                    {volume, fade, {"loop"}}});
    vocabulary.add("sound", Command{"stop",
                                    {{"file", types::string, ""}},
                                    "Stops that sound, or all of them.",
                                    bound<stopSoundCommand>,
                                    {fade}});
    // Its commands are in life/music. It is named here because saved hashes depend on the order of groups.
    vocabulary.group("music").help = "One piece of music at a time.";
}

} // namespace troupe::stage
