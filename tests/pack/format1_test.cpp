#include "packs.hpp"
#include "rig/appearance.hpp"

// The sample was built from tests/pack/story by the release that brought in format 1. It is never built again.
namespace troupe::testing {
namespace {

std::filesystem::path sampleFile(const std::string& name) {
    return sourceFolder() / "tests/pack/format1" / name;
}

std::string sampleBytes(const std::string& name) {
    return got(formats::readFile(sampleFile(name), formats::mebibyte));
}

stage::Image pictureInStory(const std::string& name) {
    return got(formats::readImage(smallStory() / name));
}

} // namespace

TEST(Format1, TheSampleHasEveryKindOfSectionThatTheFormatBeganWith) {
    const std::string bytes = sampleBytes("sample.troupack");
    const world::Pack opened = got(world::Pack::open(bytes));
    EXPECT_EQ(opened.format(), 1);
    for (const std::string_view kind : std::span(pack::knownKinds).first(17))
        EXPECT_FALSE(opened.sectionsOf(kind).empty()) << kind;
}

TEST(Format1, TheSamplePlaysInBothItsLanguages) {
    for (const char* locale : {"en", "fr"}) {
        const formats::Finished run =
            runTroupe({"run", sampleFile("sample.troupack"), "--choose", "1", "--locale", locale});
        EXPECT_EQ(run.out + run.err, sampleBytes(cat(locale, ".txt")));
    }
}

TEST(Format1, TheSampleGivesBackWhatItWasBuiltFrom) {
    const std::string bytes = sampleBytes("sample.troupack");
    const world::Pack opened = got(world::Pack::open(bytes));
    const world::MadeStory made = opened.story();
    ASSERT_TRUE(made.story);
    const world::Story& story = *made.story;
    EXPECT_EQ(story.manifest.title, "Sample");
    EXPECT_EQ(story.manifest.version.text(), "1.2");
    EXPECT_EQ(story.manifest.windowHeight, 180);
    EXPECT_EQ(story.manifest.limits.heapBytes, 16 * formats::mebibyte);

    // The sample was built with a tolerance of 2, which only backdrops have.
    const stage::Image quay = pictureInStory("art/quay.png");
    EXPECT_EQ(differingPixels(*story.staging.images.at(0), quay, 2), 0);
    EXPECT_GT(differingPixels(*story.staging.images.at(0), quay), 0);
    EXPECT_TRUE(story.media.images.at("art/coin.png").pixels == pictureInStory("art/coin.png").pixels);
    EXPECT_EQ(story.staging.depthLayers.at(0)->levels.at(11 * 48 + 21), 30 * 257);
    EXPECT_EQ(story.staging.sprites.at(1)->millimetresPerPixel, 1700.0 / 16);
    EXPECT_EQ(story.staging.sprites.at(0)->findPose("walk")->steps.size(), 2);
    EXPECT_EQ(story.staging.scenery.paths.at(0).name, "Round");
    EXPECT_TRUE(story.staging.images.at(1)->at(0, 0) == pictureInStory("art/tiles.png").at(0, 0));
    ASSERT_EQ(story.media.puppets.size(), 1);
    EXPECT_EQ(story.media.puppets[0].tracks.at("wave").at(0).dy, -1);

    const rig::Model& flag = story.rigging.builds.at(0)->model;
    EXPECT_EQ(flag.clips.at(0).name, "flap");
    EXPECT_EQ(flag.appearance->meshes.at(0).corners.size(), 3);
    EXPECT_TRUE(flag.appearance->textures.at(0).levels.at(0).pixels == pictureInStory("art/tiles.png").pixels);
    EXPECT_TRUE(story.tunes.files.contains("sounds/jig.mid"));

    EXPECT_TRUE(opened.sound("sounds/bell.wav") == got(formats::readFile(smallStory() / "sounds/Bell.wav", 9999)));
    EXPECT_EQ(story.media.voices.all().at("fr/hello").length, Millis{400});
    EXPECT_EQ(opened.lips("voice/en/hello.wav").value_or(world::PackedLips{}).text, "Good morning.");
    const screenplay::MouthTrack authored = opened.lips("voice/fr/hello.wav").value_or(world::PackedLips{}).mouths;
    EXPECT_EQ(screenplay::mouthAt(authored, Millis{200}), screenplay::Mouth::D);
}

} // namespace troupe::testing
