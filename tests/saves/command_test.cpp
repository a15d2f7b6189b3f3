#include "saves/playing.hpp"
#include "support/command.hpp"

namespace troupe::testing {
namespace {

constexpr std::string_view toll = R"(let coins = 3
"A bridge."
choice "Pay?" {
    option "Yes" { coins -= 1 }
    option "No" { }
}
"You have [coins]."
)";

TEST(SaveCommand, TwoHalvesOfARunPrintWhatTheWholeDoes) {
    const Scratch folder;
    const std::string story = folder.write("toll.troupe", toll).string();
    const std::string save = (folder.path() / "a.save").string();
    const std::string whole = runTroupe({"run", story, "--choose", "1", "--trace"}).out;
    for (const char* until : {"0.5", "100"}) {
        const std::string first = runTroupe({"run", story, "--until", until, "--save", save, "--trace"}).out;
        EXPECT_EQ(first + runTroupe({"run", story, "--load", save, "--choose", "1", "--trace"}).out, whole);
    }
    EXPECT_EQ(runTroupe({"run", story, "--load", save}, "2\n").out, "? Pay?\n  1) Yes\n  2) No\n> No\nYou have 3.\n");
    EXPECT_NE(runTroupe({"inspect", save}).out.find("\"coins\": 3"), std::string::npos);
}

TEST(SaveCommand, ASaveOrReplayNeverReplacesAScript) {
    const Scratch folder;
    const std::string story = folder.write("toll.troupe", toll).string();
    for (const char* flag : {"--save", "--record"}) {
        const auto run = runTroupe({"run", story, flag, story});
        EXPECT_EQ(run.status, 1);
        EXPECT_NE(run.err.find("will not replace it"), std::string::npos) << run.err;
    }
    EXPECT_EQ(folder.read("toll.troupe"), toll);
}

TEST(SaveCommand, OnLoadIsGivenTheVersionThatMadeTheSave) {
    const Scratch folder;
    folder.write("old/troupe.toml", "version = 1");
    folder.write("old/main.troupe", toll);
    folder.write("new/troupe.toml", "version = 2");
    folder.write("new/main.troupe", cat(toll, "on load(version) { if version < 2 { coins *= 100 } }"));
    const std::string save = (folder.path() / "a.save").string();
    ASSERT_EQ(runTroupe({"run", (folder.path() / "old").string(), "--save", save}).status, 0);
    EXPECT_EQ(runTroupe({"run", (folder.path() / "new").string(), "--load", save, "--choose", "1"}).out,
              "? Pay?\n  1) Yes\n  2) No\n> Yes\nYou have 299.\n");
}

TEST(SaveCommand, CheckAgainstFailsWhenASaveWouldNotLoad) {
    const Scratch folder;
    const std::string old = folder.write("old.troupe", "scene docks { \"Fog.\" }\ndocks()").string();
    const auto check = [&](const char* text) {
        return runTroupe({"check", folder.write("new.troupe", text).string(), "--against", old});
    };
    const auto broken = check("scene quay { \"Fog.\" }\nquay()");
    EXPECT_EQ(broken.status, 1);
    EXPECT_NE(broken.err.find("old.troupe:1:15: error: a save made here, in 'docks', would not load"),
              std::string::npos)
        << broken.err;
    EXPECT_EQ(check("scene quay was docks { \"Fog.\" }\nquay()").out, "0 errors, 0 warnings\n");
}

// These files were written by the release that made each format. They are never made again.
TEST(SaveCommand, ASaveAndAReplayOfFormatOneStillPlay) {
    const std::filesystem::path kept = sourceFolder() / "tests/saves/format1";
    const auto loaded = runTroupe(
        {"run", kept.string(), "--load", (kept / "halfway.save").string(), "--input", (kept / "rest.replay").string()});
    EXPECT_EQ(loaded.err, "");
    EXPECT_EQ(loaded.out, *formats::readText(kept / "rest.txt", formats::mebibyte));
}

} // namespace
} // namespace troupe::testing
