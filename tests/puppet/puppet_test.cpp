#include "base/text.hpp"
#include "formats/puppet/part_name.hpp"
#include "formats/puppet/puppet.hpp"
#include "support/places.hpp"

#include <gtest/gtest.h>

namespace troupe::talk {
namespace {

using namespace std::chrono_literals;
using screenplay::Mouth;
using Columns = std::vector<int>;

/// Each picture of these puppets is a bar in a column of its own, so its place tells which it is.
std::string bar(int column) {
    return cat("<rect x='", column, "' width='1' height='9'/>");
}

std::string page(std::string_view content) {
    return cat("<svg xmlns='http://www.w3.org/2000/svg' xmlns:inkscape='http://www.inkscape.org/namespaces/inkscape' "
               "viewBox='0 0 40 1080'>",
               content, "</svg>");
}

class Puppets : public ::testing::Test {
protected:
    /// The pictures take the columns from 0 on.
    Result<Puppet> folderOf(std::initializer_list<const char*> names) {
        int column = 0;
        for (const char* name : names) story.write(cat("penny/", name, ".svg"), page(bar(column++)));
        return formats::readPuppet(story.path(), "Penny\\");
    }

    testing::Scratch story;
};

Columns shown(const Result<Puppet>& puppet, const std::vector<Acting>& cast) {
    EXPECT_TRUE(puppet) << describe(puppet.error());
    Columns columns;
    if (puppet)
        for (const PuppetCel& cel : faceRecord(*puppet, cast)) columns.push_back(static_cast<int>(cel.x));
    return columns;
}

Columns shown(const Result<Puppet>& puppet, const Face& face) {
    return shown(puppet, {Acting{.face = face}});
}

TEST(PartNames, TheUsualWaysOfNamingAPictureReadAlike) {
    for (const char* path : {"mouth/happy A", "Mouth_A_happy", "mouth.happy.a", "03 mouth/happy/mouth-A"}) {
        const formats::PartName name = formats::readPartName(path);
        EXPECT_EQ(name.layer, "mouth") << path;
        EXPECT_EQ(name.words, (std::vector<std::string>{"a", "happy"})) << path;
    }
    EXPECT_EQ(formats::readPartName("left_arm").layer, "left_arm");
    EXPECT_EQ(formats::readPartName("arms/wave02").frame, 2);
    for (const char* path : {"@left/jaw/b", "jaw.b@left", "Stance_Left/jaw_B"})
        EXPECT_EQ(formats::readPartName(path).stance, "left") << path;
}

TEST_F(Puppets, LayersLieInTheUsualOrderUnlessTheyAreNumbered) {
    EXPECT_EQ(shown(folderOf({"arms", "body", "eyes", "head"}), Face{}), (Columns{1, 3, 2, 0}));
    std::filesystem::remove_all(story.path() / "penny");
    EXPECT_EQ(shown(folderOf({"2 arms", "10 body"}), Face{}), (Columns{0, 1}));
}

TEST_F(Puppets, AMouthThatWasNotDrawnTakesTheNearestThatWas) {
    const auto puppet = folderOf({"mouth/A", "mouth/B", "mouth/D", "mouth/F"});
    const Columns expected{0, 1, 2, 2, 3, 3, 1, 1, 0};
    for (std::size_t mouth = 0; mouth < expected.size(); ++mouth)
        EXPECT_EQ(shown(puppet, Face{.mouth = static_cast<Mouth>(mouth)}), Columns{expected[mouth]}) << mouth;
}

TEST_F(Puppets, TwoMouthsAreEnough) {
    const auto puppet = folderOf({"mouth_closed", "mouth_open"});
    EXPECT_EQ(shown(puppet, Face{.mouth = Mouth::A}), Columns{0});
    EXPECT_EQ(shown(puppet, Face{.mouth = Mouth::E}), Columns{1});
}

TEST_F(Puppets, AMoodChangesOnlyTheLayersThatHaveIt) {
    const auto puppet =
        folderOf({"mouth/X", "mouth/X sad", "mouth/D", "eyes/open", "eyes/sad", "eyes/closed", "tears/sad"});
    EXPECT_EQ(shown(puppet, Face{.mood = "unheard of"}), (Columns{0, 3}));
    EXPECT_EQ(shown(puppet, Face{.mood = "sad"}), (Columns{1, 4, 6}));
    EXPECT_EQ(shown(puppet, Face{.mouth = Mouth::D, .blink = 1, .mood = "sad"}), (Columns{2, 5, 6}));
}

TEST_F(Puppets, AGesturePlaysItsFramesInOrder) {
    const auto puppet = folderOf({"arms/rest", "arms/wave1", "arms/wave2", "arms/wave10"});
    for (const auto& [time, column] : {std::pair{0ms, 1}, {400ms, 2}, {957ms, 3}})
        EXPECT_EQ(shown(puppet, Face{.gesture = "wave", .gestureTime = time}), Columns{column});
}

TEST_F(Puppets, ANodNeedsNoArt) {
    const auto puppet = folderOf({"body", "head"});
    const auto cels = faceRecord(*puppet, std::array{Acting{.face = {.gesture = "nod", .gestureTime = 264ms}}});
    EXPECT_EQ(cels[0].y, 0);
    EXPECT_GT(cels[1].y, 5);
}

TEST_F(Puppets, EachStanceFollowsItsOwnFace) {
    const auto puppet = folderOf({"body", "@left/jaw/X", "@left/jaw/D", "@right/jaw/X", "@right/jaw/D"});
    const Face open{.mouth = Mouth::D};
    EXPECT_EQ(shown(puppet, {{"left", open}, {"right"}}), (Columns{0, 2, 3}));
    EXPECT_EQ(shown(puppet, {{"right", open}, {"left"}}), (Columns{0, 1, 4}));
    EXPECT_EQ(shown(puppet, {{"right"}}), (Columns{0, 3}));
}

TEST_F(Puppets, AFlatBackgroundIsAMatteAndAPaintedOneIsDrawn) {
    const std::string flat = "<rect width='40' height='1080' fill='magenta'/>";
    story.write("penny/background.svg", page(flat));
    EXPECT_EQ(shown(folderOf({"body"}), Face{}).size(), 1);
    story.write("penny/background.svg", page(flat + bar(3)));
    EXPECT_EQ(shown(folderOf({"body"}), Face{}).size(), 2);
}

TEST_F(Puppets, ElevenLayersAreTheLimit) {
    EXPECT_EQ(shown(folderOf({"a", "b", "c", "d", "e", "f", "g", "h", "i", "j", "k"}), Face{}).size(), 11);
    EXPECT_EQ(folderOf({"l"}).error().message, "this puppet has 12 layers, and the limit is 11");
}

TEST_F(Puppets, ALayeredDrawingGivesItsHiddenAlternativesAndNotItsSketch) {
    story.write("penny.svg",
                page(cat("<g id='sketch' style='display:none'>", bar(9), "</g>", "<g id='head'><g id='ear'>", bar(0),
                         "</g><g id='g7'>", bar(1), "</g></g>", "<g id='layer2' inkscape:label='Mouth'><g id='X'>",
                         bar(2), "</g><g id='D' style='display:none'>", bar(3), "</g></g>",
                         "<g id='eyes.blink' display='none'>", bar(4), "</g>")));
    const auto puppet = formats::readPuppet(story.path(), "penny.svg");
    EXPECT_EQ(shown(puppet, Face{}), (Columns{0, 2}));
    EXPECT_EQ(shown(puppet, Face{.mouth = Mouth::D, .blink = 1}), (Columns{0, 3, 4}));
}

TEST_F(Puppets, AnAsepriteFilesTagsNameItsPictures) {
    TROUPE_NEEDS_CORPUS();
    std::filesystem::copy(testing::corpusFolder() / "aseprite/layers_and_tags.aseprite", story.path() / "a.aseprite");
    const auto puppet = formats::readPuppet(story.path(), "a.aseprite");
    ASSERT_TRUE(puppet) << describe(puppet.error());
    EXPECT_TRUE(puppet->pixelArt);
    EXPECT_NE(faceRecord(*puppet, std::array{Acting{}}),
              faceRecord(*puppet, std::array{Acting{.face = {.gesture = "t", .gestureTime = 900ms}}}));
}

TEST_F(Puppets, AuthoredRecordsWinOverTheLipSync) {
    story.write("penny/penny1.007.face", "# A double take.\r\n0 mouth/F\r\n0.1\thead/* 20 0\r\n0.2 mouth/-\r\n");
    const auto puppet = folderOf({"head", "mouth/X", "mouth/F"});
    EXPECT_EQ(shown(puppet, {{.line = "penny1.007"}}), (Columns{0, 2}));
    EXPECT_EQ(shown(puppet, {{.line = "penny1.007", .lineTime = 99ms}}), (Columns{20, 2}));
    EXPECT_EQ(shown(puppet, {{.line = "penny1.007", .lineTime = 198ms}}), Columns{20});
    EXPECT_EQ(shown(puppet, {{.line = "another"}}), (Columns{0, 1}));
}

TEST_F(Puppets, ARecordOfAPictureThatIsNotThereIsRefused) {
    story.write("penny/a.face", "0 mouth/X\n1 mouth/Q\n");
    const Diagnostic error = folderOf({"mouth/X"}).error();
    EXPECT_EQ(error.place.line, 2);
    EXPECT_EQ(error.message, "the puppet has no picture 'mouth/Q'");
}

} // namespace
} // namespace troupe::talk
