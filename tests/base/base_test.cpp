#include "base/maths.hpp"
#include "base/random.hpp"
#include "base/text.hpp"
#include "base/time.hpp"
#include "base/unicode.hpp"
#include "base/utf8.hpp"

#include <cmath>
#include <gtest/gtest.h>

namespace troupe {

TEST(Numbers, PrintAsJavaScriptDoes) {
    EXPECT_EQ(cat(3.0, " ", -0.0, " ", 7.5, " ", 0.1 + 0.2), "3 0 7.5 0.30000000000000004");
    EXPECT_EQ(cat(1e21, " ", 1e20, " ", 1e-6, " ", -1.5e-7), "1e+21 100000000000000000000 0.000001 -1.5e-7");
}

TEST(Maths, StaysWithinOneUnitOfTheSystemLibrary) {
    Random random{1};
    const auto close = [](double ours, double theirs) {
        return ours == theirs || std::nextafter(ours, theirs) == theirs;
    };
    for (int i = 0; i < 20000; ++i) {
        const double x = (random.fraction() - 0.5) * 2000, y = (random.fraction() - 0.5) * 60;
        ASSERT_TRUE(close(maths::sin(x), std::sin(x))) << x;
        ASSERT_TRUE(close(maths::cos(x), std::cos(x))) << x;
        ASSERT_TRUE(close(maths::atan2(y * 30, x), std::atan2(y * 30, x))) << x;
        ASSERT_TRUE(close(maths::pow(std::fabs(x), y), std::pow(std::fabs(x), y))) << x;
    }
}

TEST(Maths, WholePowersAreExact) {
    for (int base = -12; base <= 12; ++base) {
        double product = 1;
        for (int exponent = 0; exponent <= 14; ++exponent, product *= base)
            ASSERT_EQ(maths::pow(base, exponent), product);
    }
}

TEST(Time, FramesFallOnTheSixtiethsRoundedDown) {
    for (std::int64_t k = 0; k < 200; ++k) {
        EXPECT_EQ(frameAfter(Millis{k * 1000 / 60}), Millis{(k + 1) * 1000 / 60});
        EXPECT_EQ(frameAfter(Millis{(k + 1) * 1000 / 60 - 1}), Millis{(k + 1) * 1000 / 60});
    }
}

TEST(Text, FilesReadTheSameHoweverTheyWereSaved) {
    using namespace std::string_view_literals;
    for (const auto bytes :
         {"\xEF\xBB\xBFx\r\n\xC3\xA9"sv, "x\r\xC3\xA9"sv, "\xFF\xFEx\0\n\0\xE9\0"sv, "\xFE\xFF\0x\0\n\0\xE9"sv})
        EXPECT_EQ(*decodeText(bytes, "f"), "x\né");
    EXPECT_EQ(describe(decodeText("ok\ncaf\xE9", "f").error().place), "f:2:4");
}

TEST(Text, WideCharactersCountTwiceAndMarksNotAtAll) {
    EXPECT_EQ(displayWidth("a日e\u0301"), 4U);
    EXPECT_EQ(toUpper("éж"), "ÉЖ");
}

} // namespace troupe
