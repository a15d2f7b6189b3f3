// What fixed.cpp does, to one 32-bit lane for each body. lanes.cpp includes this once for each target.
// No turn has an element past ±4096, which is what lets 32 bits stand in for the wide sums.

namespace hn = hwy::HWY_NAMESPACE;

using Tag = hn::CappedTag<std::int32_t, 8>;
using Lanes = hn::Vec<Tag>;
using Chosen = hn::Mask<Tag>;
constexpr Tag tag;
constexpr std::size_t laneCount = hn::MaxLanes(tag);

struct Lanes3 {
    Lanes x, y, z;
};
struct Lanes4 {
    Lanes x, y, z, w;
};
/// Three rows.
struct Lanes33 {
    Lanes3 x, y, z;
};

HWY_INLINE Lanes all(std::int32_t value) {
    return hn::Set(tag, value);
}

/// Highway 1.0 has no operator for the product of integers on every target.
HWY_INLINE Lanes times(Lanes a, Lanes b) {
    return hn::Mul(a, b);
}

HWY_INLINE Lanes floorShift(Lanes value) {
    return hn::ShiftRight<fractionBits>(value);
}

template <int bits>
HWY_INLINE Lanes nearestShift(Lanes value) {
    return hn::ShiftRight<bits>(value + all(1 << (bits - 1)));
}

HWY_INLINE Lanes within(Lanes value, std::int32_t least, std::int32_t most) {
    return hn::Min(hn::Max(value, all(least)), all(most));
}

HWY_INLINE Lanes dot(const Lanes3& a, const Lanes3& b) {
    return times(a.x, b.x) + times(a.y, b.y) + times(a.z, b.z);
}

HWY_INLINE Lanes dot(const Lanes4& a, const Lanes4& b) {
    return times(a.x, b.x) + times(a.y, b.y) + times(a.z, b.z) + times(a.w, b.w);
}

HWY_INLINE Lanes4 choose(Chosen which, const Lanes4& yes, const Lanes4& no) {
    return {hn::IfThenElse(which, yes.x, no.x), hn::IfThenElse(which, yes.y, no.y), hn::IfThenElse(which, yes.z, no.z),
            hn::IfThenElse(which, yes.w, no.w)};
}

HWY_INLINE Lanes4 zeroAsNoTurn(const Lanes4& q) {
    return {q.x, q.y, q.z, hn::IfThenElse((q.x | q.y | q.z | q.w) == all(0), all(one), q.w)};
}

HWY_INLINE Lanes mixTurns(Lanes a, Lanes b, Lanes aWeight, Lanes bWeight) {
    return nearestShift<15>(times(a, aWeight) + times(b, bWeight));
}

HWY_INLINE Lanes4 withinOne(const Lanes4& q) {
    return {within(q.x, -one, one), within(q.y, -one, one), within(q.z, -one, one), within(q.w, -one, one)};
}

HWY_INLINE Lanes4 blendTurns(const Lanes4& first, const Lanes4& second, Lanes share) {
    const Lanes4 from = zeroAsNoTurn(first);
    const Lanes4 to = zeroAsNoTurn(second);
    const Lanes sum = dot(from, to);
    const Lanes product = floorShift(hn::Abs(sum));
    Lanes toWeight = hn::ShiftLeft<3>(share);
    Lanes fromWeight = all(one * 8) - toWeight;
    const Chosen spherical = product < all(linearFrom);
    const bool anySpherical = !hn::AllFalse(tag, spherical);
    if (HWY_UNLIKELY(anySpherical)) {
        const Lanes entry = hn::GatherIndex(tag, arcsOfDots.data(), hn::IfThenElseZero(spherical, product));
        const Lanes arc = entry & all((1 << arcBits) - 1);
        const Lanes inverse = hn::ShiftRight<arcBits>(entry);
        const Lanes gone = nearestShift<fractionBits>(times(arc, share));
        const Lanes fromSine = hn::GatherIndex(tag, arcSines.data(), arc - gone);
        const Lanes toSine = hn::GatherIndex(tag, arcSines.data(), gone);
        fromWeight = hn::IfThenElse(spherical, hn::ShiftRight<arcBits>(times(fromSine, inverse)), fromWeight);
        toWeight = hn::IfThenElse(spherical, hn::ShiftRight<arcBits>(times(toSine, inverse)), toWeight);
    }
    toWeight = hn::IfThenElse(sum < all(0), hn::Neg(toWeight), toWeight);
    Lanes4 mixed{mixTurns(from.x, to.x, fromWeight, toWeight), mixTurns(from.y, to.y, fromWeight, toWeight),
                 mixTurns(from.z, to.z, fromWeight, toWeight), mixTurns(from.w, to.w, fromWeight, toWeight)};
    if (HWY_UNLIKELY(anySpherical)) mixed = withinOne(mixed);
    const Chosen atAnEnd = (share & all(one - 1)) == all(0);
    if (HWY_LIKELY(hn::AllFalse(tag, atAnEnd))) return mixed;
    return choose(atAnEnd, choose(share == all(0), first, second), mixed);
}

