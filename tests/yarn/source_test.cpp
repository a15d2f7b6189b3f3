#include "base/text.hpp"
#include "imported.hpp"

#include <gtest/gtest.h>

namespace troupe::testing {
namespace {

std::string fileOf(const formats::YarnImport& import, std::string_view name) {
    for (const formats::ImportedFile& file : import.files) {
        if (file.name == name) return file.text;
    }
    return cat("no ", name, '\n', describeAll(import.diagnostics));
}

/// The Troupe for a body of one statement.
std::string translated(std::string_view statement, const formats::YarnOptions& options = {}) {
    const std::string declarations = "<<declare $n = 1>>\n<<declare $s = \"\">>\n<<declare $b = true>>";
    const formats::YarnImport import = formats::importYarn(
        {{"story.yarn", yarnNode("Start", statement)}, {"other.yarn", yarnNode("Other", declarations)}}, "", options);
    const std::string scene = fileOf(import, "story.troupe");
    const std::vector<std::string_view> lines = split(scene, '\n');
    return lines.size() == 4 ? std::string(trim(lines[1])) : scene;
}

TEST(YarnSource, AStoryKeepsItsCommentsIdsAndShape) {
    const formats::YarnImport import = importScript(R"(// The first day.
title: Start
tags: rain
position: 10,20
---
/// What the player carries.
<<declare $coins = 3>> // not much
Dr Node: You're late. #line:a1 #angry // she means it

-> Pay. <<if $coins > 0>> #line:a2
    <<set $coins -= 1>>
    // A small reward.
    <<play_sound Coin 0.5>>

    <<jump Market>>
// The coward's way.
-> Run. <<once>>
<<if $fled>> // first
    Gone.
<<elseif visited("Market")>>
    <<detour Market>>
<<else>>
    <<stop>>
<<endif>> // last
===
title: Market
when: once
when: $coins > 1 or $fled
---
=> Otto: Fish! <<if weather("today") == 2>>
=> Otto: Eels!
    <<play_sound Splash>>
===
// The end.
)");
    EXPECT_EQ(fileOf(import, "story.troupe"), R"(/// What the player carries.
let coins = 3 // not much

// The first day.
// tags: rain
scene Start {
    DrNode "You're late." #line:a1 #angry // she means it

    choice {
        option "Pay." if coins > 0 #line:a2 {
            coins -= 1
            // A small reward.
            game.play_sound("Coin", 0.5)

            jump Market
        }
        // The coward's way.
        option "Run." once { }
    }
    if fled { // first
        "Gone."
    } else if visits(Market) > 0 {
        Market()
    } else {
        exit all
    } // last
}

scene Market_1 in Market once if coins > 1 or fled {
    pick {
        case if weather("today") == 2 { Otto "Fish!" }
        case {
            Otto "Eels!"
            game.play_sound("Splash")
        }
    }
}

// The end.
)");
    EXPECT_EQ(fileOf(import, "main.troupe"), R"(import "story.troupe"
import "functions.troupe"

character DrNode { name: "Dr Node" }
character Otto

let fled = false

// The game carries these out. With no game they are traced, and finish at once.
command game {
    play_sound(value, more...), // <<play_sound Coin 0.5>>
}

goto Start
)");
    EXPECT_TRUE(fileOf(import, "functions.troupe")
                    .ends_with("// weather(string) -> number\nfunction weather(value) { return 0 }\n"));
    EXPECT_EQ(import.stubs, std::vector<std::string>{"weather"});
}

TEST(YarnSource, StatementsBecomeTheirTroupeForms) {
    const std::pair<std::string_view, std::string_view> forms[] = {
        {"{$s}: Hi, {$n + 1}.", R"(s "Hi, [n + 1].")"},
        {"Meet me at 12:30.", R"("Meet me at 12:30.")"},
        {"There was one thing left to say: no.", R"("There was one thing left to say: no.")"},
        {"The Keeper of the Northern Gate: Halt.", R"(TheKeeperOfTheNorthernGate "Halt.")"},
        {"Note\\: \"x\" \\[1\\] a|b <3", R"("Note: \"x\" \[1\] a|b <3")"},
        {"[wave size=2 by=\"a b\"]Hi[/wave] [shake={$n}]you[/]",
         R"("<wave size=2 by=\"a b\">Hi</wave> <shake=\"[n]\">you</>")"},
        {"One [pause=500/] two[beep/] three", R"("One <pause=0.5>two<beep/> three")"},
        {"[laughs] [Leave the room]", R"("\[laughs\] \[Leave the room\]")"},
        {"[nomarkup][b]x[/b][/nomarkup]", R"("\[b\]x\[/b\]")"},
        {"[plural value={$n} one=\"a pie\" other=\"% pies | \\#1\"/]", R"("[n? one=a pie|other=# pies \| \#1]")"},
        {"Hi #only:me #a;b", R"("Hi" #yarn-only:me #a_b)"},
        {"Hi <<once if $b>>", R"(once if b { "Hi" })"},
        {"<<set $b to $b or $b and not ($n gt 1)>>", "b = (b or b) and !(n > 1)"},
        {"<<set $b to $b xor $n is 1>>", "b = b != (n == 1)"},
        {"<<set $n to $n - ($n - 1) * - -2>>", "n = n - (n - 1) * -(-2)"},
        {"<<set $b to !visited(\"Other\")>>", "b = visits(Other) == 0"},
        {"<<set $s to “hi”>>", R"(s = "hi")"},
        {"<<go 1.>>", R"(game.go("1."))"},
        {"Hi #a\u3000b", R"("Hi" #a_b)"},
        {"<<wait .5>>", "wait 0.5"},
        {"<<wait {$n * 2}>>", "wait n * 2"},
        {"<<wait forever>>", R"(game.wait_("forever"))"},
        {"<<set-mood 007 -1.50 true \"2\" \"a \\\"b\\\"\" x{$n}>>",
         R"(game.set_mood("007", -1.50, true, "2", "a \"b\"", "x" + string(n)))"},
        {"<<return home>>", R"(game.return_("home"))"},
        {"<<next>> #slow", "game.next_() // #slow"},
        {"<<jump {$s}>>", "jump (sceneNamed(s))"},
    };
    for (const auto& [yarn, troupe] : forms) EXPECT_EQ(translated(yarn), troupe) << yarn;
}

TEST(YarnSource, RichTextStaysTextUnlessAskedFor) {
    EXPECT_EQ(translated("<b>Hi</b> <o>"), R"("\<b>Hi\</b> \<o>")");
    EXPECT_EQ(translated("<color=\\#f00>Hi</color> <o>", {.richText = true}), R"("<color=#f00>Hi</color> \<o>")");
    EXPECT_EQ(importScript(yarnNode("Start", "<b>Hi</b> <o>")).richTextTags, 2U);
}

TEST(YarnSource, NamesThatClashOrAreNotValidAreMadeSafe) {
    const formats::YarnImport import =
        importScript(yarnNode("Sally", "Sally: {$Sally + 1} {$while + 1} {$round + 1}") + yarnNode("1.Intro", "") +
                     yarnNode("a-b", "") + yarnNode("a_b", "") + yarnNode("choice", ""));
    using Renames = std::map<std::string, std::string>;
    EXPECT_EQ(
        import.scenes,
        (Renames{{"Sally", "Sally"}, {"1.Intro", "_1_Intro"}, {"a_b", "a_b"}, {"a-b", "a_b_"}, {"choice", "choice_"}}));
    EXPECT_EQ(import.variables, (Renames{{"Sally", "Sally_"}, {"while", "while_"}, {"round", "round_"}}));
    EXPECT_NE(fileOf(import, "main.troupe").find("character sally { name: \"Sally\" }"), std::string::npos);
}

TEST(YarnSource, FilesKeepTheirNamesApartInOneFolder) {
    const formats::YarnImport import = formats::importYarn(
        {{"a/Main.yarn", yarnNode("A", "")}, {"a/x.yarn", yarnNode("B", "")}, {"b/X.yarn", yarnNode("C", "")}}, "");
    std::string names;
    for (const formats::ImportedFile& file : import.files) names += file.name + " ";
    EXPECT_EQ(names, "main.troupe Main-2.troupe x.troupe X-2.troupe ");
}

TEST(YarnSource, TheStoryStartsWhereAskedThenAtStartThenAtTheFirstNode) {
    const std::string others = yarnNode("Z", "") + yarnNode("A", "");
    const auto mainOf = [](const std::string& script, std::string_view start) {
        return fileOf(formats::importYarn({{"story.yarn", script}}, start), "main.troupe");
    };
    EXPECT_TRUE(mainOf(others + yarnNode("Start", ""), "A").ends_with("goto A\n"));
    EXPECT_TRUE(mainOf(others + yarnNode("Start", ""), "").ends_with("goto Start\n"));
    EXPECT_TRUE(mainOf(others, "").ends_with("goto Z\n"));
}

TEST(YarnSource, EachLineKnowsWhereItCameFrom) {
    const formats::YarnImport import = importScript(yarnNode("Start", "\nHello.\n<<declare $a = 1>>"));
    std::string places;
    for (const Place& place : import.files.at(1).origins) places += cat(describe(place), ' ');
    EXPECT_EQ(import.files[1].text, "let a = 1\n\nscene Start {\n    \"Hello.\"\n}\n");
    EXPECT_EQ(places, "story.yarn:5  story.yarn:1 story.yarn:4  ");
}

TEST(YarnSource, AJumpToNoNodeIsAWarningWithASuggestion) {
    const formats::YarnImport import = importScript(yarnNode("Start", "<<jump Markte>>") + yarnNode("Market", ""));
    ASSERT_EQ(import.diagnostics.size(), 1U);
    EXPECT_EQ(import.diagnostics[0].severity, Severity::Warning);
    EXPECT_EQ(import.diagnostics[0].hint, "did you mean 'Market'?");
    EXPECT_FALSE(import.files.empty());
}

TEST(YarnSource, AVariableThatOnlyCarriesAGamesValueIsTakenForAString) {
    const formats::YarnImport import =
        importScript(yarnNode("Start", "<<set $pc.name to Party.leader()>>\nHi {$pc.name}"));
    ASSERT_EQ(import.diagnostics.size(), 1U);
    EXPECT_EQ(import.diagnostics[0].message, "only the game knows the type of $pc.name, so it is taken for a string");
    EXPECT_NE(fileOf(import, "story.troupe").find("pc_name = Party_leader()"), std::string::npos);
}

TEST(YarnSource, ALinkOfYarnSpinnerOneIsPointedOut) {
    EXPECT_NE(describeAll(importScript(yarnNode("Start", "[[Go|Market]]")).diagnostics).find("Yarn Spinner 1"),
              std::string::npos);
}

TEST(YarnSource, TheGamesDefinitionsGiveTypesAndParameterNames) {
    const std::string definitions = R"({
        "Functions": [{"YarnName": "luck", "ReturnType": "number", "Parameters": [{"Name": "who", "Type": "any"}]}],
        "commands": [{"yarnName": "fade", "parameters": [{"name": "seconds", "type": "number"}]}]})";
    const formats::YarnImport import =
        formats::importYarn({{"story.yarn", yarnNode("Start", "<<set $a = luck(1)>>\n{luck(\"me\")}\n<<fade 1>>")},
                             {"game.ysls.json", definitions}},
                            "");
    EXPECT_TRUE(
        fileOf(import, "functions.troupe").ends_with("// luck(any) -> number\nfunction luck(who) { return 0 }\n"));
    EXPECT_NE(fileOf(import, "main.troupe").find("fade(seconds),"), std::string::npos);
}

} // namespace
} // namespace troupe::testing
