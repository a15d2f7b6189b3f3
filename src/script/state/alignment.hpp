#pragma once

#include <cstdint>
#include <span>
#include <utility>
#include <vector>

namespace troupe::script {

/// Pairs of indices, in order, of a longest common subsequence. Where there is a tie, keys that repeat stay in place
/// and the others count as moved. When the part that differs is thousands long, only the common ends are paired.
[[nodiscard]] std::vector<std::pair<std::uint32_t, std::uint32_t>> align(std::span<const std::uint64_t> before,
                                                                         std::span<const std::uint64_t> after);

} // namespace troupe::script
