#include "base/text.hpp"
#include "formats/files.hpp"
#include "support/command.hpp"
#include "support/places.hpp"

#include <gtest/gtest.h>

namespace troupe::testing {
namespace {

TEST(Oracles, EveryScriptMatchesItsOracle) {
    const auto oracles = formats::filesUnder(sourceFolder() / "tests/stories/rig", ".poses");
    EXPECT_GE(oracles.size(), 10U);
    for (const std::filesystem::path& oracle : oracles) {
        const auto script = std::filesystem::path(oracle).replace_extension(".troupe");
        const formats::Finished run = runTroupe({"run", script.string(), "--oracle", oracle.string()});
        EXPECT_EQ(run.status, 0) << run.err;
    }
}

class OracleFile : public ::testing::Test {
protected:
    void SetUp() override {
        ASSERT_EQ(runTroupe({"run", story, "--poses", file}).status, 0);
        written = scratch.read("a.poses");
    }

    formats::Finished compareWith(const std::string& text, std::vector<std::string> flags = {}) {
        scratch.write("a.poses", text);
        flags.insert(flags.begin(), {"run", story, "--oracle", file});
        return runTroupe(flags);
    }

    /// The file, with the root of frame 2 given other values.
    [[nodiscard]] std::string withRoot(const std::string& values) const {
        return replaceAll(written, "frame 2\nAda root turn 0 0 0 4096 at 1000 0 0", "frame 2\nAda root " + values);
    }

    Scratch scratch;
    std::string story = scratch.write("a.troupe", "character Ada\nAda.place([1, 0, 0])\nwait 0.1\n").string();
    std::string file = (scratch.path() / "a.poses").string();
    std::string written;
};

TEST_F(OracleFile, TheFirstFrameAndPartThatDifferAreNamed) {
    EXPECT_EQ(compareWith(replaceAll(written, "\n", "\r\n")).status, 0);
    const formats::Finished run = compareWith(withRoot("turn 0 3 0 4096 at 1000 0 0"));
    EXPECT_EQ(run.status, 1);
    EXPECT_NE(run.err.find("a.poses:36: error: frame 2 (0.033 s) differs: Ada root has turn 0 0 0"), std::string::npos)
        << run.err;
}

TEST_F(OracleFile, TolerancesAndOpeningFramesAllowJustWhatTheySay) {
    const std::string turned = withRoot("turn 0 3 0 4096 at 1000 0 0");
    EXPECT_EQ(compareWith(turned, {"--turn-tolerance", "2"}).status, 1);
    EXPECT_EQ(compareWith(turned, {"--turn-tolerance", "3"}).status, 0);
    EXPECT_EQ(compareWith(turned, {"--skip-frames", "2"}).status, 1);
    EXPECT_EQ(compareWith(turned, {"--skip-frames", "3"}).status, 0);
    EXPECT_EQ(compareWith(turned, {"--skip-frames", "99"}).status, 1);
    const std::string moved = withRoot("turn 0 0 0 -4096 at 1000 0 -5");
    EXPECT_EQ(compareWith(moved, {"--place-tolerance", "4"}).status, 1);
    EXPECT_EQ(compareWith(moved, {"--place-tolerance", "5"}).status, 0);
}

TEST_F(OracleFile, ARunOfAnotherLengthDiffers) {
    EXPECT_NE(compareWith(written + "frame 7\n").err.find("frame 7 is in the oracle"), std::string::npos);
    EXPECT_NE(compareWith(written.substr(0, written.find("frame 6"))).err.find("frame 6 (0.1 s) is in the run"),
              std::string::npos);
}

TEST_F(OracleFile, ADamagedFileIsRefusedAtItsLineAndAScriptIsNeverReplaced) {
    EXPECT_NE(compareWith(withRoot("turn 0 0 x 4096 at 1 2 3")).err.find("a.poses:37: error: expected"),
              std::string::npos);
    EXPECT_EQ(runTroupe({"run", story, "--poses", story}).status, 1);
    EXPECT_TRUE(scratch.read("a.troupe").starts_with("character"));
}

TEST(Oracles, WritingPosesDoesNotChangeTheRun) {
    const Scratch scratch;
    const std::string story = (sourceFolder() / "tests/stories/rig/fetch.troupe").string();
    const formats::Finished plain = runTroupe({"run", story, "--trace"});
    EXPECT_NE(plain.out.find("\"hash\""), std::string::npos);
    EXPECT_EQ(runTroupe({"run", story, "--trace", "--poses", (scratch.path() / "a").string()}).out, plain.out);
}

} // namespace
} // namespace troupe::testing
