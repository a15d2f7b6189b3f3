#pragma once

#include "script/runtime.hpp"
#include "tools/explore/liveness.hpp"

namespace troupe::tools::explore {

/// The ways that one draw can go.
struct Chances {
    std::vector<double> fractions;
    /// Every other fraction does the same as one of these. Otherwise they are only samples.
    bool coversAll = true;
};

/// For the draw that `runtime` is in the middle of making. `count` is as `Runtime::steerDraw` gives it.
[[nodiscard]] Chances chancesOf(const Analysis& analysis, const script::Runtime& runtime, std::uint64_t count);

} // namespace troupe::tools::explore
