#include "playing.hpp"

#include <set>

namespace troupe::talk {
namespace {

using CloseUps = Playing;

std::string drawing(std::initializer_list<const char*> parts) {
    std::string svg = "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 20 1080'>";
    int column = 0;
    for (const char* part : parts)
        svg += cat("<g id='", std::string_view(part), "'><rect x='", column++, "' width='1' height='9'/></g>");
    return svg + "</svg>";
}

std::set<int> columnsOf(const Portrait& portrait) {
    std::set<int> columns;
    for (const PuppetCel& cel : portrait.cels) columns.insert(static_cast<int>(cel.x));
    return columns;
}

TEST_F(CloseUps, ALineLastsAsLongAsItsVoiceUnlessItSaysOtherwise) {
    giveVoice("en/a", 2598ms);
    giveVoice("en/b", 300ms);
    giveVoice("en/b.male", 400ms);
    giveVoice("en/c", 300ms);
    play(R"(Penny "A." #line:a; Penny "B." #line:b; Penny "C." #line:c #lasts:5; Penny "D.")",
         {.playerGender = "male"});
    EXPECT_EQ(heardNow(talk()).at(0).utterance.voice, "voice/en/a.wav");
    pass(60s);
    EXPECT_EQ(logged("line", "duration"), (Texts{"2598", "400", "5000", "1000"}));
}

TEST_F(CloseUps, AStandInSpeaksWithItsMoodAndGestureAndThenRests) {
    play(R"(with Penny.closeUp() { Penny "Aaah, aaah." #mood:Angry #gesture:nod; wait 5 }; wait 5)");
    pass(70ms);
    EXPECT_TRUE(view().portraits.at(0).isStandIn());
    EXPECT_EQ(subtitle(), "Aaah, aaah.");
    EXPECT_FALSE(isShut(face().mouth));
    EXPECT_EQ(face().mood, "angry");
    EXPECT_EQ(face().gesture, "nod");
    EXPECT_EQ(face().gestureTime, 66ms);
    pass(1s);
    EXPECT_EQ(face(), Face{.blink = face().blink});
    pass(5s);
    EXPECT_TRUE(view().portraits.empty());
}

TEST_F(CloseUps, ARestingPoseHoldsALinesFirstRecordUntilItIsDropped) {
    play(R"(function lines() { Penny "Hm." #line:penny1.007 #mood:sly #gesture:fan }
            with Penny.closeUp() { Penny.rest("penny1.007"); wait 3; Penny "Oh!"; wait 1; Penny.rest(); wait 1 })");
    pass(2s);
    EXPECT_EQ(face(), (Face{.blink = face().blink, .mood = "sly", .gesture = "fan"}));
    pass(1500ms);
    EXPECT_EQ(face().mood, "");
    pass(1s);
    EXPECT_EQ(face().mood, "sly");
    pass(1s);
    EXPECT_EQ(face().mood, "");
}

TEST_F(CloseUps, ALineThatOutlastsStoryTimeIsFinishedAtTheChoice) {
    play(R"(with Penny.closeUp() { dialogue.label(Penny).text("Aaah, aaah.").next(); ask("", ["Go"]) })");
    pass(70ms);
    EXPECT_FALSE(isShut(face().mouth));
    pass(2s);
    EXPECT_FALSE(face().speaking);
}

TEST_F(CloseUps, TwoInOnePictureMoveTheRightMouths) {
    folder.write("pair.svg", drawing({"body", "stance-left.mouth.X", "stance-left.mouth.open", "stance-right.mouth.X",
                                      "stance-right.mouth.open"}));
    play(R"(character Penny { puppet: "pair.svg", stance: "right" }
            character Otto { puppet: "pair.svg" }
            with Penny.closeUp(Otto) { Penny "Aaah."; Otto "Aaah."; Penny "Aaah." #stance:left })");
    pass(40ms);
    ASSERT_EQ(view().portraits.size(), 1);
    EXPECT_EQ(columnsOf(view().portraits[0]), (std::set{0, 1, 4}));
    pass(1s);
    EXPECT_EQ(columnsOf(view().portraits[0]), (std::set{0, 2, 3}));
    pass(1s);
    EXPECT_EQ(columnsOf(view().portraits[0]), (std::set{0, 2, 3}));
}

TEST_F(CloseUps, TwoPuppetsThatNameTheirPicturesAlikeKeepTheirOwn) {
    folder.write("a.svg", drawing({"mouth.X", "mouth.open"}));
    folder.write("b.svg", drawing({"body", "head", "mouth.X", "mouth.open"}));
    play(R"(character Penny { puppet: "a.svg" }
            character Otto { puppet: "b.svg" }
            with Penny.closeUp(Otto) { Otto "Aaah." })");
    pass(40ms);
    const std::vector<Portrait> portraits = view().portraits;
    EXPECT_EQ(columnsOf(portraits.at(0)), std::set{0});
    EXPECT_EQ(columnsOf(portraits.at(1)), (std::set{0, 1, 3}));
    EXPECT_LT(portraits[0].centre, portraits[1].centre);
}

TEST_F(CloseUps, AMissingPuppetIsReportedAtItsField) {
    folder.write("main.troupe", "character Penny {\n    puppet: \"nowhere/\"\n}");
    EXPECT_EQ(formats::loadStory(folder.path()).diagnostics.at(0).place.line, 2);
}

TEST_F(CloseUps, TheBandKeepsToItsOwnConversation) {
    play(R"(async { wait 0.5; Otto "Far off." }; with Penny.closeUp() { Penny "Near." })");
    pass(700ms);
    EXPECT_EQ(heard().size(), 2);
    EXPECT_EQ(subtitle(), "Near.");
}

TEST_F(CloseUps, SubtitlesOffHidesOnlyWhatHasAVoice) {
    giveVoice("en/a", 1s);
    play(R"(settings.subtitles = false; with Penny.closeUp() { Penny "Voiced." #line:a; Penny "Babbled." })");
    EXPECT_EQ(subtitle(), "");
    pass(1s);
    EXPECT_EQ(subtitle(), "Babbled.");
}

TEST_F(CloseUps, WhatAStoryAssignsLeavesThePlayersPreferencesAlone) {
    play("print settings.volume; settings.volume = 2; settings.subtitles = true; wait 1; print settings.volume",
         {.preferences = {.volume = 6, .subtitles = false}});
    pass(1s);
    EXPECT_EQ(logged("print"), (Texts{"6", "2"}));
    EXPECT_EQ(talk().preferences.volume, 6);
    EXPECT_FALSE(talk().preferences.subtitles);
}

TEST_F(CloseUps, AnOverlayHidesTheCloseUpAndBringsItBackAsItWas) {
    folder.write("Cards/ace.svg", "<svg xmlns='http://www.w3.org/2000/svg' width='20' height='30'/>");
    play(R"(function lines() { Penny "Hm." #line:sly #mood:sly }
            let card = "ace"
            with Penny.closeUp() {
                Penny.rest("sly")
                with stage.overlay() {
                    overlay.text("Gone", 0, 0)
                    overlay.clear()
                    overlay.image("cards/" + card + ".svg", 10, 20, 100)
                    overlay.button("Hit", 100, 500)
                    overlay.button("Stand", 400, 500).value(2)
                    print overlay.wait()
                    print overlay.wait()
                }
                wait 1
            })");
    EXPECT_TRUE(view().portraits.empty());
    const std::vector<OverlayItem> items = view().overlay.value_or(std::vector<OverlayItem>{});
    ASSERT_EQ(items.size(), 3);
    EXPECT_EQ(items[0].height, 150);
    click(350, 530);
    click(299, 530);
    click(400, 559);
    EXPECT_EQ(logged("print"), (Texts{"Hit", "2"}));
    EXPECT_FALSE(view().overlay);
    EXPECT_EQ(face().mood, "sly");
}

} // namespace
} // namespace troupe::talk
