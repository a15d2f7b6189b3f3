#include "art/pictures.hpp"
#include "formats/art/folder_art.hpp"
#include "formats/art/sprite.hpp"
#include "support/places.hpp"

namespace troupe::testing {
namespace {

/// Frame i is a block whose red channel is i.
formats::Animation countedFrames(std::uint32_t count, std::vector<formats::Animation::Tag> tags) {
    formats::Animation animation{.width = 4, .height = 10, .layers = {{}}, .tags = std::move(tags)};
    for (std::uint32_t i = 0; i < count; ++i) {
        animation.images.push_back(filled(2, 8, {static_cast<std::uint8_t>(i), 0, 0, 255}));
        animation.frames.push_back({.cels = {{.image = i}}});
    }
    return animation;
}

stage::Colour colourShown(const stage::Sprite& sprite, const stage::Depiction& view) {
    return sprite.pictures[view.cels.front().picture].pixels.front();
}

std::vector<int> framesPlayed(const stage::Sprite& sprite, std::string_view name) {
    const stage::Pose& pose = sprite.poseOrDefault(name);
    std::vector<int> frames;
    frames.reserve(pose.script.size());
    for (const std::uint32_t step : pose.script) frames.push_back(colourShown(sprite, pose.steps[step].front()).r);
    return frames;
}

TEST(Sprite, AWalkOfTenPicturesListsTwentyAndAStandListsOne) {
    const auto sprite = got(makeSprite("", countedFrames(11, {{"Stand", 0, 0}, {"Walk", 1, 10}}), 1700));
    EXPECT_EQ(sprite.findPose("stand")->script.size(), 1U);
    EXPECT_EQ(sprite.findPose("walk")->script.size(), 20U);
}

TEST(Sprite, TagsPlayInTheirOwnDirectionForTheirFramesDurations) {
    auto animation = countedFrames(3, {{"rewind", 0, 2, true}, {"sway", 0, 2, false, true}});
    animation.frames[1].duration = Millis{50};
    const auto sprite = got(makeSprite("", animation, 1700));
    EXPECT_EQ(framesPlayed(sprite, "rewind"), (std::vector{2, 2, 1, 0, 0}));
    EXPECT_EQ(framesPlayed(sprite, "sway"), (std::vector{0, 0, 1, 2, 2, 1}));
}

TEST(Sprite, DirectionsInTagNamesAreViewsAndAMissingSideIsMirrored) {
    const auto sprite = got(makeSprite(
        "",
        countedFrames(
            5, {{"walk_down", 0, 0}, {"Walk Left", 1, 1}, {"walk-NE", 2, 2}, {"walk@128", 3, 3}, {"pick_up", 4, 4}}),
        1700));
    std::vector<std::tuple<int, bool, int>> views;
    for (const auto& view : sprite.findPose("walk")->steps.front())
        views.emplace_back(view.angle.steps, view.mirrored, colourShown(sprite, view).r);
    EXPECT_EQ(views,
              (decltype(views){
                  {0, false, 0}, {192, false, 1}, {96, false, 2}, {128, false, 3}, {64, true, 1}, {160, true, 2}}));
    EXPECT_NE(sprite.findPose("pick_up"), nullptr);
}

TEST(Sprite, TheStandingFigureSetsTheScaleAndTheFeet) {
    const auto sprite = got(makeSprite("", countedFrames(1, {{"idle", 0, 0}}), 1600));
    EXPECT_EQ(sprite.millimetresPerPixel, 200);
    EXPECT_EQ(std::pair(sprite.pictures[0].footX, sprite.pictures[0].footY), std::pair(2.0, 8.0));
    EXPECT_NE(sprite.findPose("stand"), nullptr);
}

TEST(Sprite, LayersNamedAsTermsStayApartAndCountThoughHidden) {
    formats::Animation animation{
        .width = 2,
        .height = 2,
        .layers = {{"Body"}, {"mood=sad", false}, {.name = "Skin", .visible = false, .group = 1}, {"Sketch", false}}};
    animation.images = {filled(2, 2, red)};
    animation.frames = {{.cels = {{0, 0}, {2, 0}, {3, 0}}}};
    const auto sprite = got(makeSprite("", animation, 1700));
    EXPECT_EQ(sprite.layers, (std::vector<std::string>{"", "skin?mood=sad"}));
    EXPECT_EQ(sprite.poses.front().steps.front().front().cels.size(), 2U);
}

TEST(Sprite, ALayerNamedAfterALookIsTintedAndAPaletteEntrySwapped) {
    formats::Animation animation{.width = 2, .height = 2, .layers = {{"Body"}, {"Hair"}}};
    animation.images = {filled(2, 2, red), filled(2, 1, {255, 255, 255, 255})};
    animation.frames = {{.cels = {{0, 0}, {1, 1}}}};
    auto sprite = got(makeSprite("", animation, 1700));
    sprite.palette = {{"clothes", {red}}};
    const stage::Sprite worn = dressed(sprite, {.hair = green, .clothes = blue});
    const auto& cels = worn.poses[0].steps[0][0].cels;
    ASSERT_EQ(cels.size(), 2U);
    EXPECT_EQ(worn.pictures[cels[0].picture].pixels[0], blue);
    EXPECT_EQ(worn.pictures[cels[1].picture].pixels[0], green);
}

TEST(Sprite, AFolderOfPicturesPlaysInNumericalOrder) {
    const Scratch folder;
    for (const int number : {10, 2, 1}) {
        folder.write("mara/wave_" + std::to_string(number) + ".png",
                     asPng(filled(2, 2, {static_cast<std::uint8_t>(number), 0, 0, 255})));
    }
    EXPECT_EQ(framesPlayed(got(formats::FolderArt(folder.path()).sprite("Mara/", 1700)), "wave"),
              (std::vector{1, 1, 2, 2, 10, 10}));
}

std::string sheetFrame(int x, int duration) {
    return R"({"frame": {"x": )" + std::to_string(x) + R"(, "y": 0, "w": 1, "h": 1}, "rotated": false, "trimmed": true,
        "spriteSourceSize": {"x": 1, "y": 3, "w": 1, "h": 1}, "sourceSize": {"w": 4, "h": 4}, "duration": )" +
           std::to_string(duration) + "}";
}

TEST(Sheet, TheHashAndArrayFormsBothKeepTheOrderWritten) {
    const Scratch folder;
    folder.write("art/sheet.png", asPng({2, 1, {{7, 0, 0, 255}, {9, 0, 0, 255}}}));
    const std::string meta =
        R"(, "meta": {"image": "C:\\Users\\artist\\sheet.png", "frameTags": [{"name": "nod", "from": 0, "to": 1, "direction": "forward"}]}})";
    folder.write("art/hash.json", "\xEF\xBB\xBF{\"frames\": {\"z 9\": " + sheetFrame(0, 50) +
                                      ", \"a 10\": " + sheetFrame(1, 100) + "}" + meta);
    folder.write("art/array.json", "{\"frames\": [" + sheetFrame(0, 50) + ", " + sheetFrame(1, 100) + "]" + meta);
    for (const char* name : {"art/hash.json", "art/array.json"}) {
        const auto sprite = got(formats::FolderArt(folder.path()).sprite(name, 1700));
        EXPECT_EQ(framesPlayed(sprite, "nod"), (std::vector{7, 9, 9})) << name;
        EXPECT_EQ(sprite.pictures[0].footX, 1) << name;
    }
}

TEST(Sheet, AFrameOutsideItsImageIsAnError) {
    const Scratch folder;
    folder.write("sheet.png", asPng(filled(2, 1, red)));
    folder.write("sheet.json", "{\"frames\": [" + sheetFrame(2, 50) + "]}");
    EXPECT_SAYS(errorOf(formats::FolderArt(folder.path()).sprite("sheet.json", 1700)),
                "sheet.json: error: frame 1 lies outside sheet.png");
}

} // namespace
} // namespace troupe::testing
