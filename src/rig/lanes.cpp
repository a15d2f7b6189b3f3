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
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "rig/lanes.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace troupe::rig::HWY_NAMESPACE {

#if HWY_TARGET == HWY_SCALAR || HWY_TARGET == HWY_EMU128 || HWY_TARGET == HWY_SSSE3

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

HWY_EXPORT(poseJobs);

void poseInLanes(const Armature& armature, std::span<const PoseJob> jobs) {
    HWY_DYNAMIC_DISPATCH(poseJobs)(armature, jobs);
}

std::vector<VectorPath> vectorPaths() {
    std::vector<VectorPath> paths;
#if HWY_TARGETS == HWY_STATIC_TARGET
    paths.push_back({hwy::TargetName(HWY_STATIC_TARGET), poseInLanes});
#else
    for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
        hwy::ChosenTarget chosen;
        chosen.Update(target);
        paths.push_back({hwy::TargetName(target), HWY_DISPATCH_TABLE(poseJobs)[chosen.GetIndex()]});
    }
#endif
    return paths;
}

} // namespace troupe::rig
#endif

#endif
