#pragma once

#include "life/music/tune.hpp"
#include "screenplay/recordings.hpp"

namespace troupe::life {

/// Adds the sound of `tune` to `out`, from frame `first` on, at `rate` frames a second. It keeps no state: a sample
/// depends only on its time, so a tune can start anywhere and be asked for in slices of any size.
void synthesise(const Tune& tune, bool loops, int rate, std::int64_t first, std::span<screenplay::StereoFrame> out);

} // namespace troupe::life
