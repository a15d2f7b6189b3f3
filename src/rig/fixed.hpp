#pragma once

#include <array>
#include <cstdint>

// The arithmetic of the PlayStation's geometry unit. It needs nothing else of the engine, and every function is
// defined for every input.
namespace troupe::rig {

constexpr int fractionBits = 12;
constexpr std::int16_t one = 1 << fractionBits;

using Short3 = std::array<std::int16_t, 3>;
using Long3 = std::array<std::int32_t, 3>;
/// Three rows. It turns column vectors.
using Matrix = std::array<Short3, 3>;

constexpr Matrix noTurn{{{one, 0, 0}, {0, one, 0}, {0, 0, one}}};

/// All zero means no turn.
struct Quaternion {
    std::int16_t x = 0;
    std::int16_t y = 0;
    std::int16_t z = 0;
    std::int16_t w = one;

    bool operator==(const Quaternion&) const = default;
};

struct Transform {
    Matrix rotation = noTurn;
    Long3 translation{};

    bool operator==(const Transform&) const = default;
};

/// `(T × 4096 + M · V) >> 12`: a floor shift on a wide sum, of which the low 32 bits are kept.
[[nodiscard]] Long3 applyLong(const Transform& transform, Short3 vector);
/// The same, clamped to 16 bits.
[[nodiscard]] Short3 apply(const Transform& transform, Short3 vector);

/// A column at a time through `apply`.
[[nodiscard]] Matrix multiply(const Matrix& parent, const Matrix& child);
/// Only the low 16 bits of the child's translation count.
[[nodiscard]] Transform compose(const Transform& parent, const Transform& child);
[[nodiscard]] Matrix transposed(const Matrix& matrix);
/// Each column times its factor.
[[nodiscard]] Matrix scaled(const Matrix& matrix, Short3 factors);

/// Each element is shifted by 12 and clamped.
[[nodiscard]] Short3 cross(Short3 a, Short3 b);
/// Scaled to length 4096 through `reciprocalRoots`. Zero stays zero.
[[nodiscard]] Short3 normalised(Short3 vector);
/// With `c = row0 × row1` and `a = row1 × c`, the rows are `a`, `row1` and `c`, each normalised.
[[nodiscard]] Matrix normalised(const Matrix& matrix);

[[nodiscard]] Matrix matrixOf(Quaternion turn);
/// The turn `b`, then `a`.
[[nodiscard]] Quaternion multiply(Quaternion a, Quaternion b);

/// From this dot product up, a blend is linear.
constexpr std::int32_t linearFrom = 3841;

/// `share` 4096ths of the short way from one to the other. It is clamped to 0 to 4096.
[[nodiscard]] Quaternion blend(Quaternion from, Quaternion to, std::int32_t share);
[[nodiscard]] Short3 blend(Short3 from, Short3 to, std::int32_t share);

/// Angles are in 4096ths of a turn.
[[nodiscard]] std::int16_t sine(std::int32_t angle);
[[nodiscard]] std::int16_t cosine(std::int32_t angle);
/// About z, then x, then y.
[[nodiscard]] Matrix matrixOfAngles(Short3 angles);

} // namespace troupe::rig
