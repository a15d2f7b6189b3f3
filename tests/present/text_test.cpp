#include "base/utf8.hpp"
#include "present/text/typesetter.hpp"

#include <gtest/gtest.h>
#include <numeric>

namespace troupe::present {
namespace {

Typesetter& sharedTypesetter() {
    static Typesetter typesetter;
    return typesetter;
}

Paragraph typeset(const std::string& text, double width = 0) {
    return sharedTypesetter().set({text}, {.width = width});
}

std::vector<std::string> wrappedLines(const std::string& text, double width) {
    std::vector<std::string> lines;
    std::size_t begin = 0;
    for (const TextLine& line : typeset(text, width).lines) {
        const std::size_t end = offsetOfCodePoint(text, line.end);
        EXPECT_LE(line.width, width + 1);
        lines.push_back(text.substr(begin, end - begin));
        begin = end;
    }
    return lines;
}

/// The ink in the left and the right quarter of the first line.
std::pair<int, int> inkAtEnds(const Paragraph& paragraph) {
    const Lettering& ink = *paragraph.lines.front().lettering;
    std::pair<int, int> ends;
    for (auto row = ink.coverage.begin(); row != ink.coverage.end(); row += ink.width) {
        ends.first += std::accumulate(row, row + ink.width / 4, 0);
        ends.second += std::accumulate(row + ink.width - ink.width / 4, row + ink.width, 0);
    }
    return ends;
}

using Lines = std::vector<std::string>;

TEST(Text, WrapsAtSpacesAndLineFeedsAndSplitsOnlyAWordThatCannotFit) {
    EXPECT_EQ(wrappedLines("The tide will not wait.\nGo.", 150), (Lines{"The tide will ", "not wait.\n", "Go."}));
    EXPECT_EQ(wrappedLines("mmmmmmmm", 100), (Lines{"mmmm", "mmmm"}));
}

TEST(Text, JapaneseWrapsBetweenCharactersButNeverBeforeAFullStop) {
    EXPECT_EQ(wrappedLines("橋が上がる。遅れた", 24 * 5 + 2), (Lines{"橋が上が", "る。遅れた"}));
}

TEST(Text, ThaiWrapsBetweenWords) {
    const double firstWordAndMore = typeset("สวัสดีค").width + 2;
    EXPECT_EQ(wrappedLines("สวัสดีครับ", firstWordAndMore), (Lines{"สวัสดี", "ครับ"}));
}

TEST(Text, ArabicAndHebrewRunFromRightToLeft) {
    for (const char* text : {"שלום............", "مرحبا............"}) {
        const Paragraph paragraph = typeset(text);
        EXPECT_TRUE(paragraph.rightToLeft);
        EXPECT_GT(inkAtEnds(paragraph).second, inkAtEnds(paragraph).first * 2) << text;
    }
    const Paragraph english = typeset("Hello............");
    EXPECT_GT(inkAtEnds(english).first, inkAtEnds(english).second * 2);
}

TEST(Text, ArabicLettersJoin) {
    EXPECT_LT(typeset("ببببب").width, typeset("ب").width * 3);
}

TEST(Text, EmphasisChangesOnlyItsOwnLetters) {
    const auto plain = inkAtEnds(typeset("tide tide tide tide"));
    const auto bold = inkAtEnds(sharedTypesetter().set({"tide tide tide tide", {{15, 19, true}}}, {}));
    EXPECT_GT(bold.second, plain.second * 1.3);
    EXPECT_NEAR(bold.first, plain.first, plain.first * 0.12);
    EXPECT_NE(sharedTypesetter().set({"tide", {{0, 4, false, true}}}, {}).lines[0].lettering->coverage,
              typeset("tide").lines[0].lettering->coverage);
}

TEST(Text, PagesComeInTurnAndEveryLineIsOnOne) {
    const Paragraph whole = typeset("one\ntwo\nsix\nten\nend");
    std::vector<std::size_t> seen;
    for (int step = 0; step <= 100; ++step) {
        const Paragraph page = whole.page(2, step / 100.0);
        EXPECT_LE(page.lines.size(), 2);
        for (const TextLine& line : page.lines) {
            if (seen.empty() || line.end > seen.back()) seen.push_back(line.end);
        }
    }
    EXPECT_EQ(seen, (std::vector<std::size_t>{4, 8, 12, 16, 19}));
}

TEST(Text, EmptyBrokenAndEndlessTextsAreHarmless) {
    EXPECT_EQ(typeset("").lines.size(), 1);
    EXPECT_GT(typeset(std::string("\xFF\xFE\0\x1B", 4), 1).width, 0);
    EXPECT_EQ(typeset(std::string(1'000'000, 'i'), 600).lines.back().end, Typesetter::longestText + 1);
}

} // namespace
} // namespace troupe::present
