#include "base/text.hpp"
#include "explored.hpp"

#include <gtest/gtest.h>

namespace troupe::testing {
namespace {

using tools::explore::Gap;
using Texts = std::set<std::string>;
using Listed = std::vector<std::string>;

/// The pattern 40 times, with its number for each @.
std::string forty(std::string_view pattern) {
    std::string all;
    for (int i = 0; i < 40; ++i) all += replaceAll(pattern, "@", cat(i)) + "\n";
    return all;
}

/// The search is complete and finds no fault, and it misses just the lines that say "dead".
void expectProved(const std::string& source, std::size_t mostStates = 2000) {
    const Explored explored(source, {.states = mostStates});
    EXPECT_EQ(explored.report.gaps, std::set<Gap>{}) << source;
    EXPECT_EQ(explored.findings(), Listed{}) << source;
    EXPECT_EQ(explored.missed(), source.find("\"dead\"") == std::string::npos ? Texts{} : Texts{"dead"}) << source;
}

std::string inAHub(std::string_view declarations, std::string_view body) {
    return cat(declarations, "\nscene a { }\nscene b { }\nscene hub {\n", body,
               "\nchoice { option \"a\" { a() }; option \"b\" { b() }; option \"leave\" { exit \"left\" } }\n"
               "goto hub\n}\ngoto hub\n");
}

TEST(Merging, FortyFlagsThatAreEachReadOnceDoNotMultiplyWhereverTheyAreKept) {
    const auto asked = [](std::string_view flag) {
        return cat("choice { option \"y\" { ", flag, " = true }; option \"n\" { } }\n\"Well.\"\nif ", flag,
                   " { \"yes\" }");
    };
    expectProved(forty("let f@ = false") + forty(asked("f@")));
    expectProved("scene s {\n" + forty("let f@ = false\n" + asked("f@")) + "}\ns()");
    expectProved("character M {\n" + forty("let f@ = false") + "}\n" + forty(asked("M.f@")));
    expectProved("let m = map()\n" + forty(asked("m[\"f@\"]")));
    expectProved("let m = array(40)\n" + forty(asked("m[@]")));
    expectProved("struct S {" + replaceAll(forty("f@,"), "\n", " ") + "z }\nlet s = S(" + forty("false,") + "0)\n" +
                 forty(asked("s.f@")));
    expectProved(forty("let f@ = false\nscene s@ {\n" + asked("f@") + "\ngoto t@ }\nscene t@ { }") + forty("s@()"));
    expectProved(forty("let f@ = false\nfunction tell@() { if f@ { \"yes\" } }") +
                 forty("choice { option \"y\" { f@ = true }; option \"n\" { } }\n{ let tell = tell@; tell() }"));
}

TEST(Merging, AFlagStaysAliveForWhateverCanStillReadIt) {
    const std::string asked =
        "\nchoice { option \"n\" { }; option \"y\" { FLAG = true } }\nchoice { option \"on\" { } }\n";
    const auto expectRead = [&](std::string_view before, std::string_view flag, std::string_view after) {
        expectProved(cat(before, replaceAll(asked, "FLAG", flag), after));
    };
    const std::string reader = "let f = false\nfunction read() { if f { \"yes\" } }\n";
    expectRead(reader + "let all = [read]", "f", "all[0]()");
    expectRead(reader + "struct S { run }\nlet s = S(read)", "f", "s.run()");
    expectRead(reader + "scene s { read() }", "f", "goto sceneNamed(\"s\")");
    expectRead(reader + "on poke { read() }", "f", "send(null, \"poke\")");
    expectRead(reader + "on poke { read() }\nsend(null, \"poke\").delay(5)", "f", "");
    expectRead(reader + "async { wait 5; read() }", "f", "");
    expectRead(reader + "function before(x, y) { read(); return x < y }", "f", "sort([2, 1], before)");
    expectRead("character M { let f = false }\nlet who = [M]", "M.f", "if who[0].f { \"yes\" }");
    expectRead("struct S { f }\nlet s = S(false)\nlet alias = s", "s.f", "if alias.f { \"yes\" }");
    expectRead("let m = map()\nlet key = [\"f\"]", "m[\"f\"]", "if m[key[0]] { \"yes\" }");
}

TEST(Merging, TheClockKeepsStatesApartOnlyWhileItCanBeRead) {
    const std::string asked = "choice { option \"short\" { wait 1 }; option \"long\" { wait 3 } }\n";
    expectProved(asked + asked + "if clock() == 4 { \"four\" }; if clock() == 3 { \"dead\" }\n" +
                     forty("choice { option \"x\" { wait 1.0@ }; option \"y\" { } }"),
                 100);
}

TEST(Merging, SpeakersThatTheStagePlacesDoNotKeepStatesApart) {
    expectProved(forty("character C@") + forty("choice { option \"x\" { C@ \"Hello.\" }; option \"y\" { } }") +
                     "C0 \"Bye.\"",
                 100);
}

TEST(Counts, ThoseComparedWithConstantsDoNotMakeALoopInfinite) {
    expectProved(
        inAHub("", "if visits(a) == 7 { \"seven\" }; if visits(b) > 2 { \"many\" }; if visits(a) < 0 { \"dead\" }"));
    expectProved(inAHub("function seen(s, n) { return visits(s) >= n }", "if seen(a, 3) and !seen(b, 1) { \"x\" }"));
    expectProved(inAHub("let limit = 4\nlet n = 0", "n += 1; if n > limit { \"x\" }"));
    expectProved(inAHub("let n = 0", "n += 1"));
    expectProved(inAHub("let n = 0", "n = visits(a); if n == 3 { \"x\" }"));
    expectProved(inAHub("", "if visits(hub) % 3 == 2 { \"x\" }; if visits(hub) % 3 == 3 { \"dead\" }"));
    expectProved(inAHub("", "let n = visits(a); choice { option \"on\" { } }; if n == 2 { \"x\" }"));
    expectProved(inAHub("let words = [1, 2, 3]", "if words[min(visits(a), 2)] == 3 { \"x\" }"));
}

TEST(Counts, ThoseComparedWithEachOtherDoNotMakeALoopInfinite) {
    expectProved(
        inAHub("", "if visits(a) > visits(b) { \"a\" } else if visits(a) == visits(b) { \"same\" } else { \"b\" }"));
    expectProved(inAHub("", "if visits(a) - visits(b) == 9 { \"nine\" }"));
    expectProved(inAHub("", "pick { case { \"x\" }; case { \"y\" }; case once { \"z\" } }"));
    expectProved(
        inAHub("", "pick { case { \"x\" }; case if visits(a) > 2 { \"y\" }; case if visits(b) > 0 { \"z\" } }"));
}

TEST(Counts, AWideGapThatClosesLateIsFollowedToTheEnd) {
    const Explored explored(R"(scene a { }
        scene b { }
        for let i = 0; i < 10; i += 1 { a() }
        choice { option "few" { }; option "more" { for let i = 0; i < 10; i += 1 { a() } } }
        while visits(b) < visits(a) { choice { option "on" { b() } } }
        "level")");
    EXPECT_TRUE(explored.report.complete());
    EXPECT_EQ(explored.missed(), Texts{});
}

TEST(Counts, OneThatIsShownLeavesTheSearchIncomplete) {
    const Explored explored(inAHub("", "\"Visit [visits(hub)].\""), {.states = 300});
    EXPECT_EQ(explored.report.gaps, std::set{Gap::States});
    EXPECT_FALSE(explored.report.provesUnreachable());
}

TEST(Chance, DrawsWhoseOutcomesCanAllBeListedAreAllTried) {
    expectProved("if random() < 0.001 { \"rare\" }; if random() >= 1 { \"dead\" }");
    expectProved("let n = floor(random() * 6); if n == 5 { \"five\" }; if n == 6 { \"dead\" }; \"[n]\"");
    expectProved("function dice(n) { return floor(random() * n) + 1 }\n"
                 "let sum = dice(6) + dice(6); if sum == 12 { \"twelve\" }; if sum == 1 { \"dead\" }\n"
                 "if dice(1000000) == 777 { \"lucky\" }");
    expectProved("function chance(p) { return p > random() }\nif chance(1e-9) { \"rare\" }");
    expectProved("{ let r = random(5, 10); \"Rolling.\"; if r < 5.0001 { \"low\" } else if r > 9.9999 { \"high\" } }");
    expectProved("let luck = random()\nchoice { option \"on\" { } }\nif luck > 0.99999 { \"lucky\" }");
    expectProved("let all = [line(\"x\"), line(\"y\")]\n\"Someone\" all[random() * length(all)]");
    expectProved("function weighted(w) { let r = random() * 1000\n"
                 "for let i = 0; i < length(w); i += 1 { r -= w[i]; if r < 0 { return i } } }\n"
                 "if weighted([500, 0.5, 499.5]) == 1 { \"rare\" }");
    expectProved("let d = [1, 2, 3, 4, 5]; shuffle(d); if join(d, \"\") == \"35142\" { \"that order\" }");
    expectProved("wait random(1, 3)");
    expectProved("let n = 0\nfor let i = 0; i < 40; i += 1 { if random() < 0.5 { n += 1 } }\nif n == 40 { \"all\" }");
    expectProved(inAHub("", "\"Someone\" random([line(\"1\"), line(\"2\"), line(\"3\"), line(\"4\"), line(\"5\")])"));
}

TEST(Chance, ADrawThatWasOnlySampledProvesNothing) {
    for (const char* source : {"if sin(random() * 1000) > 0.999999 { \"x\" }", "if random() * random() > 0.5 { \"x\" }",
                               "print floor(random() * 1000000)", "let all = [random()]",
                               "let d = array(20); shuffle(d)", "wait random(); if clock() == 0.123 { \"x\" }"})
        EXPECT_EQ(Explored(source).report.gaps, std::set{Gap::Chance}) << source;
}

TEST(Inputs, TypedTextIsGuessedFromTheScriptAndProvesNothing) {
    const Explored explored("if input(\"Password?\") == \"sesame\" { assert(false) }");
    EXPECT_EQ(explored.findings(), Listed{"assert 1"});
    EXPECT_EQ(explored.report.gaps, std::set{Gap::Typing});
}

TEST(Inputs, ATimedChoiceIsAnsweredAndLeftToRunOut) {
    const Explored explored(R"(let late = true
        choice within 5 { option "now" { late = false } }
        choice { option "on" { assert(!late) } })");
    EXPECT_EQ(explored.findings(), Listed{"assert 3"});
    EXPECT_TRUE(explored.report.complete());
    EXPECT_EQ(explored.report.shortest, Millis{0});
    EXPECT_EQ(explored.report.longest, Millis{4999});
}

TEST(Inputs, ClicksAreTriedWhileTheStoryIsBusyToo) {
    const Explored explored(R"(let open = false
        character Door { on click { assert(!open); story.end("out") } }
        wait 1; open = true; wait 1; open = false)");
    EXPECT_EQ(explored.findings(), Listed{"assert 2"});
    EXPECT_EQ(explored.report.endings.size(), 1U);
}

TEST(Traps, AClickThatLosesTheKeyIsATrap) {
    const Explored explored(R"(let key = true
        character Well { on click { key = false; "Splash." } }
        character Door { on click { if key { story.end("out") }; "Locked." } })");
    ASSERT_EQ(explored.report.findings.size(), 1U);
    EXPECT_EQ(explored.report.findings[0].kind, tools::explore::Finding::Kind::Trap);
}

TEST(Traps, LoopsAreToldFromTrapsAndFromErrors) {
    const Explored explored(R"(choice {
        option "talk" { while true { "Again." } }
        option "spin" { while true { } }
        option "stay" { while true { choice { option "x" { } } } }
        option "fail" { choice { option "x" { print 1 + null } } }
        option "luck" { while random() < 0.9 { "Not yet." } }
    })");
    EXPECT_EQ(explored.findings(), (Listed{"loop 2", "loop 3", "trap 4", "error 5"}));
    EXPECT_TRUE(explored.report.complete());
    EXPECT_EQ(explored.report.longest, endOfTime);
}

TEST(Traps, ALoopThatNeverRepeatsIsGivenUpAndReported) {
    const Explored explored("for let i = 0; i != -1; i += 1 { wait 1 }");
    EXPECT_EQ(explored.findings(), Listed{"loop 1"});
    EXPECT_EQ(explored.report.gaps, std::set{Gap::Stall});
}

TEST(Claims, ALineThatAnotherPlayerCouldSeeIsNotCalledUnreachable) {
    for (const char* source : {"\"Sir.\" #only:male", "persistent let won = false\nif won { \"Again?\" }",
                               "command game { roll() }\nif game.roll() { \"Hit.\" }"}) {
        const Explored explored(source);
        EXPECT_EQ(explored.missed().size(), 1U) << source;
        EXPECT_FALSE(explored.report.provesUnreachable()) << source;
    }
}

TEST(Steering, ReachesALineFarBeyondTheBroadSearch) {
    const Explored explored(forty("let f@ = 0") + "let score = 0\n" +
                                forty("choice { option \"y\" { f@ = 1; score += 1 }; option \"n\" { } }") +
                                "if score == 40 { \"perfect\" }\n" + forty("print f@"),
                            {.states = 80'000});
    EXPECT_EQ(explored.report.gaps, std::set{Gap::States});
    EXPECT_EQ(explored.missed(), Texts{});
}

} // namespace
} // namespace troupe::testing
