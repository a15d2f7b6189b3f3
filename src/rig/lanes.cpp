// Posing with one body in each lane of a vector, from the keys to the stored matrices.
#include "rig/posing.hpp"

#ifndef TROUPE_HIGHWAY

namespace troupe::rig {

void poseInLanes(const Armature& armature, std::span<const PoseJob> jobs) {
    poseOneByOne(armature, jobs);
}

std::vector<VectorPath> vectorPaths() {
    return {};
}

} // namespace troupe::rig

#else

#include "rig/tables.hpp"

#include <algorithm>
#include <cstring>

// Each target is one more pass of the compiler. Vectors of no fixed size cannot be kept in structs.
#define HWY_DISABLED_TARGETS                                                                                           \
    (HWY_SSSE3 | HWY_AVX3 | HWY_AVX3_DL | HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128 | HWY_RVV)
#if !defined(__x86_64__) && !defined(HWY_COMPILE_ONLY_STATIC)
#define HWY_COMPILE_ONLY_STATIC
#endif
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "rig/lanes.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace troupe::rig::HWY_NAMESPACE {

#if HWY_TARGET == HWY_SCALAR || HWY_TARGET == HWY_EMU128

void poseJobs(const Armature& armature, std::span<const PoseJob> jobs) {
    poseOneByOne(armature, jobs);
}

#else

#include "rig/lanes_arithmetic.inc"
#include "rig/lanes_posing.inc"

#endif

} // namespace troupe::rig::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace troupe::rig {

namespace {

struct Target {
    std::int64_t id;
    void (*pose)(const Armature&, std::span<const PoseJob>);
    bool usable;
};

/// The widest first. Highway's own dispatch would need its library linked, and keeps a mutable global.
auto compiledTargets() {
#if HWY_TARGETS != HWY_STATIC_TARGET
    const bool sse4 =
        __builtin_cpu_supports("sse4.2") && __builtin_cpu_supports("pclmul") && __builtin_cpu_supports("aes");
    [[maybe_unused]] const bool avx2 =
        sse4 && __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2") && __builtin_cpu_supports("fma");
#endif
    return std::array {
#if HWY_TARGETS & ~HWY_STATIC_TARGET & HWY_AVX2
        Target{HWY_AVX2, N_AVX2::poseJobs, avx2},
#endif
#if HWY_TARGETS & ~HWY_STATIC_TARGET & HWY_SSE4
            Target{HWY_SSE4, N_SSE4::poseJobs, sse4},
#endif
            Target {
            HWY_STATIC_TARGET, HWY_STATIC_DISPATCH(poseJobs), true
        }
    };
}

} // namespace

void poseInLanes(const Armature& armature, std::span<const PoseJob> jobs) {
    for (const Target& target : compiledTargets())
        if (target.usable) return target.pose(armature, jobs);
}

std::vector<VectorPath> vectorPaths() {
    std::vector<VectorPath> paths;
    for (const Target& target : compiledTargets()) {
        const bool hasLanes = target.id != HWY_SCALAR && target.id != HWY_EMU128;
        if (target.usable && hasLanes) paths.push_back({hwy::TargetName(target.id), target.pose});
    }
    return paths;
}

} // namespace troupe::rig
#endif

#endif
