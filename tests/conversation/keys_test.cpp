#include "playing.hpp"

#include <set>

namespace troupe::talk {
namespace {

using Keys = Playing;
using Idling = Playing;

const std::string advice = R"(
with Penny.closeUp() {
    Penny "Hello."
    while true {
        choice {
            option "Rumours?" #line:ask { print random(); Penny "One."; Otto "Two."; "Three."; Penny "Four." }
            option "Silence." {}
            cancel { Penny "Suit yourself."; break }
        }
    }
})";

TEST_F(Keys, OneEscapeReachesTheNextChoiceAtOnce) {
    play(R"(with Penny.closeUp() { Penny "A."; print "ran"; Penny "B."; Otto "C."; ask("", ["Go"]); Penny "D." })");
    pass(300ms);
    key("escape");
    ASSERT_NE(world->prompt(), nullptr);
    EXPECT_EQ(world->now(), 300ms);
    EXPECT_EQ(logged("line"), (Texts{"A.", "B.", "C."}));
    EXPECT_EQ(logged("lineEnd", "skipped"), Texts(3, "true"));
    EXPECT_EQ(logged("print"), Texts{"ran"});
    choose(1);
    EXPECT_EQ(heard(), Texts{"D."});
}

TEST_F(Keys, ASkipEndsWithItsCloseUp) {
    play(R"(with Penny.closeUp() { Penny "A."; Penny "B." }; Otto "After.")");
    key("escape");
    EXPECT_EQ(heard(), Texts{"After."});
}

TEST_F(Keys, ASkipLeavesTheBackgroundTalking) {
    for (const std::string front :
         {R"(with Penny.closeUp() { Penny "A."; wait 1.5; Penny "B." })", R"(Penny "A."; wait 1.5; Penny "B.")"}) {
        play(R"(async { wait 0.1; Otto "Far."; Otto "Off." }; )" + front);
        pass(200ms);
        key("escape");
        EXPECT_EQ(heard(), Texts{"Far."});
        pass(1600ms);
        EXPECT_EQ(heard(), Texts{"Off."});
    }
}

TEST_F(Keys, ASkipFollowsItsConversationIntoAHandler) {
    play(R"(on chat { Penny "B." }; Penny "A."; send(Penny, "chat"); Penny "C."; ask("", ["Go"]))");
    key("escape");
    EXPECT_NE(world->prompt(), nullptr);
}

TEST_F(Keys, EscapeAtAChoiceLetsThePartingLinePlay) {
    play(advice);
    key("escape");
    key("escape");
    pass(900ms);
    EXPECT_EQ(subtitle(), "Suit yourself.");
}

TEST_F(Keys, AClickEndsJustOneLineAndOnlyWhenThePlayerAsks) {
    play(R"(on click { print "set" }; with Penny.closeUp() { Penny "A."; Penny "B."; Penny "C." })");
    click();
    EXPECT_EQ(heard(), Texts{"A."});
    talk().preferences.clickToAdvance = true;
    click();
    EXPECT_EQ(heard(), Texts{"B."});
    EXPECT_EQ(logged("print"), Texts{});
}

TEST_F(Keys, ADigitSetsTheVolumeAndOtherKeysReachTheStory) {
    play(R"(on key(name) { print name + settings.volume }; with Penny.closeUp() { Penny "A." })");
    key("3");
    key("i");
    EXPECT_EQ(logged("print"), Texts{"i3"});
    EXPECT_EQ(heard(), Texts{"A."});
}

TEST_F(Keys, ARepeatPlaysTheAnswerAndThreeRepliesAndRunsNoScript) {
    giveVoice("en/ask", 500ms);
    play(advice);
    pass(1s);
    choose(1);
    EXPECT_EQ(heard(), Texts{"Rumours?"});
    pass(10s);
    const std::uint64_t hash = world->hash();
    const Texts lines = logged("line");

    click();
    EXPECT_EQ(view().repeated, (RepeatedChoice{{"Rumours?", "Silence."}, 0}));
    EXPECT_EQ(heard(), Texts{"Rumours?"});
    pass(500ms);
    EXPECT_TRUE(face().speaking);
    for (const char* reply : {"One.", "Two.", "Three."}) {
        EXPECT_EQ(subtitle(), reply);
        EXPECT_EQ(world->hash(), hash);
        pass(1s);
    }
    EXPECT_EQ(heard(), Texts{});
    EXPECT_FALSE(view().repeated);
    EXPECT_EQ(world->hash(), hash);
    EXPECT_EQ(logged("line"), lines);
    EXPECT_EQ(logged("print").size(), 1);
}

TEST_F(Keys, ACancelledChoiceIsRepeatedWithNoRowFramed) {
    play(R"(with Penny.closeUp() { ask("", ["Yes"]); Penny "No?"; ask("", ["Go"]) })");
    key("escape");
    pass(1s);
    key("r");
    EXPECT_EQ(view().repeated, (RepeatedChoice{{"Yes"}, -1}));
}

TEST_F(Keys, BeforeAnyChoiceTheOpeningIsRepeated) {
    play("Otto \"Earlier.\"" + advice);
    pass(2s);
    key("r");
    EXPECT_EQ(subtitle(), "Hello.");
}

const std::string fidgety = R"(
character Penny {
    idle Blink { every: [1.1, 3.3] }
    idle Nudge { every: [17, 33], says: "Excuse me." }
}
function chat() { print ask("", ["A", "B"]); print random() }
)";

