#include "base/hash.hpp"
#include "base/text.hpp"
#include "formats/story/load.hpp"
#include "world/rewind.hpp"
#include "world/world.hpp"

#include <gtest/gtest.h>

namespace troupe::world {
namespace {

TEST(Rewind, TenThousandLinesOfTwoHundredVariablesHoldFarUnderSixteenMebibytes) {
    constexpr std::size_t lines = 10'000;
    constexpr int variables = 200;
    std::string source;
    std::string body;
    for (int i = 0; i < variables; ++i) {
        source += cat("let v", i, " = ", i % 4 == 0 ? cat("\"a piece of text, number ", i, "\"") : cat(i * 1.5), "\n");
        body +=
            cat("v", i, " = floor(random(0, 1000000))\nv", (i * 7 + 1) % variables, " = \"text\"\n\"Line ", i, ".\"\n");
    }
    const formats::LoadedStory loaded = formats::storyFromText(cat(source, "while true {\n", body, "}\n"));
    ASSERT_TRUE(loaded.story) << describe(loaded.diagnostics[0]);
    World world(*loaded.story);
    ASSERT_TRUE(world.start());

    Rewind rewind;
    std::vector<std::uint64_t> hashes;
    while (hashes.size() < lines) {
        ASSERT_EQ(world.step(), Progress::Reached);
        const std::vector<Event> events = world.takeEvents();
        if (std::none_of(events.begin(), events.end(), [](const Event& each) { return each.name == "line"; })) continue;
        const std::string snapshot = world.snapshot();
        rewind.push(snapshot, {false, hashes.size()});
        hashes.push_back(hashBytes(snapshot));
    }
    EXPECT_LT(rewind.bytes(), std::size_t{4} << 20);
    RecordProperty("bytes", cat(rewind.bytes()));
    for (std::size_t line = lines - 1; line-- > 0;) {
        ASSERT_EQ(rewind.back(false, true).value_or(Rewind::Mark{false, lines}).inputs, line);
        ASSERT_EQ(hashBytes(rewind.newest()), hashes[line]);
    }
    EXPECT_FALSE(rewind.back(false, true));
}

TEST(Rewind, GivesBackAnyBytesHoweverTheyWereEdited) {
    for (std::uint64_t seed = 0; seed < 50; ++seed) {
        Random random = Random::stream(seed, "rewind");
        std::vector<std::string> states(1);
        Rewind rewind;
        rewind.push("", {});
        for (int step = 0; step < 40; ++step) {
            std::string next = states.back();
            std::string inserted(random.below(60), '\0');
            for (char& c : inserted) c = static_cast<char>(random.below(seed % 2 == 0 ? 256 : 2));
            next.replace(random.below(next.size() + 1), random.below(step % 13 == 12 ? 2000 : 20), inserted);
            if (step % 5 == 0) std::rotate(next.begin(), next.begin() + std::ssize(next) / 3, next.end());
            rewind.push(states.emplace_back(std::move(next)), {});
        }
        for (states.pop_back(); !states.empty(); states.pop_back()) {
            ASSERT_TRUE(rewind.back(false, true));
            ASSERT_EQ(rewind.newest(), states.back()) << "seed " << seed;
        }
    }
}

TEST(Rewind, ForgetsTheOldestPointsAtItsLimit) {
    constexpr std::size_t limit = 4000;
    Rewind rewind(limit);
    for (int i = 0; i < 1000; ++i) rewind.push(cat("state ", i), {});
    EXPECT_LE(rewind.bytes(), limit + rewind.newest().capacity());
    const std::size_t kept = rewind.size();
    EXPECT_GT(kept, 10U);
    while (rewind.back(false, true)) continue;
    EXPECT_EQ(rewind.newest(), cat("state ", 1000 - kept));
}

TEST(Rewind, ChangesNothingWhenThereIsNoEarlierChoice) {
    Rewind rewind;
    rewind.push("line", {});
    rewind.push("choice", {true});
    EXPECT_FALSE(rewind.back(true, true));
    EXPECT_EQ(rewind.size(), 2U);
    rewind.push("reply", {});
    EXPECT_TRUE(rewind.back(true, true));
    EXPECT_EQ(rewind.newest(), "choice");
}

} // namespace
} // namespace troupe::world
