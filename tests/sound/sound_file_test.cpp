#include "sounds.hpp"

#include "formats/sound/rhubarb.hpp"
#include "formats/sound/scratch_ledger.hpp"
#include "formats/sound/sound_folder.hpp"
#include "formats/sound/sound_length.hpp"
#include "formats/sound/voice_index.hpp"

namespace troupe::formats {
namespace {

using namespace std::chrono_literals;
using screenplay::Mouth;
using testing::Scratch;
using testing::toneWav;

TEST(SoundFiles, EveryFormatGivesTheSameLengthAndSound) {
    TROUPE_NEEDS_PROGRAM("ffmpeg", "-version");
    const Scratch folder;
    const std::string source = folder.write("source.wav", toneWav(440, 2598ms));
    std::vector<std::string> command{"ffmpeg", "-v", "error", "-i", source};
    const std::vector<std::vector<std::string>> forms{{"a.flac"},
                                                      {"a.ogg"},
                                                      {"a.mp3"},
                                                      {"a.opus"},
                                                      {"-q:a", "0", "variable.mp3"},
                                                      {"-c:a", "libopus", "opus.ogg"},
                                                      {"-c:a", "pcm_s24le", "-ar", "96000", "deep.wav"},
                                                      {"-c:a", "pcm_f32le", "float.wav"}};
    for (const auto& form : forms) {
        command.insert(command.end(), form.begin(), form.end() - 1);
        command.push_back(folder.path() / form.back());
    }
    ASSERT_EQ(runProgram(command)->status, 0);
    SoundFolder sounds(folder.path());
    for (const auto& form : forms) {
        const auto format = measureSound(folder.path() / form.back());
        ASSERT_TRUE(format) << describe(format.error());
        EXPECT_EQ(format->length(), 2598ms) << form.back();
        std::array<screenplay::StereoFrame, 1> crest;
        sounds.read(form.back(), format->rate + format->rate / 1760, crest);
        EXPECT_NEAR(crest[0].right, 0.5, 0.03) << form.back();
    }
}

TEST(SoundFiles, AnMp3ThatDoesNotStateItsLengthIsNeverCutShort) {
    TROUPE_NEEDS_PROGRAM("ffmpeg", "-version");
    const Scratch folder;
    const auto measured = [&](const char* option, const char* value) {
        const std::string path = folder.path() / "a.mp3";
        // The first packet is noise, which takes many more bits than the silence after it.
        const char* source = "aevalsrc=random(0)*lt(t\\,0.2):d=3";
        EXPECT_TRUE(runProgram({"ffmpeg", "-y", "-f", "lavfi", "-i", source, option, value, "-write_xing", "0", path}));
        return measureSound(path);
    };
    EXPECT_NEAR(toSeconds(measured("-b:a", "64k")->length()), 3, 0.06);
    EXPECT_TRUE(measured("-q:a", "4").error().message.ends_with("does not state its length"));
}

TEST(SoundFiles, AnOggIsMeasuredFromItsPagesAlone) {
    const Scratch folder;
    const auto path = folder.write("a.ogg", *convertToOgg(toneWav(300, 1234ms, 16000), "a"));
    EXPECT_EQ(formatFromHeaders(path), SoundReader::open(path)->format());
    EXPECT_EQ(measureSound(path)->length(), 1234ms);
}

TEST(SoundFiles, WhatIsNoSoundIsRefusedByName) {
    const Scratch folder;
    for (const std::string& bytes : {std::string(), std::string("not a sound"), encodeWav({}, 48000, 1),
                                     convertToOgg(toneWav(300, 500ms), "a")->substr(0, 200)}) {
        const auto format = measureSound(folder.write("bad.ogg", bytes));
        ASSERT_FALSE(format);
        EXPECT_TRUE(format.error().place.file.ends_with("bad.ogg"));
    }
}

TEST(SoundFiles, AMissingSoundIsSilentAndReportedOnce) {
    const Scratch folder;
    SoundFolder sounds(folder.path());
    std::array<screenplay::StereoFrame, 1> frame{{{1, 1}}};
    sounds.read("gone.wav", 0, frame);
    sounds.read("gone.wav", 1, frame);
    EXPECT_EQ(frame[0].left, 0);
    EXPECT_EQ(sounds.takeProblems().size(), 1);
}

TEST(Voices, AreFoundByLocaleIdAndGender) {
    const Scratch story;
    for (const char* name : {"Voice/en/mara.007.WAV", "Voice/en/mara.007.female.wav", "Voice/pt/act 1/Mara.007.wav"})
        story.write(name, toneWav(200, 100ms, 8000));
    Diagnostics diagnostics;
    const screenplay::Voices voices = indexVoices(story.path(), diagnostics);
    EXPECT_TRUE(diagnostics.empty());
    EXPECT_EQ(voices.find("en", "en", "mara.007", "male")->file, "Voice/en/mara.007.WAV");
    EXPECT_EQ(voices.find("en", "en", "mara.007", "female")->file, "Voice/en/mara.007.female.wav");
    EXPECT_EQ(voices.find("pt_BR", "en", "mara.007", "female")->locale(), "pt");
    EXPECT_EQ(voices.find("ja", "en", "mara.007", "")->locale(), "en");
    EXPECT_EQ(voices.find("en", "en", "mara.008", ""), nullptr);
}

TEST(Voices, ARecordingWinsOverAScratchVoice) {
    const Scratch story;
    story.write("voice/en/a.wav", toneWav(200, 100ms));
    ScratchLedger ledger(story.path());
    ledger.record("voice/en/a.wav", toneWav(200, 100ms), 0);
    ASSERT_TRUE(ledger.save());
    story.write("voice/en/take 2/a.ogg", *convertToOgg(toneWav(200, 300ms), "a"));
    Diagnostics diagnostics;
    EXPECT_EQ(indexVoices(story.path(), diagnostics).findExact("en", "a", "")->length, 300ms);
}

TEST(Voices, ThoseThatCannotPlayAreReported) {
    const Scratch story;
    story.write("voice/stray.wav", toneWav(200, 100ms));
    story.write("voice/en/phone.m4a", "?");
    story.write("voice/en/broken.wav", "RIFF");
    story.write("voice/en/._broken.wav", "what macOS leaves");
    Diagnostics diagnostics;
    EXPECT_TRUE(indexVoices(story.path(), diagnostics).all().empty());
    EXPECT_EQ(diagnostics.size(), 3);
}

const screenplay::MouthTrack threeCues{{50ms, Mouth::D}, {270ms, Mouth::A}, {470ms, Mouth::X}};

TEST(Rhubarb, AllThreeFormsReadAlike) {
    for (const std::string& text : std::vector<std::string>{
             "0.00\tX\n0.05\tD\n0.27\tA\n0.47\tX\n", "Time;Shape\n\n0,05;d\n\"0,27\";\"A\";\n0,47;X",
             R"({"metadata": {"duration": 0.47}, "mouthCues": [{"start": 0.05, "end": 0.27, "value": "D"},
                 {"start": 0.27, "end": 0.47, "value": "A"}]})",
             R"(<?xml version="1.0"?><rhubarbResult><mouthCues><mouthCue start="0.05" end="0.27">D</mouthCue>
                 <mouthCue start="0.27" end="0.47">A</mouthCue></mouthCues></rhubarbResult>)",
             writeRhubarb(threeCues, 600ms)}) {
        const auto track = readRhubarb(text, "a");
        ASSERT_TRUE(track) << describe(track.error());
        EXPECT_EQ(*track, threeCues) << text;
    }
}

