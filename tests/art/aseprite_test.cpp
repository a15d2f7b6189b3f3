#include "art/pictures.hpp"
#include "base/random.hpp"
#include "formats/art/aseprite.hpp"
#include "formats/art/sprite.hpp"
#include "support/places.hpp"

namespace troupe::testing {
namespace {

std::filesystem::path asepriteSample(const std::string& name) {
    return corpusFolder() / "aseprite" / name;
}

formats::Animation sampleAnimation(const std::string& name) {
    return got(formats::readAnimation(corpusFolder(), asepriteSample(name + ".aseprite")));
}

TEST(Aseprite, FramesMatchThePicturesThatAsepriteExported) {
    TROUPE_NEEDS_CORPUS();
    const std::vector<std::pair<std::string, int>> samples{{"256_color_old_palette_chunk", 0},
                                                           {"background", 0},
                                                           {"basic-16x16", 0},
                                                           {"big", 0},
                                                           {"grayscale", 0},
                                                           {"indexed", 1},
                                                           {"layers_and_tags", 4},
                                                           {"linked_cels", 3},
                                                           {"tilemap", 0},
                                                           {"tilemap_grayscale", 0},
                                                           {"tilemap_indexed", 0},
                                                           {"tilemap_multi", 0},
                                                           {"transparency", 2}};
    for (const auto& [name, numbered] : samples) {
        const formats::Animation animation = sampleAnimation(name);
        for (int frame = 0; frame < std::max(1, numbered); ++frame) {
            const std::string picture = name + (numbered > 0 ? "_0" + std::to_string(frame + 1) : "") + ".png";
            EXPECT_EQ(differingPixels(flatten(animation, visibleCels(animation, frame)),
                                      got(formats::readImage(asepriteSample(picture)))),
                      0U)
                << picture;
        }
    }
}

TEST(Aseprite, OneLayerMatchesItsExport) {
    TROUPE_NEEDS_CORPUS();
    const formats::Animation animation = sampleAnimation("tilemap_multi");
    for (const auto& [layer, picture] :
         {std::pair("Tilemap 1", "tilemap_multi_map1.png"), {"Tilemap 2", "tilemap_multi_map2.png"}}) {
        EXPECT_EQ(
            differingPixels(got(firstFrame("", animation, layer)), got(formats::readImage(asepriteSample(picture)))),
            0U)
            << picture;
    }
}

TEST(Aseprite, EverySampleMakesASpriteWhosePosesAreItsTags) {
    TROUPE_NEEDS_CORPUS();
    for (const auto& file : formats::filesUnder(corpusFolder() / "aseprite", ".aseprite")) {
        const formats::Animation animation = got(formats::readAnimation(corpusFolder(), file));
        const stage::Sprite sprite = got(makeSprite(file, animation, 1700));
        EXPECT_FALSE(sprite.poses.empty());
        for (const auto& tag : animation.tags) EXPECT_NE(sprite.findPose(tag.name), nullptr) << file << tag.name;
    }
}

TEST(Aseprite, ADamagedFileIsReadOrRefusedByNameAndNeverCrashes) {
    TROUPE_NEEDS_CORPUS();
    Random random{7};
    for (const char* name : {"layers_and_tags.aseprite", "tilemap_indexed.aseprite", "slice_advanced.aseprite"}) {
        const std::string whole = got(formats::readFile(asepriteSample(name), formats::mebibyte));
        for (std::size_t size = 0; size < whole.size(); size += 11) {
            EXPECT_SAYS(errorOf(formats::decodeAseprite("cut.ase", whole.substr(0, size))), "cut.ase: error");
        }
        for (int trial = 0; trial < 300; ++trial) {
            std::string bytes = whole;
            bytes[128 + random.below(bytes.size() - 128)] = static_cast<char>(random.next());
            const auto animation = formats::decodeAseprite("bad.ase", bytes);
            const auto sprite = animation ? makeSprite("bad.ase", *animation, 1700) : animation.error();
            EXPECT_TRUE(sprite || sprite.error().place.file == "bad.ase");
        }
    }
}

TEST(Blending, ModesFollowTheirFormulas) {
    using formats::BlendMode;
    constexpr stage::Colour under{200, 100, 0, 255};
    constexpr stage::Colour grey{128, 128, 128, 255};
    EXPECT_EQ(blended(under, grey, 255, BlendMode::Multiply), (stage::Colour{100, 50, 0, 255}));
    EXPECT_EQ(blended(under, grey, 255, BlendMode::Difference), (stage::Colour{72, 28, 128, 255}));
    EXPECT_EQ(blended(under, grey, 255, BlendMode::Addition), (stage::Colour{255, 228, 128, 255}));
    EXPECT_EQ(blended(under, grey, 255, BlendMode::Saturation), (stage::Colour{119, 119, 119, 255}));
    EXPECT_EQ(blended({}, grey, 255, BlendMode::Multiply), grey);
}

} // namespace
} // namespace troupe::testing
