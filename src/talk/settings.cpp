#include "talk/settings.hpp"

#include <algorithm>

namespace troupe::talk {

using script::Outcome;
using script::Value;

namespace {

Value readVolume(Talk& talk, Value) {
    return Value::number(settingsOf(talk).volume);
}

template <bool Preferences::*which>
Value readSwitch(Talk& talk, Value) {
    return Value::boolean(settingsOf(talk).*which);
}

template <Value Conversation::*which>
Outcome assignSetting(Talk& talk, Value, Value value) {
    talk.conversation.*which = value;
    return Outcome::done();
}

} // namespace

Preferences settingsOf(const Talk& talk) {
    const Conversation& assigned = talk.conversation;
    Preferences settings = talk.preferences;
    if (assigned.volume.asNumber() == assigned.volume.asNumber())
        settings.volume = std::clamp(assigned.volume.asNumber(), 0.0, loudestVolume);
    if (assigned.subtitles.isBoolean()) settings.subtitles = assigned.subtitles.isTrue();
    if (assigned.clickToAdvance.isBoolean()) settings.clickToAdvance = assigned.clickToAdvance.isTrue();
    return settings;
}

void prefer(Talk& talk, const Preferences& preferences) {
    if (preferences.volume != talk.preferences.volume) talk.conversation.volume = {};
    if (preferences.subtitles != talk.preferences.subtitles) talk.conversation.subtitles = {};
    if (preferences.clickToAdvance != talk.preferences.clickToAdvance) talk.conversation.clickToAdvance = {};
    talk.preferences = preferences;
}

void turnVolume(Talk& talk, int volume) {
    // A script can read it, so a save must hold it too.
    talk.conversation.volume = Value::number(volume);
    talk.preferences.volume = volume;
    talk.runtime.emit("volume", Data::Record{{"level", volume}});
}

void addSettings(script::Vocabulary& vocabulary) {
    using namespace script;
    vocabulary.group("settings").help = "The player's settings. What a story assigns lasts for that playthrough.";
    vocabulary.add("settings", Property{"volume", types::number, "From 0 to 9, as the digit keys set it.",
                                        bound<readVolume>, bound<assignSetting<&Conversation::volume>>});
    vocabulary.add("settings", Property{"subtitles", types::boolean, "Whether lines that have a voice are shown too.",
                                        bound<readSwitch<&Preferences::subtitles>>,
                                        bound<assignSetting<&Conversation::subtitles>>});
    vocabulary.add("settings", Property{"clickToAdvance", types::boolean, "Whether a click ends the present line.",
                                        bound<readSwitch<&Preferences::clickToAdvance>>,
                                        bound<assignSetting<&Conversation::clickToAdvance>>});
}

} // namespace troupe::talk