HWY_INLINE Lanes4 blendTriples(const Lanes4& from, const Lanes4& to, Lanes share) {
    return {from.x + nearestShift<fractionBits>(times(to.x - from.x, share)),
            from.y + nearestShift<fractionBits>(times(to.y - from.y, share)),
            from.z + nearestShift<fractionBits>(times(to.z - from.z, share)), all(0)};
}

HWY_INLINE Lanes4 multiplyTurns(const Lanes4& second, const Lanes4& first) {
    const Lanes4 a = zeroAsNoTurn(second);
    const Lanes4 b = zeroAsNoTurn(first);
    return withinOne({nearestShift<fractionBits>(dot({a.w, a.x, a.y}, Lanes3{b.x, b.w, b.z}) - times(a.z, b.y)),
                      nearestShift<fractionBits>(dot({a.w, a.y, a.z}, Lanes3{b.y, b.w, b.x}) - times(a.x, b.z)),
                      nearestShift<fractionBits>(dot({a.w, a.z, a.x}, Lanes3{b.z, b.w, b.y}) - times(a.y, b.x)),
                      nearestShift<fractionBits>(times(a.w, b.w) - dot({a.x, a.y, a.z}, Lanes3{b.x, b.y, b.z}))});
}

HWY_INLINE Lanes awayFromZero(Lanes value) {
    return hn::ShiftRight<13>(value + hn::IfThenElseZero(value > all(0), all(8191)));
}

HWY_INLINE Lanes3 cross(const Lanes3& a, const Lanes3& b) {
    return {floorShift(times(a.y, b.z) - times(a.z, b.y)), floorShift(times(a.z, b.x) - times(a.x, b.z)),
            floorShift(times(a.x, b.y) - times(a.y, b.x))};
}

/// Rows whose squares, shifted by 16, are from 252 to 267 need only a few of the table's entries. Less 4096, and with
/// the table's own shift folded in, those fit one shuffle of bytes.
constexpr std::int32_t firstNearSquare = 252;
alignas(16) constexpr std::array<std::int8_t, 16> nearRoots = [] {
    std::array<std::int8_t, 16> table{};
    for (std::size_t i = 0; i < table.size(); ++i) {
        const std::size_t square = firstNearSquare + i;
        const int root = square < 256 ? 2 * reciprocalRoots[square - 64] : reciprocalRoots[square / 4 - 64];
        table[i] = static_cast<std::int8_t>(root - one);
    }
    return table;
}();

/// `places` collects each row's place in `nearRoots`, so that the caller can tell if any was outside it.
HWY_INLINE Lanes3 nearlyNormalised(const Lanes3& row, Lanes& places) {
    const hn::Repartition<std::int8_t, Tag> bytes;
    const Lanes place = hn::ShiftRight<16>(dot(row, row)) - all(firstNearSquare);
    places = places | place;
    const auto found = hn::TableLookupBytes(hn::LoadDup128(bytes, nearRoots.data()),
                                            hn::BitCast(bytes, hn::ShiftLeft<24>(place & all(15))));
    const Lanes factor = hn::ShiftRight<24>(hn::BitCast(tag, found)) + all(one);
    return {floorShift(times(row.x, factor)), floorShift(times(row.y, factor)), floorShift(times(row.z, factor))};
}

/// For a quaternion far from length 4096, which no importer makes.
HWY_NOINLINE void turnsLaneByLane(const std::int32_t (&turns)[4][laneCount], std::int32_t (&matrices)[9][laneCount]) {
    for (std::size_t lane = 0; lane < laneCount; ++lane) {
        const auto element = [&](std::size_t i) { return static_cast<std::int16_t>(turns[i][lane]); };
        const Matrix matrix = normalised(matrixOf({element(0), element(1), element(2), element(3)}));
        for (std::size_t i = 0; i < 9; ++i) matrices[i][lane] = matrix[i / 3][i % 3];
    }
}