TEST_F(Idling, EachBlinkComesWithinItsOwnInterval) {
    play(fidgety + "with Penny.closeUp() { chat() }");
    std::set<Millis> gaps;
    Millis gap{0};
    for (int step = 0; step < 2000; ++step) {
        const bool wasShut = face().blink == 1;
        pass(33ms);
        gap += 33ms;
        if (face().blink == 1 && !wasShut) gaps.insert(std::exchange(gap, 0ms));
        EXPECT_EQ(heard(), Texts{});
    }
    ASSERT_GT(gaps.size(), 10);
    EXPECT_GT(*gaps.begin(), 1100ms - 33ms);
    EXPECT_LT(*gaps.rbegin(), 3300ms + 99ms);
}

TEST_F(Idling, ACharacterWithNoIdlesStillShifts) {
    play(R"(with Otto.closeUp() { ask("", ["A"]) })");
    std::set<std::string> gestures;
    for (int step = 0; step < 120; ++step, pass(500ms)) gestures.insert(face().gesture);
    EXPECT_EQ(gestures, (std::set<std::string>{"", "glance", "shift"}));
}

TEST_F(Idling, DwellingChangesNothingInTheStory) {
    std::set<std::pair<std::uint64_t, Texts>> outcomes;
    for (const Millis dwell : {0s, 600s}) {
        events.clear();
        play(fidgety + "with Penny.closeUp() { with Penny.idling() { chat(); chat() } }");
        pass(dwell);
        choose(2);
        outcomes.emplace(world->hash(), logged("print"));
    }
    EXPECT_EQ(outcomes.size(), 1);
}

TEST_F(Idling, IdlesFallAlikeHoweverTimeIsSliced) {
    std::set<std::string> states;
    for (const Millis step : {100ms, 60000ms}) {
        play(fidgety + "with Penny.closeUp() { with Penny.idling() { wait 0.25; chat() } }");
        for (Millis time{0}; time < 60s; time += step) pass(step);
        states.insert(world->snapshot());
    }
    EXPECT_EQ(states.size(), 1);
}

TEST_F(Idling, AnIdleLineIsHeardButNotShownAndThePlayerCanAnswerThroughIt) {
    for (const world::Input& input : {world::Input::choose(2), world::Input::key("escape")}) {
        events.clear();
        play(fidgety + "with Penny.closeUp() { with Penny.idling() { chat() }; wait 1 }");
        Millis waited{0};
        for (; heard().empty() && waited < 60s; waited += 100ms) pass(100ms);
        EXPECT_GT(waited, 17s);
        EXPECT_LE(waited, 33s);
        EXPECT_EQ(heard(), Texts{"Excuse me."});
        EXPECT_TRUE(face().speaking);
        EXPECT_EQ(subtitle(), "");
        give(input);
        EXPECT_EQ(heard(), Texts{});
        EXPECT_EQ(logged("line"), Texts{});
        EXPECT_EQ(logged("print").at(0), input.option == 2 ? "1" : "-1");
    }
}

TEST_F(Idling, AnAnswerDuringABlinkIsTaken) {
    play(fidgety + "with Penny.closeUp() { chat() }");
    for (int step = 0; step < 200 && face().blink < 1; ++step) pass(33ms);
    ASSERT_EQ(face().blink, 1);
    choose(1);
    EXPECT_EQ(logged("print").at(0), "0");
}

} // namespace
} // namespace troupe::talk
