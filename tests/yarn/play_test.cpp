#include "base/random.hpp"
#include "base/text.hpp"
#include "formats/story/load.hpp"
#include "imported.hpp"
#include "support/places.hpp"
#include "tools/driver.hpp"
#include "tools/transcript.hpp"

#include <gtest/gtest.h>
#include <set>

namespace troupe::testing {
namespace {

using State = tools::Driver::State;

formats::LoadedStory loadYarn(const std::string& script) {
    const Scratch scratch;
    return formats::loadStory(scratch.write("story.yarn", script));
}

/// The transcript, with any errors in it.
std::string playedYarn(const std::string& script, std::vector<std::int64_t> answers = {}, std::uint64_t seed = 0) {
    const formats::LoadedStory loaded = loadYarn(script);
    if (!loaded.story) return describeAll(loaded.diagnostics);
    world::World world(*loaded.story, {.seed = seed});
    EXPECT_TRUE(world.start());
    tools::Driver({.answers = std::move(answers)}, seed).finish(world);
    std::string transcript;
    for (const world::Event& event : world.takeEvents()) {
        transcript += event.name == "error" ? event.fields["message"].text() : tools::transcriptOf(event);
    }
    return transcript;
}

std::string playedBody(std::string_view body, std::vector<std::int64_t> answers = {}) {
    return playedYarn(yarnNode("Start", body), std::move(answers));
}

TEST(YarnPlay, EveryPublishedStoryPlaysToAnEndFromEachNode) {
    TROUPE_NEEDS_CORPUS();
    std::size_t stories = 0;
    for (const auto& folder : std::filesystem::directory_iterator(corpusFolder() / "yarn-stories")) {
        ++stories;
        const formats::LoadedStory loaded = formats::loadStory(folder.path(), {.warnings = true});
        ASSERT_TRUE(loaded.story) << describeAll(loaded.diagnostics);
        for (const auto& [title, scene] : importPath(folder.path()).scenes) {
            for (std::uint64_t seed = 0; seed < 20; ++seed) {
                world::World world(*loaded.story, {.seed = seed});
                ASSERT_TRUE(world.start(scene));
                const State state = tools::Driver({.random = true, .until = fromSeconds(100'000)}, seed).finish(world);
                ASSERT_EQ(state, State::Ended)
                    << folder << ' ' << title << ' ' << seed << toJson(world.takeEvents().back());
            }
        }
    }
    EXPECT_EQ(stories, 6U);
}

TEST(YarnPlay, YarnsOwnFunctionsGiveYarnsResults) {
    const std::pair<std::string_view, std::string_view> results[] = {
        {"{inc(1)} {inc(1.2)} {inc(-1.2)} {dec(1)} {dec(1.2)} {dec(-1.2)}", "2 2 -1 0 1 -2"},
        {"{int(-2.5)} {int(2.5)} {decimal(-2.5)} {decimal(2.25)}", "-2 2 -0.5 0.25"},
        {"{round(2.5)} {round_places(1.256, 2)} {floor(-1.5)} {ceil(1.1)} {min(1, 2)} {max(1, 2)}", "2 1.26 -2 2 1 2"},
        {"{7 % 3} {-7 % 3} {7 % -3} {7.6 % 3} {-6 % 3}", "1 -1 1 2 0"},
        {"{string(true) + string(1.5)} {number(\"2\") + number(true)} {bool(0)} {bool(\"True\")}",
         "True1.5 3 False True"},
        {"{true or true and false} {true xor true} {format_invariant(1.5)}", "False False 1.5"},
        {R"({format("a {0} b {0}", 1)} {format("{0:F2}", -0.5)} {format("{0:D3}", 7)} {format("{0:F0}", 2.5)})",
         "a 1 b 1 -0.50 007 3"},
        {R"({"a\"]" + "\\?" + "“|:"} {"[b]"})", R"(a"]\?“|: [b])"},
        {R"([select value={1 < 2} True="yes" False="no"/] [select value=2 1="one" 2="two"/] [select value=m m="he"/])",
         "yes two he"},
    };
    for (const auto& [line, shown] : results) EXPECT_EQ(playedBody(line), cat(shown, '\n'));
}

TEST(YarnPlay, DiceAndRangesReachBothEndsAndNoFurther) {
    const std::string transcript = playedBody(repeated("{dice(3)}\n{random_range(7, 9)}\n", 60));
    const std::vector<std::string_view> rolls = split(trim(transcript), '\n');
    EXPECT_EQ(std::set(rolls.begin(), rolls.end()), (std::set<std::string_view>{"1", "2", "3", "7", "8", "9"}));
}

TEST(YarnPlay, EnumsWithoutValuesShowAsYarnsNumbers) {
    EXPECT_EQ(playedBody("<<enum E>>\n<<case a>>\n<<case if>>\n<<endenum>>\n{E.a} {number(E.if) + 1}"), "0 2\n");
}

TEST(YarnPlay, ASpeakerCanBeWorkedOut) {
    EXPECT_EQ(
        playedBody("<<declare $n = 2>>\n<<declare $who = \"Guard \" + string($n)>>\nSir {$n}: Hi.\n=> {$who}: Halt."),
        "Sir 2: Hi.\nGuard 2: Halt.\n");
}

TEST(YarnPlay, RenamedNodesAreStillFoundByTheirTitles) {
    const std::string start =
        "<<set $to = \"a.b\">>\n<<detour {$to}>>\n"
        "{visited_count($to)} {has_any_content($to)} {visited($to + \"x\")} {has_any_content($to + \"x\")}\n"
        "<<jump {\"ti\" + \"tle\"}>>";
    EXPECT_EQ(playedYarn(yarnNode("Start", start) + yarnNode("a.b", "There.") + yarnNode("title", "End.")),
              "There.\n1 True False False\nEnd.\n");
}

TEST(YarnPlay, StopLeavesEveryDetour) {
    EXPECT_EQ(playedYarn(yarnNode("Start", "<<detour A>>\nNever.") + yarnNode("A", "Here.\n<<stop>>\nNever.")),
              "Here.\n");
}

TEST(YarnPlay, TheMostSpecificOfAGroupWinsEvenWithXor) {
    for (std::uint64_t seed = 0; seed < 8; ++seed) {
        EXPECT_EQ(playedYarn(yarnNode("Start", "=> Plain <<if true>>\n=> Xor <<if true xor false>>"), {}, seed),
                  "Xor\n");
    }
}

TEST(YarnPlay, ABlankLineEndsAChoiceButNotAnOptionsBlock) {
    EXPECT_EQ(playedBody("-> A\n\tOne.\n\n\tTwo.\n// Why not.\n-> B\n\n-> C", {1, 1}),
              "?\n  1) A\n  2) B\n> A\nOne.\nTwo.\n?\n  1) C\n> C\n");
}

TEST(YarnPlay, AJumpToNoNodeFailsOnlyWhenReached) {
    const std::string transcript = playedBody("Fine.\n<<jump Nowhere>>");
    EXPECT_TRUE(transcript.starts_with("Fine.\n") && transcript.ends_with("there is no node titled 'Nowhere'"))
        << transcript;
}

TEST(YarnPlay, TheDeepestNestingThatImportsAlsoPlays) {
    std::string body;
    for (std::size_t depth = 0; depth < 64; ++depth) body += cat(repeated(" ", depth), "-> Go\n");
    body += cat(repeated(" ", 64), "Sum {1", repeated("+1", 500), '}');
    EXPECT_TRUE(playedBody(body, std::vector<std::int64_t>(64, 1)).ends_with("Sum 501\n"));
}

TEST(YarnPlay, AnyEscapedTextIsShownAsWritten) {
    constexpr std::string_view alphabet[] = {"a", "b", "3", " ", "\\", "\"", "“", "”", "<", ">", "[", "]", "{", "}",
                                             "#", "/", ":", "|", "?",  "=",  "%", ";", "*", "$", "'", "é", "猫"};
    Random random = Random::stream(1, "text");
    std::string body;
    std::string shown;
    for (int line = 0; line < 500; ++line) {
        body += 'x';
        shown += 'x';
        for (int i = 0; i < 12; ++i) {
            const std::string_view letter = alphabet[random.below(std::size(alphabet))];
            body += cat(letter.find_first_of("\\<>[]{}#/:") == 0 ? "\\" : "", letter);
            shown += letter;
        }
        body += ".\n";
        shown += ".\n";
    }
    EXPECT_EQ(playedBody(body), shown);
}

TEST(YarnPlay, WhateverImportsAlsoCompiles) {
    const std::string whole = yarnNode("Start", R"(<<enum Mood>>
<<case Calm = "calm">> // at first
<<endenum>>
<<declare $mood = .Calm>>
<<declare $rich = $gold > 2 and luck("a", 1)>>
{$mood}: [wave a="x {$gold}" b=2]Hi[/wave] [pause={$gold}/] {string($gold) + "!"} #line:a #b
-> Pay [plural value={$gold} one="% coin" other="% [b]coins"/] <<once if $rich>> #c
    <<set $gold %= -2>>
    <<fade out "a b" {$gold}s 1.5>>
    => Mae: Yes <<if visited("Shop") xor $rich>>
        <<call dice(6)>>
<<once>>
    <<detour {"Sh" + "op"}>>
<<else>>
    <<wait 1>>
<<endonce>>)") + yarnNode("Shop", "<<if !$rich>>\nOld man: No.\n<<elseif true>>\n<<return>>\n<<endif>>",
                          "when: once\nsubtitle: a\n");
    constexpr std::string_view splices[] = {
        "\n", " ",    "    ", "\"",     "\\",     "[",   "]",      "/",       "{",   "}",   "<",  ">",  "#",
        ":",  "=",    "-",    ".",      "|",      "?",   ";",      "_",       "0",   "if ", "//", "/*", "“",
        "”",  "\x01", "😀",    "\u00A0", "\u3000", "{1}", "{\"\"}", "{$rich}", "[/]", "(",   ")"};
    Random random = Random::stream(1, "damage");
    const Scratch scratch;
    int compiled = 0;
    for (int round = 0; round < 1500; ++round) {
        std::string script = whole;
        for (auto edits = 1 + random.below(3); edits > 0; --edits) {
            const std::size_t at = random.below(script.size());
            const std::size_t length = random.below(3);
            script.replace(at, length, splices[random.below(std::size(splices))]);
        }
        if (importScript(script).files.empty()) continue;
        const formats::LoadedStory loaded = formats::loadStory(scratch.write("story.yarn", script));
        EXPECT_TRUE(loaded.story) << describeAll(loaded.diagnostics);
        ++compiled;
    }
    EXPECT_GT(compiled, 100);
}

} // namespace
} // namespace troupe::testing
