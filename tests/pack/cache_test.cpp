#include "formats/pack/bakery.hpp"
#include "packs.hpp"

#include <thread>

namespace troupe::testing {

/// Points the cache at a folder of the test's own, for this process and the commands that it starts.
class Cached : public ::testing::Test {
protected:
    void SetUp() override {
        if (const char* old = std::getenv("TROUPE_CACHE")) before = old;
        setenv("TROUPE_CACHE", cache.path().c_str(), 1);
    }
    void TearDown() override { setenv("TROUPE_CACHE", before.c_str(), 1); }

    /// A picture that depends on the file that "index" names. Gives its width.
    int bake(const Scratch& folder) {
        formats::Bakery bakery(folder.path());
        const auto make = [&]() -> Result<stage::Image> {
            ++bakes;
            const auto file = formats::findInside(folder.path(), got(formats::readFile(folder.path() / "index", 99)));
            const std::size_t others = formats::filesUnder(folder.path(), ".png").size();
            return filled(static_cast<int>(1 + 10 * others + (file ? got(formats::readFile(*file, 99))[0] - '0' : 0)),
                          1, red);
        };
        return got(bakery.bake<stage::Image>("test", "index", make)).width;
    }

    [[nodiscard]] std::vector<std::filesystem::path> entries() const {
        return formats::filesUnder(cache.path(), ".baked");
    }

    Scratch cache;
    std::string before;
    int bakes = 0;
};

stage::Colour cornerOfBackdrop(const Scratch& story) {
    const formats::LoadedStory loaded = formats::loadStory(story.path());
    if (!loaded.story) throw std::runtime_error(describe(loaded.diagnostics.at(0)));
    return loaded.story->staging.images.at(0)->at(1, 1);
}

TEST_F(Cached, WhatIsBakedOnceServesEveryCopyOfItsFiles) {
    const Scratch one, other;
    for (const Scratch* folder : {&one, &other}) {
        folder->write("index", "part");
        folder->write("part", "3");
        EXPECT_EQ(bake(*folder), 4);
    }
    EXPECT_EQ(bakes, 1);
}

TEST_F(Cached, AChangeToAnythingThatWasReadOrLookedForIsSeen) {
    const Scratch folder;
    folder.write("index", "part");
    EXPECT_EQ(bake(folder), 1);
    const std::filesystem::path part = folder.write("PART", "3");
    EXPECT_EQ(bake(folder), 4);
    const auto written = last_write_time(part);
    last_write_time(folder.write("PART", "5"), written);
    EXPECT_EQ(bake(folder), 6);
    folder.write("more/new.png", "");
    EXPECT_EQ(bake(folder), 16);
    folder.write("unrelated.txt", "");
    EXPECT_EQ(bake(folder), 16);
    EXPECT_EQ(bakes, 4);
}

TEST_F(Cached, ADamagedEntryIsBakedAgainAndMended) {
    const Scratch folder;
    folder.write("index", "part");
    EXPECT_EQ(bake(folder), 1);
    const std::string name = entries().at(0).filename();
    const std::string whole = cache.read(name);
    for (std::size_t at = 0; at < whole.size(); at += 7) {
        std::string changed = whole;
        changed[at] = static_cast<char>(~changed[at]);
        cache.write(name, at % 2 == 0 ? changed : whole.substr(0, at));
        bakes = 0;
        EXPECT_EQ(bake(folder) + bake(folder), 2);
        EXPECT_EQ(bakes, 1) << at;
    }
}

TEST_F(Cached, AFolderThatCannotBeWrittenOrIsOffOnlyCostsTime) {
    const Scratch folder;
    folder.write("index", "part");
    for (const std::string& where : {(cache.write("file", "") / "inside").string(), std::string("off")}) {
        setenv("TROUPE_CACHE", where.c_str(), 1);
        EXPECT_EQ(bake(folder) + bake(folder), 2);
    }
    EXPECT_EQ(bakes, 4);
    EXPECT_FALSE(std::filesystem::exists("off"));
}

TEST_F(Cached, TheEntriesUsedLongestAgoGoFirstAndOtherFilesStay) {
    constexpr std::uintmax_t roomForThree = 3 * std::uintmax_t{4096};
    cache.write("notes.txt", std::string(100'000, 'x'));
    for (const char* key : {"a", "b", "c", "d"}) {
        formats::BakeCache small(cache.path(), roomForThree);
        for (const auto& entry : entries()) last_write_time(entry, last_write_time(entry) - std::chrono::hours(1));
        (void)small.find("a", "");
        small.keep(key, {{}, key});
    }
    const formats::BakeCache after(cache.path());
    std::string kept;
    for (const char* key : {"a", "b", "c", "d"})
        kept += after.find(key, "").value_or(formats::BakeCache::Entry{}).baked;
    EXPECT_EQ(kept, "acd");
    EXPECT_EQ(cache.read("notes.txt").size(), 100'000);
}

TEST_F(Cached, CommandsThatShareItAtOnceAllBuildTheSamePack) {
    const Scratch out;
    setenv("TROUPE_CACHE", "off", 1);
    const std::string uncached = packOf(smallStory());
    setenv("TROUPE_CACHE", cache.path().c_str(), 1);
    const auto build = [&](int i) { return runTroupe({"build", smallStory(), "-o", out.path() / cat(i)}).status; };
    std::vector<std::thread> builders;
    builders.reserve(3);
    for (int i = 0; i < 3; ++i) builders.emplace_back(build, i);
    for (std::thread& builder : builders) builder.join();
    EXPECT_GE(entries().size(), 7);
    EXPECT_EQ(build(3), 0);
    for (int i = 0; i < 4; ++i) EXPECT_TRUE(out.read(cat(i)) == uncached) << i;
}

TEST_F(Cached, APictureThatADrawingOrAMapLinksToIsNeverStale) {
    for (const char* field : {R"(backdrop: "art/linked.svg")", R"(map: "art/yard.tmx")"}) {
        const StoryCopy story;
        story.write("main.troupe", cat("set Room { ", field, " }"));
        story.write("art/linked.svg", R"(<svg xmlns="http://www.w3.org/2000/svg" width="4" height="1080">
            <image href="tiles.png" width="4" height="1080" preserveAspectRatio="none"/></svg>)");
        for (const stage::Colour colour : {red, blue}) {
            story.write("art/tiles.png", asPng(filled(8, 4, colour)));
            EXPECT_TRUE(cornerOfBackdrop(story) == colour) << field;
        }
    }
}

TEST_F(Cached, FilesAreWatchedWhetherOrNotTheyCameFromIt) {
    for (int load = 0; load < 2; ++load) {
        const std::vector<std::filesystem::path> files = formats::loadStory(smallStory()).files;
        for (const char* name : {"art/quay.png", "art/tiles.png", "art/face/body.png", "art/coin.png"})
            EXPECT_NE(std::find(files.begin(), files.end(), smallStory() / name), files.end()) << name;
    }
}

} // namespace troupe::testing
