#include "screenplay/mouth.hpp"

#include <gtest/gtest.h>
#include <set>

namespace troupe::screenplay {
namespace {

std::string shapesOf(std::string_view text, std::string_view locale = "en") {
    std::string shapes;
    for (const MouthCue& cue : mouthsFromText(text, Millis{2000}, locale)) shapes += letterOf(cue.mouth);
    return shapes;
}

TEST(Mouth, LipsCloseOnPBAndMInEveryScript) {
    EXPECT_EQ(shapesOf("mama", "es"), "ADADX");
    EXPECT_EQ(shapesOf("мама", "ru"), "ADADX");
    EXPECT_EQ(shapesOf("μπαμπά", "el"), "ADADX");
    EXPECT_EQ(shapesOf("パパ", "ja"), "ADADX");
    EXPECT_EQ(shapesOf("마마", "ko"), "ADADX");
    EXPECT_EQ(shapesOf("मामा", "hi"), "ADADX");
    EXPECT_EQ(shapesOf("بَبَ", "ar"), "ADADX");
}

TEST(Mouth, SpellingIsReadByTheRulesOfTheLocale) {
    EXPECT_EQ(shapesOf("phone"), "GEFBX");
    EXPECT_EQ(shapesOf("beaucoup", "fr-CA"), "AEBFX");
}

TEST(Mouth, RestsAtPunctuationButNotBetweenWords) {
    EXPECT_EQ(shapesOf("me me"), "ABABX");
    EXPECT_EQ(shapesOf("me, me"), "ABXABX");
    EXPECT_EQ(shapesOf("... ?!"), "");
}

TEST(Mouth, ScriptsThatDoNotSpellSoundsStillMoveIt) {
    const std::string shapes = shapesOf("今天天气很好我们去散步", "zh");
    EXPECT_GE(std::set<char>(shapes.begin(), shapes.end()).size(), 5U);
}

TEST(Mouth, IsAtRestBeforeAndAfterItsLine) {
    const MouthTrack track = mouthsFromText("All clear. Keep moving.", Millis{1534});
    EXPECT_EQ(mouthAt(track, Millis{-1}), Mouth::X);
    EXPECT_EQ(mouthAt(track, Millis{0}), Mouth::E);
    EXPECT_EQ(mouthAt(track, Millis{1533}), Mouth::X);
}

TEST(Mouth, HoldsForAWholeFaceRecord) {
    const MouthTrack track{{Millis{40}, Mouth::D}, {Millis{55}, Mouth::A}};
    EXPECT_EQ(mouthAt(track, Millis{32}), Mouth::X);
    EXPECT_EQ(mouthAt(track, Millis{33}), Mouth::D);
    EXPECT_EQ(mouthAt(track, Millis{65}), Mouth::D);
    EXPECT_EQ(mouthAt(track, Millis{66}), Mouth::A);
}

} // namespace
} // namespace troupe::screenplay