TEST(Rhubarb, AFaultIsNamedWithItsPlace) {
    const auto faultIn = [](std::string_view text) { return describe(readRhubarb(text, "a.tsv").error()); };
    EXPECT_TRUE(faultIn("0\tX\n0.1\tQ\n").starts_with("a.tsv:2:1: error: \"Q\" is not a mouth shape"));
    EXPECT_TRUE(faultIn("0.5\tB\n0.1\tA\n").starts_with("a.tsv:2:1: error: the cue at 0.1 s comes after"));
    EXPECT_TRUE(faultIn("").starts_with("a.tsv: error: this lip-sync file has no mouth cues"));
    EXPECT_TRUE(faultIn("{\"mouthCues\": [3]}").starts_with("a.tsv: error: cue 1:"));
    EXPECT_TRUE(faultIn("{\n\"mouthCues\": [").starts_with("a.tsv:2:"));
}

TEST(Rhubarb, AFileBesideTheVoiceWinsOverItsSound) {
    const Scratch story;
    story.write("a.female.wav", toneWav(200, 600ms));
    story.write("a.female.tsv", "\xEF\xBB\xBF"
                                "0.05\tD\r\n0.27\tA\r\n0.47\tX\r\n");
    EXPECT_EQ(SoundFolder(story.path()).mouths("a.female.wav", "Oooh.", "en"), threeCues);
}

} // namespace
} // namespace troupe::formats
