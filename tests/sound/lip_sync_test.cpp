#include "sounds.hpp"

#include "formats/sound/lip_sync.hpp"

namespace troupe::formats {
namespace {

using namespace std::chrono_literals;

/// The mouth of each face record, as letters.
std::string recordsOf(const std::filesystem::path& file, std::string_view text) {
    Result<SoundReader> sound = SoundReader::open(file);
    const screenplay::MouthTrack track = mouthsFromSound(spectrumOf(*sound), text, "en");
    std::string letters;
    for (Millis at{0}; at < sound->format().length(); at += screenplay::facePeriod)
        letters += letterOf(mouthAt(track, at));
    return letters;
}

std::string recordsOfSpeech(const std::string& said, std::string_view text) {
    const testing::Scratch folder;
    EXPECT_EQ(runProgram({"espeak-ng", "-m", "-v", "en-us+f4", "-w", folder.path() / "a.wav", said})->status, 0);
    return recordsOf(folder.path() / "a.wav", text);
}

/// The shapes in order, without their lengths, and leaving out all but `kept`.
std::string shapesIn(std::string records, std::string_view kept) {
    records.erase(std::unique(records.begin(), records.end()), records.end());
    std::erase_if(records, [&](char letter) { return kept.find(letter) == std::string_view::npos; });
    return records;
}

TEST(LipSync, TheLipsMeetOnEachPAndBAndM) {
    TROUPE_NEEDS_PROGRAM("espeak-ng", "--version");
    const std::string text = "A happy baby saw my five lemons.";
    EXPECT_EQ(shapesIn(recordsOfSpeech(text, text), "AG"), "AAAAGGA");
}

TEST(LipSync, TheMouthRestsThroughAPauseThatTheTextDoesNotShow) {
    TROUPE_NEEDS_PROGRAM("espeak-ng", "--version");
    const std::string records = recordsOfSpeech("I saw <break time='1s'/> a star", "I saw a star");
    const std::size_t pause = records.find(std::string(28, 'X'));
    ASSERT_NE(pause, std::string::npos) << records;
    EXPECT_GT(pause, 8) << records;
    EXPECT_NE(records.find('D', pause), std::string::npos) << records;
}

TEST(LipSync, TheWrongTextGivesWayToTheSound) {
    TROUPE_NEEDS_PROGRAM("espeak-ng", "--version");
    const std::string said = "She sees the sea, so she says.";
    EXPECT_EQ(recordsOfSpeech(said, "Papa mama baba papa mama baba"), recordsOfSpeech(said, ""));
}

TEST(LipSync, SilenceNeverOpensTheMouth) {
    const testing::Scratch folder;
    const auto file = folder.write("a.wav", encodeWav(std::vector<std::int16_t>(16000), 16000, 1));
    EXPECT_EQ(shapesIn(recordsOf(file, "Hallo, are you all right?"), "BCDEFGH"), "");
}

TEST(LipSync, AVoiceTooShortForItsTextStillGivesATrack) {
    const testing::Scratch folder;
    for (const Millis length : {1ms, 12ms, 60ms})
        EXPECT_EQ(std::ssize(recordsOf(folder.write("a.wav", testing::toneWav(200, length)), "Many more words")),
                  (length + 32ms) / 33ms);
}

TEST(LipSync, TheFirstContactRecordingShowsItsWords) {
    TROUPE_NEEDS_CORPUS();
    const std::string records = recordsOf(
        testing::corpusFolder() / "scenes/first-contact/contact_i_85c3283507e7ef2f.wav", "All clear. Keep moving.");
    // The two l's, the pause, then p and m as one closure, "oo" and v.
    EXPECT_EQ(shapesIn(records.substr(records.find_first_not_of('X')), "AFGHX"), "HHXAFGX") << records;
}

} // namespace
} // namespace troupe::formats
