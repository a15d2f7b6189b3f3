#include "saves/playing.hpp"
#include "tools/compatibility.hpp"

namespace troupe::testing {
namespace {

/// Plays `before` until it waits for an answer or `until`, and gives the transcript of `after` from that save.
std::string afterEdit(const std::string& before, const std::string& after, tools::Plan first = {},
                      std::vector<std::int64_t> answers = {}) {
    const auto old = formats::storyFromText(before);
    const auto edited = formats::storyFromText(after);
    if (!old.story || !edited.story) return describeAll(old.diagnostics) + describeAll(edited.diagnostics);
    world::World saved(*old.story);
    EXPECT_TRUE(saved.start());
    tools::Driver(std::move(first), 0).finish(saved);
    world::World world(*edited.story);
    const auto loaded = world.load(saved.save(), "old.save");
    if (!loaded) return "refused: " + loaded.error().message;
    std::string text;
    for (const std::string& note : loaded->notes) text += "note: " + note + "\n";
    tools::Driver({.answers = std::move(answers)}, 0).finish(world);
    return text + takeTranscript(world);
}

tools::Plan at(int milliseconds, std::vector<std::int64_t> answers = {}) {
    return {.answers = std::move(answers), .until = Millis{milliseconds}};
}

TEST(Edits, LinesAddedAroundTheWaitingOneAreHeardOnlyIfStillToCome) {
    EXPECT_EQ(afterEdit(R"("a"; "b"; "c")", R"("new"; "a"; "newer"; "b"; "newest"; "c")", at(1500)), "b\nnewest\nc\n");
}

TEST(Edits, ARewordedLineStartsAgainInItsNewWords) {
    EXPECT_EQ(afterEdit(R"("a"; "b"; "c")", R"("a"; "bee"; "c")", at(1500)), "bee\nc\n");
}

TEST(Edits, ALineIdFollowsALineThatIsRewordedAndMoved) {
    EXPECT_EQ(
        afterEdit("\"a\"\n\"b\" #line:x\n\"c\"; \"d\"", "\"a\"; \"c\"; \"other\"\n\"bee\" #line:x\n\"d\"", at(1500)),
        "bee\nd\n");
}

TEST(Edits, ADeletedLineGoesOnAtTheNextThatSurvives) {
    EXPECT_EQ(afterEdit(R"("a"; "b"; "c"; "d")", R"("a"; "d")", at(1500)), "d\n");
    EXPECT_EQ(
        afterEdit(R"(if true { "a"; "b" } else { "no" }; "c")", R"(if true { "a" } else { "no" }; "c")", at(1500)),
        "c\n");
}

TEST(Edits, ALineKeepsItsPlaceWhenItsBlockIsChangedOrWrapped) {
    EXPECT_EQ(afterEdit(R"(if 1 < 2 { "a"; "b" }; "c")", R"(if 3 < 2 { "a"; "b" }; "c")", at(500)), "a\nb\nc\n");
    EXPECT_EQ(afterEdit(R"("a"; "b"; "c")", R"(if false { "a"; "b" }; "c")", at(500)), "a\nb\nc\n");
}

TEST(Edits, AnOpenChoiceIsOfferedAgainFromTheNewText) {
    EXPECT_EQ(afterEdit(R"(choice { option "x" { "X" }; option "y" { "Y" } })",
                        R"(choice "Well?" { option "z" { "Z" }; option "y" { "Y" }; option "x" { "X" } })", {}, {3}),
              "? Well?\n  1) z\n  2) y\n  3) x\n> x\nX\n");
}

TEST(Edits, OnceFlagsFollowOptionsThatAreReorderedOrReworded) {
    const std::string before =
        R"(while true { choice { option "x" once { print 1 }; option "y" once { print 2 }; option "z" once { print 3 } } })";
    const std::string after =
        R"(while true { choice { option "new" once { }; option "z" once { print 3 }; option "why" once { print 2 }; option "x" once { print 4 } } })";
    EXPECT_EQ(afterEdit(before, after, {.answers = {1, 1}}), "?\n  1) new\n  2) z\n");
}

TEST(Edits, LocalsAndTemporariesComeBackByName) {
    const std::string before =
        "function f(n) { let a = n * 2; let b = 1; wait 1; return a + b }\nlet g = 100\nprint g + f(5)";
    const std::string after =
        "function f(n) { let c = 7; let b = 0; let a = n; wait 1; return a + b + c }\nlet g = 0\nprint g + f(5)";
    EXPECT_EQ(afterEdit(before, after, at(500)), "118\n");
}

TEST(Edits, ANewLocalThatHidesAnOldOneDoesNotTakeItsValue) {
    EXPECT_EQ(afterEdit("{ let x = 1; x += 1; { wait 1; print x }; print x }",
                        "{ let x = 1; x += 1; { let x = 9; wait 1; print x }; print x }", at(500)),
              "9\n2\n");
}

TEST(Edits, ANewLocalThatIsWorkedOutRefusesTheLoadOnlyIfItIsNeeded) {
    const std::string before = "function f() {\nwait 1; print 1 }\nf()";
    EXPECT_EQ(afterEdit(before, "function f() { let x = clock(); print x; wait 1; print 1 }\nf()", at(500)), "1\n");
    EXPECT_EQ(afterEdit(before, "function f() { let x = clock(); wait 1; print x }\nf()", at(500)),
              "refused: this save does not fit the story: it was in 'f' at line 2, and it needs the new local 'x', "
              "whose value is not a constant");
}

TEST(Edits, NewGlobalsAndMembersGetTheirInitialValues) {
    EXPECT_EQ(afterEdit("struct P { x, old }\nlet p = P(1, 2)\nlet gone = 1\nwait 1",
                        "struct P { y, x }\nlet p = P(0, 0)\nlet q = [p.x]\nlet k = 4\nwait 1\nlet later = "
                        "clock()\nprint [p, q, k, later]",
                        at(500)),
              "note: the story no longer has the member 'P.old'\nnote: the story no longer has the variable "
              "'gone'\n[P(y: null, x: 1), [1], 4, 1]\n");
}

TEST(Edits, WasCarriesValuesVisitsAndFramesAcrossARename) {
    const std::string before = "character Mara { let trust = 0 }\nlet coins = 0\nlet who = Mara\nscene docks { coins "
                               "+= 5; Mara.trust += 1; wait 1; print 0 }\ndocks(); docks()";
    const std::string after = "character Mira was Mara { let trust = 0 }\nlet gold was coins = 0\nlet who = null\n"
                              "scene harbour was docks { gold += 5; Mira.trust += 1; wait 1; print [gold, "
                              "visits(harbour), who, Mira.trust] }\nharbour(); harbour()";
    EXPECT_EQ(afterEdit(before, after, at(1500)), "[10, 1, Mira, 2]\n");
}

TEST(Edits, ACallThatIsGoneStillFinishesAndItsCallerGoesOn) {
    EXPECT_EQ(afterEdit(R"(function f() { "in"; "more" }; "a"; f(); "b")", R"(function f() { "in"; "more" }; "a"; "b")",
                        at(1500)),
              "in\nmore\nb\n");
}

TEST(Edits, EachAsyncBlockKeepsItsOwnFiber) {
    EXPECT_EQ(
        afterEdit(
            "{ let n = 4; async { wait 1; print n }; async { wait 2; print -n } }",
            "{ let n = 0; async { wait 3; print 3 }; async { wait 2; print -n }; async { wait 1; print n; print 0 } }",
            at(500)),
        "4\n0\n-4\n");
}

TEST(Edits, ALostFrameRefusesTheWholeLoadOrGoesToOnLost) {
    const std::string before = "scene docks {\n\"a\"; \"b\" }\ndocks()";
    EXPECT_EQ(afterEdit(before, "scene town { \"t\" }\ntown()", at(500)),
              "refused: this save does not fit the story: it was in 'docks' at line 2, and the story no longer has it");
    EXPECT_EQ(
        afterEdit(before, "scene town { \"t\" }\non lost(name) { print name; goto town }\ntown()", at(500)),
        "note: a fiber went to 'on lost': it was in 'docks' at line 2, and the story no longer has it\ndocks\nt\n");
}

TEST(Edits, ASaveOfAnotherStoryIsRefused) {
    EXPECT_TRUE(afterEdit(R"("a"; "b"; "c")", R"(print 1; wait 1)", at(500)).starts_with("refused"));
}

TEST(Edits, AWithBlockThatIsEditedAwayIsEndedOnce) {
    const auto old = formats::storyFromText("command door { hold() }\nwith door.hold() { \"a\" }\n\"b\"");
    const auto edited = formats::storyFromText("command door { hold() }\n\"a\"\n\"b\"");
    world::World saved(*old.story);
    ASSERT_TRUE(saved.start());
    saved.advance(Millis{500});
    world::World world(*edited.story);
    ASSERT_TRUE(world.load(saved.save(), ""));
    const script::Fiber& fiber = world.systems().runtime.fibers[0];
    EXPECT_TRUE(!fiber.ties || fiber.ties->scopes.empty());
    tools::Driver({}, 0).finish(world);
    EXPECT_EQ(takeTranscript(world), "a\nb\n");
}

TEST(Edits, PersistentGlobalsOutlastALoadAndANewGame) {
    const auto loaded = formats::storyFromText(
        "persistent let seen = []\nlet n = 0\nwait 1\npush(seen, 7); n += 1\nwait 1\nprint [seen, n]");
    world::World world(*loaded.story);
    ASSERT_TRUE(world.start());
    world.advance(Millis{500});
    const std::string early = world.save();
    world.advance(Millis{1000});
    ASSERT_TRUE(world.load(early, ""));
    world.advance(Millis{5000});
    EXPECT_EQ(takeTranscript(world), "[[7, 7], 1]\n");

    world::World next(*loaded.story);
    ASSERT_TRUE(next.setPersistent(world.persistent()));
    ASSERT_TRUE(next.start());
    next.advance(Millis{5000});
    EXPECT_EQ(takeTranscript(next), "[[7, 7, 7], 1]\n");
}

TEST(Edits, AThousandFibersTwentyCallsDeepComeBack) {
    const std::string story =
        "let sum = 0\nfunction dive(n) { if n == 0 { wait 1; return 1 }; return n + dive(n - 1) }\n"
        "for let i = 0; i < 1000; i += 1 { async { let got = dive(20); sum += got + i } }\nwait 2\nprint sum";
    EXPECT_EQ(afterEdit(story, "let added = 1\n" + story, at(500)), "710500\n");
}

TEST(Edits, CheckingAgainstTheOldStoryListsOnlyPlacesThatWouldNotLoad) {
    const auto old = formats::storyFromText(
        "let coins = 1\nscene a { \"one\"\nchoice { option \"x\" { \"in x\" }\noption \"y\" { \"in y\" } } }\na()");
    const auto edited = formats::storyFromText("scene a { \"uno\"; choice { option \"x\" { \"in x\" } } }\na()");
    const Diagnostics found = tools::checkAgainst(*edited.story->program, *old.story->program);
    ASSERT_EQ(found.size(), 2U) << describeAll(found);
    EXPECT_EQ(found[0].place.line, 4U);
    EXPECT_EQ(found[0].message, "a save made here, in 'a', would not load: the block that it was in is gone");
    EXPECT_EQ(found[1].message, "saves will lose their value of 'coins'");
    EXPECT_TRUE(tools::checkAgainst(*old.story->program, *old.story->program).empty());
}

} // namespace
} // namespace troupe::testing
