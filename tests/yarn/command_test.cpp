#include "imported.hpp"
#include "support/command.hpp"
#include "support/places.hpp"

#include <gtest/gtest.h>

namespace troupe::testing {
namespace {

TEST(YarnCommand, ImportWritesAStoryThatPlaysAndListsWhatNeedsAttention) {
    const Scratch scratch;
    const auto script =
        scratch.write("Day.yarn", yarnNode("Start", "Never.") + yarnNode("wait", "Mae: <b>{luck() + 1}</b>"));
    const std::string out = scratch.path() / "new/story";
    const formats::Finished imported = runTroupe({"import", script, "-o", out, "--start", "wait"});
    EXPECT_EQ(imported.status, 0) << imported.err;
    EXPECT_EQ(imported.out, "Wrote 4 files to " + out + R"(.
The game's functions are stubs in functions.troupe:
  luck
Some names had to change:
  wait is now wait_
Kept 2 tags such as <b> as plain text; --rich-text makes them markup.
)");
    EXPECT_EQ(runTroupe({"run", out}).out, "Mae: <b>1</b>\n");
    EXPECT_EQ(runTroupe({"run", script, "--start", "wait"}).out, "Mae: <b>1</b>\n");
}

TEST(YarnCommand, ImportNeverOverwritesUnasked) {
    const Scratch scratch;
    const std::vector<std::string> call{"import", scratch.write("Day.yarn", yarnNode("Start", "Hi.")), "-o",
                                        scratch.path() / "out"};
    scratch.write("out/Day.troupe", "my work");
    scratch.write("out/troupe.toml", "title = \"Mine\"\n");
    const formats::Finished refused = runTroupe(call);
    EXPECT_EQ(refused.status, 1);
    EXPECT_NE(refused.err.find("Day.troupe: error: this file is already there"), std::string::npos) << refused.err;
    EXPECT_EQ(scratch.read("out/Day.troupe"), "my work");
    EXPECT_FALSE(std::filesystem::exists(scratch.path() / "out/main.troupe"));

    std::vector<std::string> forced = call;
    forced.emplace_back("--force");
    EXPECT_EQ(runTroupe(forced).status, 0);
    EXPECT_EQ(scratch.read("out/Day.troupe"), "scene Start {\n    \"Hi.\"\n}\n");
    EXPECT_EQ(scratch.read("out/troupe.toml"), "title = \"Mine\"\n");
    EXPECT_EQ(runTroupe(call).status, 0);
}

TEST(YarnCommand, ABrokenScriptWritesNothing) {
    const Scratch scratch;
    const formats::Finished finished =
        runTroupe({"import", scratch.write("Day.yarn", yarnNode("Start", "Hi {")), "-o", scratch.path() / "out"});
    EXPECT_EQ(finished.status, 1);
    EXPECT_NE(finished.err.find("Day.yarn:3:5: error:"), std::string::npos) << finished.err;
    EXPECT_FALSE(std::filesystem::exists(scratch.path() / "out"));
}

TEST(YarnCommand, TroupesOwnErrorsPointIntoTheYarnFile) {
    const Scratch scratch;
    const auto many = scratch.write("many.yarn", yarnNode("Start", repeated("-> A\n", 65)));
    EXPECT_NE(runTroupe({"check", many}).err.find("many.yarn:67"), std::string::npos);
    const auto lost = scratch.write("lost.yarn", yarnNode("Start", "Hi.\n<<jump {\"No\" + \"where\"}>>"));
    EXPECT_NE(runTroupe({"run", lost}).err.find("lost.yarn:4"), std::string::npos);
}

TEST(YarnCommand, AProjectFilePlaysWithItsOwnFilesAndLanguage) {
    const Scratch scratch;
    scratch.write("a.yarn",
                  "\xEF\xBB\xBFtitle: Start\r\n---\r\n[plural value=2 one=\"% pomme\" other=\"% pommes\"/]\r\n===");
    scratch.write("draft.yarn", "not Yarn at all");
    scratch.write("Game.yarnproject",
                  R"({"sourceFiles": ["*.yarn"], "excludeFiles": ["draft.yarn"], "baseLanguage": "fr"})");
    EXPECT_EQ(runTroupe({"run", scratch.path()}).out, "2 pommes\n");
    EXPECT_EQ(runTroupe({"run", scratch.path() / "Game.yarnproject"}).out, "2 pommes\n");
    EXPECT_EQ(runTroupe({"import", scratch.path() / "Game.yarnproject", "-o", scratch.path() / "out"}).status, 0);
    EXPECT_EQ(scratch.read("out/troupe.toml"), "title = \"Game\"\nlocale = \"fr\"\n");
}

} // namespace
} // namespace troupe::testing
