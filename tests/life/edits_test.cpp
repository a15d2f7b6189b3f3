#include "saves/playing.hpp"
#include "stage/played.hpp"

namespace troupe::testing {
namespace {

using namespace std::chrono_literals;

/// What the edited story prints in `then`, from a save of the first made at `when`. A tick is a second.
std::string afterLifeEdit(const std::string& before, const std::string& after, Millis when, Millis then) {
    const std::string clock = "house.tickSeconds(1)\n";
    Played first(clock + before);
    first.advance(when);
    Played second(clock + after);
    const auto loaded = second.world().load(first.world().save(), "edit.save");
    if (!loaded) return describe(loaded.error());
    second.advance(then);
    return takeTranscript(second.world());
}

const std::string reader = "character Pip { lives: true; routine Day { pick: [Read] } }\n";

TEST(LifeEdits, AnEditedActivityGoesOnFromWhereItWas) {
    EXPECT_EQ(afterLifeEdit(reader + "activity Read { on run { print 1; wait 4; print 2; wait 9 } }",
                            reader + "activity Read { on run { print 0; print 1; wait 4; print 3; wait 9 } }", 2s, 3s),
              "3\n");
}

TEST(LifeEdits, ARenamedActivityGoesOnUnderItsNewName) {
    EXPECT_EQ(afterLifeEdit(reader + "activity Read { on run { wait 4; print self.activity; wait 9 } }",
                            R"(character Pip { lives: true; routine Day { pick: [Study] } }
                               activity Study was Read { on run { wait 4; print self.activity; wait 9 } })",
                            2s, 3s),
              "Study\n");
}

TEST(LifeEdits, HeLeavesADeletedActivityAndFreesWhatItUsed) {
    const std::string room = "set Room { prop Chair { at: [0, 0, 0] } }\n";
    EXPECT_EQ(afterLifeEdit(room + reader + R"(activity Read { uses: Chair; on run { self.walkTo([90, 0]) } }
                                               Pip.order(Read); wait 1; Pip.order(Read))",
                            room + R"(character Pip { lives: true; routine Day { pick: [Hum] } }
                                      activity Hum { on run { print [self.walking, Chair.usedBy, self.orders]; wait 9 } })",
                            2s, 1s),
              "[null, null, []]\n");
}

TEST(LifeEdits, ADeletedCharacterTakesItsActivityWithIt) {
    const std::string read = "activity Read { on run { wait 4; print self } }\n";
    EXPECT_EQ(afterLifeEdit(reader + read + "character Ada { lives: true; routine Day { pick: [Read] } }",
                            reader + read, 2s, 3s),
              "Pip\n");
}

TEST(LifeEdits, ANewNeedStartsAtTheLoadAndAnOldOneKeepsItsLevel) {
    const std::string meals = R"(activity Drink { on run { print house.tick + " " + self.Hunger; self.Thirst = 0 } })";
    EXPECT_EQ(afterLifeEdit("character Pip { lives: true; need Hunger { every: 10 } }",
                            "character Pip { lives: true; need Thirst { every: 5, meets: Drink }\n"
                            "need Hunger { every: 20 } }\n" +
                                meals,
                            22s, 6s),
              "27 2\n");
}

TEST(LifeEdits, ARenamedNeedKeepsItsLevelAndAShortenedOneRisesAtOnce) {
    const std::string report = "\non tick { print Pip.Appetite }";
    EXPECT_EQ(afterLifeEdit("character Pip { lives: true; need Hunger { every: 10 } }",
                            "character Pip { lives: true; need Appetite was Hunger { every: 3 } }" + report, 18s, 1s),
              "2\n");
}

TEST(LifeEdits, DeletingTheNeedThatMadeHimIllCuresHim) {
    EXPECT_EQ(afterLifeEdit("character Pip { lives: true; need Hunger { every: 1 } }",
                            R"(character Pip { lives: true; on recovered { print "well " + self.illness } })", 5s, 1s),
              "well 0\n");
}

TEST(LifeEdits, AListKeepsItsPlaceWhenSomethingIsPutBeforeIt) {
    const std::string chores = "on run(what) { print what; wait 2 }\nactivity A\nactivity B\nactivity C\nactivity D\n";
    EXPECT_EQ(afterLifeEdit(chores + "character Pip { lives: true; routine Day { list: [B, C, D] } }",
                            chores + "character Pip { lives: true; routine Day { list: [A, B, C, D] } }", 3s, 9s),
              "D\n");
}

TEST(LifeEdits, AListSkipsNothingWhenWhatWasLastStartedIsTakenOut) {
    const std::string chores = "on run(what) { print what; wait 2 }\nactivity A\nactivity B\nactivity C\n";
    EXPECT_EQ(afterLifeEdit(chores + "character Pip { lives: true; routine Day { list: [A, B, C] } }",
                            chores + "character Pip { lives: true; routine Day { list: [B, C] } }", 1s, 9s),
              "B\nC\n");
}

TEST(LifeEdits, AnIdleCharacterNoticesANewRoutine) {
    EXPECT_EQ(afterLifeEdit("character Pip { lives: true }", reader + "activity Read { on run { print 1; wait 9 } }",
                            2500ms, 1ms),
              "1\n");
}

TEST(LifeEdits, ASaveFromBeforeAnyoneLivedBringsHimToLife) {
    Played first("character Pip\nwait 1000");
    first.advance(500s);
    Played second(R"(character Pip { lives: true; need Hunger { every: 2, meets: Eat } }
                     activity Eat { on run { print house.tick; self.Hunger = 0 } }
                     wait 1000)");
    ASSERT_TRUE(second.world().load(first.world().save(), "old.save"));
    second.advance(100s);
    EXPECT_EQ(takeTranscript(second.world()), "12\n");
}

} // namespace
} // namespace troupe::testing