HWY_INLINE Lanes3 loadThree(const std::int32_t (*rows)[laneCount]) {
    return {hn::LoadU(tag, rows[0]), hn::LoadU(tag, rows[1]), hn::LoadU(tag, rows[2])};
}

HWY_INLINE Lanes33 normalisedMatrixOf(const Lanes4& q) {
    const Lanes makeUp = hn::Max(all(0), all(2 << 14) - hn::ShiftRight<10>(dot(q, q)));
    const Lanes xs = floorShift(times(q.x, makeUp));
    const Lanes ys = floorShift(times(q.y, makeUp));
    const Lanes zs = floorShift(times(q.z, makeUp));
    const Lanes lessZ = all(one << 13) - times(zs, q.z);
    const Lanes xy = times(xs, q.y);
    const Lanes zw = times(zs, q.w);
    // Normalising never reads the third row.
    const Lanes3 row0{awayFromZero(lessZ - times(ys, q.y)), awayFromZero(xy - zw),
                      awayFromZero(times(xs, q.z) + times(ys, q.w))};
    const Lanes3 row1{awayFromZero(xy + zw), awayFromZero(lessZ - times(xs, q.x)),
                      awayFromZero(times(ys, q.z) - times(xs, q.w))};
    const Lanes3 c = cross(row0, row1);
    Lanes places = all(0);
    const Lanes33 near{nearlyNormalised(cross(row1, c), places), nearlyNormalised(row1, places),
                       nearlyNormalised(c, places)};
    if (HWY_LIKELY(hn::AllTrue(tag, hn::ShiftRight<4>(places) == all(0)))) return near;

    std::int32_t turns[4][laneCount];
    std::int32_t matrices[9][laneCount];
    hn::StoreU(q.x, tag, turns[0]);
    hn::StoreU(q.y, tag, turns[1]);
    hn::StoreU(q.z, tag, turns[2]);
    hn::StoreU(q.w, tag, turns[3]);
    turnsLaneByLane(turns, matrices);
    return {loadThree(matrices), loadThree(matrices + 3), loadThree(matrices + 6)};
}

HWY_INLINE Lanes keptTo16(Lanes sum) {
    return within(floorShift(sum), INT16_MIN, INT16_MAX);
}

/// One row of the product. The child is normalised, so the sums fit.
HWY_INLINE Lanes3 rowTimes(const Lanes3& row, const Lanes33& child) {
    return {keptTo16(dot(row, {child.x.x, child.y.x, child.z.x})),
            keptTo16(dot(row, {child.x.y, child.y.y, child.z.y})),
            keptTo16(dot(row, {child.x.z, child.y.z, child.z.z}))};
}

HWY_INLINE Lanes3 stretched(const Lanes3& row, const Lanes4& scale) {
    return {keptTo16(times(row.x, scale.x)), keptTo16(times(row.y, scale.y)), keptTo16(times(row.z, scale.z))};
}

/// Three products of any 16-bit numbers can pass 32 bits, so their whole parts and fractions are added apart.
HWY_INLINE Lanes wideDotShifted(const Lanes3& row, const Lanes4& offset) {
    const Lanes a = times(row.x, offset.x);
    const Lanes b = times(row.y, offset.y);
    const Lanes c = times(row.z, offset.z);
    const Lanes wholes = floorShift(a) + floorShift(b) + floorShift(c);
    return wholes + floorShift(a + b + c - hn::ShiftLeft<fractionBits>(wholes));
}

/// The low 32 bits of `length × unit >> unitBits`.
HWY_INLINE Lanes inFineUnits(Lanes length, Lanes unit) {
    const hn::Repartition<std::uint64_t, Tag> pairs;
    const Lanes oddLength = hn::BitCast(tag, hn::ShiftRight<32>(hn::BitCast(pairs, length)));
    const Lanes oddUnit = hn::BitCast(tag, hn::ShiftRight<32>(hn::BitCast(pairs, unit)));
    const auto even = hn::ShiftRight<unitBits>(hn::BitCast(pairs, hn::MulEven(length, unit)));
    const auto odd = hn::ShiftLeft<32 - unitBits>(hn::BitCast(pairs, hn::MulEven(oddLength, oddUnit)));
    return hn::OddEven(hn::BitCast(tag, odd), hn::BitCast(tag, even));
}
