#include "rig/tables.hpp"

#include <algorithm>
#include <bit>

namespace troupe::rig {
namespace {

using Wide = std::int64_t;

constexpr std::int16_t clamped16(Wide value) {
    return static_cast<std::int16_t>(std::clamp<Wide>(value, INT16_MIN, INT16_MAX));
}

constexpr std::int16_t withinOne(Wide value) {
    return static_cast<std::int16_t>(std::clamp<Wide>(value, -one, one));
}

constexpr Wide nearestShift(Wide value, int bits) {
    return (value + (Wide{1} << (bits - 1))) >> bits;
}

constexpr Wide wideDot(Short3 a, Short3 b) {
    return Wide{a[0]} * b[0] + Wide{a[1]} * b[1] + Wide{a[2]} * b[2];
}

constexpr Quaternion zeroAsNoTurn(Quaternion turn) {
    return turn == Quaternion{0, 0, 0, 0} ? Quaternion{} : turn;
}

constexpr std::array<std::int32_t, quarterArc + 1> makeArcSines() {
    std::array<std::int32_t, quarterArc + 1> table{};
    for (std::size_t arc = 0; arc < table.size(); ++arc) {
        const double x = static_cast<double>(arc) * 1.5707963267948966 / quarterArc;
        const double s = x * x;
        const double series = 1 - s / 6 * (1 - s / 20 * (1 - s / 42 * (1 - s / 72 * (1 - s / 110 * (1 - s / 156)))));
        table[arc] = (static_cast<std::int32_t>(x * series * 65536) + 1) / 2;
    }
    return table;
}

} // namespace

constexpr std::array<std::int32_t, quarterArc + 1> arcSines = makeArcSines();

constexpr std::array<std::int32_t, linearFrom> arcsOfDots = [] {
    std::array<std::int32_t, linearFrom> table{};
    std::int32_t arc = quarterArc;
    for (std::int32_t product = 0; product < linearFrom; ++product) {
        while (arcSines[quarterArc - arc] < product * 8) --arc;
        table[product] = ((1 << 28) / arcSines[arc]) << arcBits | arc;
    }
    return table;
}();

Long3 applyLong(const Transform& transform, Short3 vector) {
    Long3 result{};
    for (std::size_t row = 0; row < 3; ++row) {
        const Wide sum = Wide{transform.translation[row]} * one + wideDot(transform.rotation[row], vector);
        result[row] = static_cast<std::int32_t>(sum >> fractionBits);
    }
    return result;
}

Short3 apply(const Transform& transform, Short3 vector) {
    const Long3 wide = applyLong(transform, vector);
    return {clamped16(wide[0]), clamped16(wide[1]), clamped16(wide[2])};
}

Matrix multiply(const Matrix& parent, const Matrix& child) {
    Matrix product{};
    for (std::size_t column = 0; column < 3; ++column) {
        const Short3 turned = rig::apply({parent}, {child[0][column], child[1][column], child[2][column]});
        for (std::size_t row = 0; row < 3; ++row) product[row][column] = turned[row];
    }
    return product;
}

Transform compose(const Transform& parent, const Transform& child) {
    const auto low = [&](std::size_t axis) { return static_cast<std::int16_t>(child.translation[axis]); };
    return {multiply(parent.rotation, child.rotation), applyLong(parent, {low(0), low(1), low(2)})};
}

Matrix transposed(const Matrix& m) {
    return {{{m[0][0], m[1][0], m[2][0]}, {m[0][1], m[1][1], m[2][1]}, {m[0][2], m[1][2], m[2][2]}}};
}

Matrix scaled(const Matrix& matrix, Short3 factors) {
    Matrix result = matrix;
    for (Short3& row : result) {
        for (std::size_t i = 0; i < 3; ++i) row[i] = clamped16(Wide{row[i]} * factors[i] >> fractionBits);
    }
    return result;
}

Short3 cross(Short3 a, Short3 b) {
    const auto element = [&](std::size_t i, std::size_t j) {
        return clamped16((Wide{a[i]} * b[j] - Wide{a[j]} * b[i]) >> fractionBits);
    };
    return {element(1, 2), element(2, 0), element(0, 1)};
}

Short3 normalised(Short3 vector) {
    const auto squared = static_cast<std::uint32_t>(wideDot(vector, vector));
    if (squared == 0) return vector;
    // An even shift brings the square to between 64 and 255, and half of that shift is undone at the end.
    const int zeroes = std::countl_zero(squared) & ~1;
    const std::int32_t factor = reciprocalRoots[(squared << zeroes >> 24) - 64];
    for (std::int16_t& element : vector) element = static_cast<std::int16_t>(element * factor >> (31 - zeroes) / 2);
    return vector;
}

Matrix normalised(const Matrix& matrix) {
    const Short3 c = cross(matrix[0], matrix[1]);
    return {normalised(cross(matrix[1], c)), normalised(matrix[1]), normalised(c)};
}

Matrix matrixOf(Quaternion turn) {
    const Wide x = turn.x;
    const Wide y = turn.y;
    const Wide z = turn.z;
    const Wide w = turn.w;
    // A linear blend leaves a quaternion short, and 2 - |q|² is near enough to the 1 / |q|² that makes up for it.
    const Wide makeUp = std::max<Wide>(0, (2 << 14) - ((x * x + y * y + z * z + w * w) >> 10));
    const Wide xs = x * makeUp >> fractionBits;
    const Wide ys = y * makeUp >> fractionBits;
    const Wide zs = z * makeUp >> fractionBits;
    // Rounding away from zero keeps each row at least 4096 long. The table stretches a shorter one by 0.2%.
    const auto element = [](Wide value) { return clamped16((value + (value > 0 ? 8191 : 0)) >> 13); };
    constexpr Wide unit = Wide{one} << 13;
    return {{{element(unit - ys * y - zs * z), element(xs * y - zs * w), element(xs * z + ys * w)},
             {element(xs * y + zs * w), element(unit - xs * x - zs * z), element(ys * z - xs * w)},
             {element(xs * z - ys * w), element(ys * z + xs * w), element(unit - xs * x - ys * y)}}};
}

Quaternion multiply(Quaternion a, Quaternion b) {
    a = zeroAsNoTurn(a);
    b = zeroAsNoTurn(b);
    const auto element = [](Wide p, Wide q, Wide r, Wide s) {
        return withinOne(nearestShift(p + q + r + s, fractionBits));
    };
    return {element(a.w * b.x, a.x * b.w, a.y * b.z, -a.z * b.y), element(a.w * b.y, a.y * b.w, a.z * b.x, -a.x * b.z),
            element(a.w * b.z, a.z * b.w, a.x * b.y, -a.y * b.x),
            element(a.w * b.w, -a.x * b.x, -a.y * b.y, -a.z * b.z)};
}

Quaternion blend(Quaternion from, Quaternion to, std::int32_t share) {
    if (share <= 0) return from;
    if (share >= one) return to;
    from = zeroAsNoTurn(from);
    to = zeroAsNoTurn(to);
    const Wide sum = wideDot({from.x, from.y, from.z}, {to.x, to.y, to.z}) + Wide{from.w} * to.w;
    const Wide product = (sum < 0 ? -sum : sum) >> fractionBits;
    // Weights have 15 bits of fraction.
    std::int32_t fromWeight = (one - share) * 8;
    std::int32_t toWeight = share * 8;
    if (product < linearFrom) {
        const std::int32_t entry = arcsOfDots[static_cast<std::size_t>(product)];
        const std::int32_t arc = entry & ((1 << arcBits) - 1);
        const auto gone = static_cast<std::int32_t>(nearestShift(arc * share, fractionBits));
        fromWeight = arcSines[arc - gone] * (entry >> arcBits) >> arcBits;
        toWeight = arcSines[gone] * (entry >> arcBits) >> arcBits;
    }
    if (sum < 0) toWeight = -toWeight;
    const auto mix = [&](Wide a, Wide b) { return withinOne(nearestShift(a * fromWeight + b * toWeight, 15)); };
    return {mix(from.x, to.x), mix(from.y, to.y), mix(from.z, to.z), mix(from.w, to.w)};
}

Short3 blend(Short3 from, Short3 to, std::int32_t share) {
    const Wide within = std::clamp<Wide>(share, 0, one);
    const auto mix = [&](std::size_t i) {
        return static_cast<std::int16_t>(from[i] + nearestShift((to[i] - from[i]) * within, fractionBits));
    };
    return {mix(0), mix(1), mix(2)};
}

std::int16_t sine(std::int32_t angle) {
    const std::int32_t arc = (angle & 2047) * 4;
    const Wide size = nearestShift(arcSines[std::min(arc, 2 * quarterArc - arc)], 3);
    return static_cast<std::int16_t>((angle & 2048) != 0 ? -size : size);
}

std::int16_t cosine(std::int32_t angle) {
    return sine((angle & 4095) + 1024);
}

Matrix matrixOfAngles(Short3 angles) {
    const auto about = [&](std::size_t axis) {
        const std::size_t i = (axis + 1) % 3;
        const std::size_t j = (axis + 2) % 3;
        Matrix turn = noTurn;
        turn[i][i] = turn[j][j] = cosine(angles[axis]);
        turn[j][i] = sine(angles[axis]);
        turn[i][j] = static_cast<std::int16_t>(-turn[j][i]);
        return turn;
    };
    return angles[0] == 0 && angles[2] == 0 ? about(1) : multiply(about(1), multiply(about(0), about(2)));
}

} // namespace troupe::rig
