// What posing.cpp does, for as many bodies at once as there are lanes. lanes.cpp includes this once for each target.

using Block = hn::Full128<std::int32_t>;

/// Swaps rows and columns within each block of four lanes.
HWY_INLINE Lanes4 transposedBlocks(Lanes a, Lanes b, Lanes c, Lanes d) {
    const Lanes lowAC = hn::InterleaveLower(tag, a, c);
    const Lanes lowBD = hn::InterleaveLower(tag, b, d);
    const Lanes highAC = hn::InterleaveUpper(tag, a, c);
    const Lanes highBD = hn::InterleaveUpper(tag, b, d);
    return {hn::InterleaveLower(tag, lowAC, lowBD), hn::InterleaveUpper(tag, lowAC, lowBD),
            hn::InterleaveLower(tag, highAC, highBD), hn::InterleaveUpper(tag, highAC, highBD)};
}

HWY_INLINE hn::Vec<Block> loadBlock(const Key* pair) {
    return hn::BitCast(Block(), hn::LoadU(hn::Full128<std::int16_t>(), pair->data()));
}

HWY_INLINE void storeBlock(hn::Vec<Block> block, PosedPart* part, std::size_t half) {
    const hn::Full128<std::uint8_t> bytes;
    hn::StoreU(hn::BitCast(bytes, block), bytes, reinterpret_cast<std::uint8_t*>(part) + half * 16);
}

// A row has a block for body `lane`, and where there are eight lanes, another for the body four further on.
#if HWY_CAP_GE256
HWY_INLINE Lanes loadRow(const Key* const* pairs, std::size_t lane) {
    return hn::Combine(tag, loadBlock(pairs[lane + 4]), loadBlock(pairs[lane]));
}
HWY_INLINE void storeRow(Lanes row, PosedPart* const* bodies, std::size_t lane, std::size_t part, std::size_t half) {
    storeBlock(hn::LowerHalf(Block(), row), bodies[lane] + part, half);
    storeBlock(hn::UpperHalf(Block(), row), bodies[lane + 4] + part, half);
}
#else
HWY_INLINE Lanes loadRow(const Key* const* pairs, std::size_t lane) {
    return loadBlock(pairs[lane]);
}
HWY_INLINE void storeRow(Lanes row, PosedPart* const* bodies, std::size_t lane, std::size_t part, std::size_t half) {
    storeBlock(row, bodies[lane] + part, half);
}
#endif

/// Two keys for each lane, with two elements in each word.
HWY_INLINE Lanes4 loadPairs(const Key* const* pairs) {
    return transposedBlocks(loadRow(pairs, 0), loadRow(pairs, 1), loadRow(pairs, 2), loadRow(pairs, 3));
}

HWY_INLINE Lanes4 unpacked(Lanes xy, Lanes zw) {
    return {hn::ShiftRight<16>(hn::ShiftLeft<16>(xy)), hn::ShiftRight<16>(xy),
            hn::ShiftRight<16>(hn::ShiftLeft<16>(zw)), hn::ShiftRight<16>(zw)};
}

HWY_INLINE Lanes packed(Lanes low, Lanes high) {
    return (low & all(0xFFFF)) | hn::ShiftLeft<16>(high);
}

HWY_INLINE void storeHalf(const Lanes4& words, PosedPart* const* bodies, std::size_t part, std::size_t half) {
    const Lanes4 rows = transposedBlocks(words.x, words.y, words.z, words.w);
    storeRow(rows.x, bodies, 0, part, half);
    storeRow(rows.y, bodies, 1, part, half);
    storeRow(rows.z, bodies, 2, part, half);
    storeRow(rows.w, bodies, 3, part, half);
}

/// Stands for a track that a lane does not have. No key's last element can be this.
constexpr Key absentKeys[2] = {{0, 0, 0, INT16_MIN}};

struct LayerLanes {
    const Key* const* tracks[laneCount];
    std::uint32_t key[laneCount];
    std::int32_t share[laneCount];
    std::int32_t weight[laneCount];
    std::int32_t firstPart[laneCount];
    std::int32_t endPart[laneCount];
};

struct FrameLanes {
    std::int32_t rotation[9][laneCount];
    std::int32_t translation[3][laneCount];
};

