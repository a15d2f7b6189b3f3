#include "base/crc.hpp"
#include "saves/playing.hpp"
#include "support/command.hpp"
#include "tools/story_test.hpp"
#include "world/save_file.hpp"

#include <csignal>

namespace troupe::testing {
namespace {

struct Sample {
    formats::LoadedStory loaded;
    std::vector<std::string> saves;
};

Sample sampleOf(const std::filesystem::path& file) {
    Sample sample{formats::loadStory(file)};
    const auto expected = tools::readExpectations(file);
    if (!sample.loaded.story || !expected || !expected->stated) return sample;
    world::World world(*sample.loaded.story, expected->settings);
    EXPECT_TRUE(world.start(expected->start));
    tools::Driver driver(expected->plan, 0);
    for (int step = 0; step < 60 && driver.step(world) == tools::Driver::State::Going; ++step)
        sample.saves.push_back(world.save());
    return sample;
}

std::filesystem::path keptStory() {
    return sourceFolder() / "tests/saves/format1/main.troupe";
}

std::string withRightChecksum(const std::string& bytes) {
    ByteWriter out{bytes.substr(0, bytes.size() - 4)};
    out.fixed(crc32Of(out.bytes), 4);
    return out.bytes;
}

std::vector<const Data*> partsOf(const Data& tree) {
    std::vector<const Data*> parts{&tree};
    for (std::size_t i = 0; i < parts.size(); ++i) {
        for (const Data& item : parts[i]->items()) parts.push_back(&item);
        for (const Data::Member& member : parts[i]->members()) parts.push_back(&member.value);
    }
    return parts;
}

/// Most damage to bytes is caught by the encoding, so this damages the tree inside it.
std::string withDamagedTree(const std::string& save, Random& random) {
    Data tree = *world::openSave(save, "");
    for (std::uint64_t left = 1 + random.below(3); left > 0; --left) {
        const std::vector<const Data*> parts = partsOf(tree);
        auto& victim = const_cast<Data&>(*parts[1 + random.below(parts.size() - 1)]);
        const std::int64_t extremes[] = {
            0, 1, -1, 2, 255, 65536, INT32_MAX, INT32_MIN, std::int64_t{1} << 51, INT64_MAX, INT64_MIN};
        const Data& stranger = *parts[random.below(parts.size())];
        const bool sameKind = random.below(4) > 0;
        Data replacement = stranger;
        if (sameKind && victim.isInteger()) replacement = extremes[random.below(std::size(extremes))];
        if (sameKind && victim.isBoolean()) replacement = !victim.boolean();
        if (sameKind && victim.isNumber() && !victim.isInteger()) replacement = random.below(2) == 0 ? 1e300 : -1e-300;
        if (sameKind && victim.isText()) replacement = stranger.text();
        if (sameKind && !victim.items().empty()) {
            Data::List items = victim.items();
            if (random.below(2) == 0)
                items.push_back(victim.items()[0]);
            else
                items.erase(items.begin());
            replacement = items;
        }
        victim = replacement;
    }
    return world::sealSave(tree);
}

TEST(Damage, TheChecksumIsTheUsualCrc32) {
    EXPECT_EQ(crc32Of("123456789"), 0xCBF43926U);
    EXPECT_EQ(crc32Of("The quick brown fox jumps over the lazy dog"), 0x414FA339U);
}

TEST(Damage, EveryTruncationAndFlippedByteIsRefusedAndLeavesTheWorldAlone) {
    const Sample sample = sampleOf(keptStory());
    const std::string& save = sample.saves.back();
    world::World world(*sample.loaded.story);
    ASSERT_TRUE(world.load(sample.saves[0], ""));
    const std::uint64_t hash = world.hash();
    for (std::size_t size = 1; size < save.size(); ++size) {
        const auto cut = world.load(save.substr(0, size), "cut.save");
        ASSERT_FALSE(cut);
        ASSERT_EQ(cut.error().message, "this save is cut short");
        std::string flipped = save;
        flipped[size] ^= 0x10;
        ASSERT_FALSE(world.load(flipped, ""));
    }
    EXPECT_EQ(world.load("", "").error().message, "this save is empty");
    EXPECT_EQ(world.load("let coins = 3", "").error().message, "this is not a Troupe save");
    std::string newer = save;
    newer[8] = 2;
    EXPECT_NE(world.load(withRightChecksum(newer), "").error().message.find("newer than this release"),
              std::string::npos);
    EXPECT_EQ(world.hash(), hash);
}

TEST(Damage, CorruptionsWithTheRightChecksumAreRefusedOrPlaySafely) {
    std::vector<Sample> samples;
    for (const auto& file : formats::filesUnder(sourceFolder() / "tests/stories", ".troupe"))
        samples.push_back(sampleOf(file));
    std::erase_if(samples, [](const Sample& sample) { return sample.saves.empty(); });
    const Sample kept = sampleOf(keptStory());
    Random random{1};
    std::size_t refused = 0;
    constexpr std::size_t rounds = 3000;
    for (std::size_t round = 0; round < rounds; ++round) {
        const Sample& sample = round % 3 == 0 || samples.empty() ? kept : samples[random.below(samples.size())];
        std::string save = sample.saves[random.below(sample.saves.size())];
        if (round % 4 == 0) {
            constexpr std::size_t header = 20;
            save[header + random.below(save.size() - header)] = static_cast<char>(random.next());
            save = withRightChecksum(save);
        } else {
            save = withDamagedTree(save, random);
        }
        world::World world(*sample.loaded.story);
        const std::uint64_t untouched = world.hash();
        if (!world.load(save, "")) {
            ASSERT_EQ(world.hash(), untouched);
            ++refused;
            continue;
        }
        tools::Driver driver({.random = true}, round);
        for (int step = 0; step < 20; ++step) driver.step(world, 1000);
        world.advance(Millis{200}, 1000);
        // Restoring drops what the damage has orphaned, such as an overlay with no fiber. After that nothing changes.
        world.restore(world.snapshot());
        const std::uint64_t hash = world.hash();
        world.restore(world.snapshot());
        ASSERT_EQ(world.hash(), hash) << "round " << round;
    }
    std::printf("%zu corruptions: %zu refused, %zu loaded and played\n", rounds, refused, rounds - refused);
    EXPECT_GT(refused, rounds / 10);
    EXPECT_GT(rounds - refused, rounds / 10);
}

TEST(Damage, BeingKilledOrRunningOutOfSpaceInMidSaveLeavesTheOldSaveWhole) {
    const Scratch folder;
    const std::string story = folder.write("big.troupe", "let big = array(20000)\nwait 5\nprint 1").string();
    const std::string save = (folder.path() / "slot.save").string();
    ASSERT_EQ(runTroupe({"run", story, "--until", "1", "--save", save}).status, 0);
    const std::string old = folder.read("slot.save");
    // Past a file size limit the system kills the writer, or fails its write as a full disk does if that is ignored.
    for (const bool killed : {true, false}) {
        const std::string limited = cat(killed ? "" : "trap '' XFSZ; ", R"(ulimit -c 0 -f 8; exec "$@")");
        const auto run = formats::runProgram(
            {"bash", "-c", limited, "-", troupeCommand().string(), "run", story, "--until", "2", "--save", save});
        ASSERT_TRUE(run);
        EXPECT_EQ(run->status, killed ? 128 + SIGXFSZ : 1) << run->err;
        EXPECT_TRUE(killed || run->err.find("slot.save") != std::string::npos) << run->err;
        EXPECT_EQ(folder.read("slot.save"), old);
    }
    EXPECT_EQ(runTroupe({"run", story, "--load", save}).out, "1\n");
}

} // namespace
} // namespace troupe::testing
