#include "rig/tables.hpp"

#include <gtest/gtest.h>

#include <cmath>

namespace troupe::rig {
namespace {

constexpr Matrix diagonalOf(std::int16_t element) {
    return {{{element, 0, 0}, {0, element, 0}, {0, 0, element}}};
}

Quaternion aboutY(double degrees) {
    const double half = degrees * M_PI / 360;
    return {0, static_cast<std::int16_t>(std::lround(std::sin(half) * one)), 0,
            static_cast<std::int16_t>(std::lround(std::cos(half) * one))};
}

TEST(Arithmetic, TheShiftFloorsNegativeValues) {
    EXPECT_EQ(rig::apply({diagonalOf(2048)}, {1, -1, -3}), (Short3{0, -1, -2}));
    EXPECT_EQ(rig::apply({diagonalOf(1), {5, 5, -5}}, {-1, 1, -1}), (Short3{4, 5, -6}));
    EXPECT_EQ(cross({1, 0, 0}, {0, -1, 1}), (Short3{0, -1, -1}));
}

TEST(Arithmetic, TheSumIsShiftedOnceAndIsWide) {
    const Matrix halves{{{2048, 2048, 0}, {}, {}}};
    EXPECT_EQ(rig::apply({halves}, {1, 1, 0})[0], 1);
    const Matrix most{{{INT16_MIN, INT16_MIN, INT16_MIN}, {INT16_MAX, INT16_MAX, INT16_MAX}, {}}};
    EXPECT_EQ(applyLong({most, {0, 0, 2'000'000'000}}, {INT16_MIN, INT16_MIN, INT16_MIN}),
              (Long3{786'432, -786'408, 2'000'000'000}));
}

TEST(Arithmetic, TheShortResultIsClamped) {
    EXPECT_EQ(rig::apply({diagonalOf(2 * one)}, {20'000, -20'000, 7}), (Short3{INT16_MAX, INT16_MIN, 14}));
}

TEST(Arithmetic, ComposedElementsKeepToSixteenBits) {
    EXPECT_EQ(compose({diagonalOf(3 * one)}, {diagonalOf(3 * one)}).rotation, diagonalOf(INT16_MAX));
    EXPECT_EQ(compose({diagonalOf(-3 * one)}, {diagonalOf(3 * one)}).rotation, diagonalOf(INT16_MIN));
}

TEST(Arithmetic, AChildsOffsetIsTakenAsSixteenBitsThenTurnedAndAdded) {
    const Transform parent{matrixOfAngles({0, 1024, 0}), {100'000, 0, 0}};
    EXPECT_EQ(compose(parent, {noTurn, {65'536 + 7, 40'000, 3}}).translation, (Long3{100'003, 40'000 - 65'536, -7}));
}

TEST(Arithmetic, EachReciprocalRootIsTheIntegerSquareRoot) {
    for (std::int64_t k = 0; k < 192; ++k) {
        const std::int64_t root = reciprocalRoots[k];
        EXPECT_LE(root * root, (1 << 30) / (64 + k));
        EXPECT_GT((root + 1) * (root + 1), (1 << 30) / (64 + k));
    }
}

TEST(Arithmetic, VectorsAreNormalisedThroughTheTable) {
    EXPECT_EQ(normalised(Short3{0, -1, 0}), (Short3{0, -one, 0}));
    // 25 is brought to 100, whose entry is 3276. Just under 4096, the entry for 255 overshoots.
    EXPECT_EQ(normalised(Short3{3, -4, 0}), (Short3{2457, -3276, 0}));
    EXPECT_EQ(normalised(Short3{4095, 0, 0}), (Short3{4102, 0, 0}));
    EXPECT_EQ(normalised(Short3{INT16_MIN, INT16_MIN, INT16_MIN}), (Short3{-2364, -2364, -2364}));
    EXPECT_EQ(normalised(Short3{}), Short3{});
}

TEST(Arithmetic, NormalisingAMatrixKeepsTheMiddleRowAndRebuildsTheOthers) {
    EXPECT_EQ(normalised(Matrix{{{2048, 1000, 0}, {0, 8192, 0}, {5, 6, -7}}}), noTurn);
}

TEST(Arithmetic, AZeroQuaternionGivesNoTurn) {
    constexpr Quaternion zero{0, 0, 0, 0};
    EXPECT_EQ(normalised(matrixOf(zero)), noTurn);
    EXPECT_EQ(blend(zero, aboutY(90), 1000), blend(Quaternion{}, aboutY(90), 1000));
    EXPECT_EQ(multiply(aboutY(90), zero), aboutY(90));
}

TEST(Arithmetic, BlendsAreLinearFromADotProductOf3841) {
    EXPECT_EQ(blend(Quaternion{}, {0, 1422, 0, 3841}, 2048), (Quaternion{0, 711, 0, 3969}));
    const Quaternion spherical = blend(Quaternion{}, {0, 1425, 0, 3840}, 2048);
    EXPECT_NEAR(spherical.y, 724, 1);
    EXPECT_NEAR(spherical.w, 4031, 1);
}

TEST(Arithmetic, ASphericalBlendTurnsEvenlyAndTheShortWay) {
    for (int share = 0; share <= one; share += 128) {
        for (const double degrees : {50.0, 120.0, 179.0, 300.0}) {
            const Quaternion got = blend(Quaternion{}, aboutY(degrees), share);
            const Quaternion wanted =
                aboutY(share == one ? degrees : (degrees > 180 ? degrees - 360 : degrees) * share / one);
            EXPECT_NEAR(got.y, wanted.y, 3) << degrees << " " << share;
            EXPECT_NEAR(got.w, wanted.w, 3) << degrees << " " << share;
        }
    }
}

TEST(Arithmetic, AQuaternionLeftShortByALinearBlendStillTurnsTrue) {
    const Matrix turn = normalised(matrixOf(blend(aboutY(70), aboutY(110), 2048)));
    EXPECT_NEAR(turn[0][0], 0, 6);
    EXPECT_NEAR(turn[0][2], one, 9);
}

TEST(Arithmetic, AProductOfQuaternionsIsTheProductOfTheirMatrices) {
    const Quaternion a{1000, -2000, 3000, 1667};
    const Quaternion b{-2900, 500, 1200, 2584};
    const Matrix direct = matrixOf(multiply(a, b));
    const Matrix composed = multiply(matrixOf(a), matrixOf(b));
    for (std::size_t i = 0; i < 9; ++i) EXPECT_NEAR(direct[i / 3][i % 3], composed[i / 3][i % 3], 4);
}

TEST(Arithmetic, SinesAreWithinOneOfTheTrueOnes) {
    for (int angle = -4096; angle < 8192; ++angle) {
        ASSERT_NEAR(sine(angle), std::sin(angle * M_PI / 2048) * one, 0.6);
        ASSERT_NEAR(cosine(angle), std::cos(angle * M_PI / 2048) * one, 0.6);
    }
}

} // namespace
} // namespace troupe::rig