HWY_INLINE void storeThree(const Lanes3& three, std::int32_t (*rows)[laneCount]) {
    hn::StoreU(three.x, tag, rows[0]);
    hn::StoreU(three.y, tag, rows[1]);
    hn::StoreU(three.z, tag, rows[2]);
}

/// The bodies that are side by side. Lanes left over repeat the last.
struct Rank {
    const Armature& armature;
    /// The object's own matrix, then one for each depth.
    std::vector<FrameLanes> stack;
    std::vector<LayerLanes> layers;
    /// For each part, whether any lane twists it.
    std::vector<char> twisted;
    const PoseJob* jobs[laneCount];
    const Key* kept[laneCount];
    PosedPart* outputs[laneCount];
    std::int32_t position[3][laneCount];
    std::int32_t unit[laneCount];
};

void lineUp(Rank& rank, std::span<const PoseJob> jobs) {
    const Armature& armature = rank.armature;
    std::size_t layerCount = 0;
    rank.twisted.assign(armature.joints.size(), 0);
    for (const PoseJob& job : jobs) {
        layerCount = std::max(layerCount, job.layers.size());
        for (const Twist& twist : job.twists) rank.twisted[twist.part] = 1;
    }
    rank.layers.resize(layerCount);
    for (std::size_t lane = 0; lane < laneCount; ++lane) {
        const PoseJob& job = jobs[std::min(lane, jobs.size() - 1)];
        rank.jobs[lane] = &job;
        rank.kept[lane] = job.kept != nullptr ? job.kept : armature.rest.data();
        rank.outputs[lane] = job.pose->parts.data();
        rank.unit[lane] = job.unit;
        for (std::size_t row = 0; row < 3; ++row) {
            rank.position[row][lane] = job.position[row];
            for (std::size_t i = 0; i < 3; ++i) rank.stack[0].rotation[row * 3 + i][lane] = job.bearing[row][i];
        }
        for (std::size_t i = 0; i < layerCount; ++i) {
            const Sampling layer = i < job.layers.size() ? job.layers[i] : Sampling{.weight = 0};
            LayerLanes& lanes = rank.layers[i];
            lanes.tracks[lane] = armature.tracks[layer.clip].data();
            lanes.key[lane] = layer.key;
            lanes.share[lane] = layer.share;
            lanes.weight[lane] = layer.weight;
            lanes.firstPart[lane] = layer.branch;
            lanes.endPart[lane] = armature.joints[layer.branch].branchEnd;
        }
    }
}

template <Track track>
HWY_INLINE Lanes4 blendTrack(const Lanes4& from, const Lanes4& to, Lanes share) {
    if constexpr (track == TurnTrack) return blendTurns(from, to, share);
    return blendTriples(from, to, share);
}

HWY_INLINE Lanes4 keptAt(const Rank& rank, std::size_t slot) {
    const Key* pairs[laneCount];
    for (std::size_t lane = 0; lane < laneCount; ++lane) pairs[lane] = rank.kept[lane] + slot;
    const Lanes4 words = loadPairs(pairs);
    return unpacked(words.x, words.y);
}

template <Track track>
HWY_INLINE Lanes4 sampledLanes(const Rank& rank, std::size_t part) {
    const std::size_t slot = part * tracksPerPart + track;
    const Key& rest = rank.armature.rest[slot];
    Lanes4 value{all(rest[0]), all(rest[1]), all(rest[2]), all(rest[3])};
    if (!rank.armature.joints[part].animated[track]) return value;
    if (rank.layers.empty()) return keptAt(rank, slot);
    const Lanes index = all(static_cast<std::int32_t>(part));
    for (const LayerLanes& layer : rank.layers) {
        const Key* pairs[laneCount];
        HWY_UNROLL(8)
        for (std::size_t lane = 0; lane < laneCount; ++lane) {
            const Key* keys = layer.tracks[lane][slot];
            pairs[lane] = keys != nullptr ? keys + layer.key[lane] : absentKeys;
        }
        const Lanes4 words = loadPairs(pairs);
        Lanes4 from = unpacked(words.x, words.y);
        const Chosen absent = from.w == all(INT16_MIN);
        from.w = hn::IfThenZeroElse(absent, from.w);
        const Chosen inBranch =
            hn::AndNot(index < hn::LoadU(tag, layer.firstPart), index < hn::LoadU(tag, layer.endPart));
        const Lanes weight = hn::IfThenElseZero(hn::AndNot(absent, inBranch), hn::LoadU(tag, layer.weight));
        const Lanes4 sample = blendTrack<track>(from, unpacked(words.z, words.w), hn::LoadU(tag, layer.share));
        if (hn::AllTrue(tag, weight == all(one))) {
            value = sample;
        } else {
            value = blendTrack<track>(&layer == rank.layers.data() ? keptAt(rank, slot) : value, sample, weight);
        }
    }
    return value;
}

