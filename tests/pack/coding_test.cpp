#include "base/random.hpp"
#include "formats/art/packing.hpp"
#include "packs.hpp"
#include "world/pack/inflate.hpp"

namespace troupe::testing {
namespace {

/// Flat areas, repeated rows, slopes and noise, so that every way of coding a pixel is used.
stage::Image patchwork(int width, int height, Random& random) {
    stage::Image image = stage::Image::blank(width, height);
    const auto any = [&] { return static_cast<std::uint8_t>(random.next()); };
    for (int y = 0; y < height; ++y) {
        for (int x = 0; x < width; ++x) {
            const auto slope = static_cast<std::uint8_t>(3 * x + y);
            const stage::Colour choices[] = {{}, red, {slope, slope, 9, 255}, {any(), any(), any(), any()}};
            image.at(x, y) = y % 7 == 6 ? image.at(x, y - 1) : choices[(x / 19 + y / 5 + width) % 4];
        }
    }
    return image;
}

template <typename Item>
Item throughASection(const Item& item, pack::PixelCoding coding = {}) {
    pack::Allowance allowance{64 * formats::mebibyte};
    Item read;
    EXPECT_TRUE(pack::decodeSection(pack::encodeSection(item, coding), read, allowance));
    return read;
}

} // namespace

TEST(PackCoding, PicturesOfAnyShapeComeBackExactly) {
    Random random{1};
    for (const int width : {1, 2, 15, 16, 17, 32, 97})
        for (const int height : {1, 2, 40})
            for (const bool plain : {false, true}) {
                const stage::Image image = patchwork(width, height, random);
                const stage::Image read = throughASection(image, {plain});
                EXPECT_EQ(read.width, width);
                EXPECT_TRUE(read.pixels == image.pixels) << width << " by " << height;
            }
}

TEST(PackCoding, AToleranceIsKeptToAndNeverTouchesAlpha) {
    Random random{2};
    const stage::Image image = patchwork(150, 60, random);
    for (const int tolerance : {1, 2, 7, pack::highestTolerance}) {
        const stage::Image read = throughASection(image, {.tolerance = tolerance});
        EXPECT_EQ(differingPixels(image, read, tolerance), 0);
        for (std::size_t i = 0; i < image.pixels.size(); ++i) ASSERT_EQ(read.pixels[i].a, image.pixels[i].a);
        EXPECT_LT(pack::encodeSection(image, {.tolerance = tolerance}).size(), pack::encodeSection(image).size());
    }
}

TEST(PackCoding, DepthKeepsAllSixteenBits) {
    stage::DepthLayer depth{256, 256, -1.5, 7};
    for (int level = 0; level <= 0xFFFF; ++level) depth.levels.push_back(static_cast<std::uint16_t>(level * 40503U));
    const stage::DepthLayer read = throughASection(depth);
    EXPECT_TRUE(read.levels == depth.levels);
    EXPECT_EQ(read.first, -1.5);
}

TEST(PackCoding, InflatesWhateverZlibDeflatesAndNothingThatIsCutShort) {
    Random random{3};
    std::string noise, skewed;
    for (int i = 0; i < 70'000; ++i) {
        noise += static_cast<char>(random.next());
        skewed += static_cast<char>(std::countr_zero(random.next()));
    }
    const std::string script = got(formats::readFile(sourceFolder() / "docs/language.md", formats::mebibyte));
    for (const std::string& text : {std::string(), std::string("a"), std::string("abcabcabc é"), noise, skewed, script,
                                    std::string(100'000, 'x'), noise.substr(0, 32'000) + noise.substr(0, 32'000)}) {
        const std::string small = formats::deflated(text).value_or("");
        EXPECT_TRUE(pack::inflate(small, text.size()) == text) << text.size();
        EXPECT_FALSE(pack::inflate(small, text.size() + 1));
        EXPECT_FALSE(pack::inflate(small, text.size() - 1));
        EXPECT_FALSE(pack::inflate(small.substr(0, small.size() - 1), text.size()));
    }
}

TEST(PackCoding, DamagedDeflateDataGivesNothingOrTheSizeAskedFor) {
    Random random{4};
    const std::string text = got(formats::readFile(smallStory() / "main.troupe", formats::mebibyte));
    const std::string small = formats::deflated(text).value_or("");
    int refusals = 0;
    for (int i = 0; i < 3000; ++i) {
        std::string damaged = small;
        damaged[random.below(i % 2 == 0 ? 40 : small.size())] = static_cast<char>(random.next());
        const std::optional<std::string> read = pack::inflate(damaged, text.size());
        refusals += read ? 0 : 1;
        ASSERT_EQ(read.value_or(text).size(), text.size());
    }
    EXPECT_GT(refusals, 1500);
}

} // namespace troupe::testing