HWY_INLINE Lanes4 twistedLanes(const Rank& rank, std::size_t part, const Lanes4& turn) {
    Key twists[laneCount + 1] = {};
    const Key* pairs[laneCount];
    for (std::size_t lane = 0; lane < laneCount; ++lane) {
        pairs[lane] = absentKeys;
        for (const Twist& twist : rank.jobs[lane]->twists) {
            if (twist.part == part) pairs[lane] = &(twists[lane] = keyOf(twist.turn));
        }
    }
    const Lanes4 words = loadPairs(pairs);
    const Lanes4 twist = unpacked(words.x, words.y);
    return choose(twist.w == all(INT16_MIN), turn, multiplyTurns(twist, turn));
}

void poseRank(Rank& rank) {
    static_assert(sizeof(PosedPart) == 32 && offsetof(PosedPart, joint) == 20);
    const Armature& armature = rank.armature;
    const Lanes unit = hn::LoadU(tag, rank.unit);
    Lanes lowest = all(INT32_MAX);
    for (std::size_t part = 0; part < armature.joints.size(); ++part) {
        const Armature::Joint& joint = armature.joints[part];
        Lanes4 turn = sampledLanes<TurnTrack>(rank, part);
        if (HWY_UNLIKELY(rank.twisted[part] != 0)) turn = twistedLanes(rank, part, turn);
        const Lanes33 local = normalisedMatrixOf(turn);

        const FrameLanes& parent = rank.stack[joint.depth];
        const Lanes33 above{loadThree(parent.rotation), loadThree(parent.rotation + 3), loadThree(parent.rotation + 6)};
        Lanes33 m{rowTimes(above.x, local), rowTimes(above.y, local), rowTimes(above.z, local)};
        if (HWY_UNLIKELY(joint.animated[ScaleTrack] || armature.model.parts[part].scale != noScale)) {
            const Lanes4 scale = sampledLanes<ScaleTrack>(rank, part);
            m = {stretched(m.x, scale), stretched(m.y, scale), stretched(m.z, scale)};
        }
        Lanes3 t = loadThree(parent.translation);
        if (part > 0) {
            const Lanes4 offset = sampledLanes<OffsetTrack>(rank, part);
            t = {t.x + wideDotShifted(above.x, offset), t.y + wideDotShifted(above.y, offset),
                 t.z + wideDotShifted(above.z, offset)};
        }
        FrameLanes& own = rank.stack[joint.depth + 1U];
        storeThree(m.x, own.rotation);
        storeThree(m.y, own.rotation + 3);
        storeThree(m.z, own.rotation + 6);
        storeThree(t, own.translation);

        const Lanes3 base = loadThree(rank.position);
        const Lanes3 at{base.x + inFineUnits(t.x, unit), base.y + inFineUnits(t.y, unit),
                        base.z + inFineUnits(t.z, unit)};
        lowest = hn::Min(lowest, at.y);
        storeHalf({packed(m.x.x, m.y.x), packed(m.z.x, m.x.y), packed(m.y.y, m.z.y), packed(m.x.z, m.y.z)},
                  rank.outputs, part, 0);
        storeHalf({m.z.z, at.x, at.y, at.z}, rank.outputs, part, 1);
    }
    std::int32_t lowests[laneCount];
    hn::StoreU(lowest, tag, lowests);
    for (std::size_t lane = 0; lane < laneCount; ++lane) rank.jobs[lane]->pose->lowestJoint = lowests[lane];
}

void poseJobs(const Armature& armature, std::span<const PoseJob> jobs) {
    Rank rank{armature, std::vector<FrameLanes>(armature.deepest + 2U)};
    for (std::size_t first = 0; first < jobs.size(); first += laneCount) {
        lineUp(rank, jobs.subspan(first, std::min(laneCount, jobs.size() - first)));
        poseRank(rank);
    }
}
