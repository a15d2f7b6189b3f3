#include "script/state/alignment.hpp"

#include <algorithm>
#include <unordered_map>

namespace troupe::script {

namespace {

using Pairs = std::vector<std::pair<std::uint32_t, std::uint32_t>>;

struct Keyed {
    std::uint64_t key;
    std::uint32_t index;
    std::uint32_t weight;
};

/// The table has one cell for each pair, so this bounds it at 64 MiB.
constexpr std::size_t mostCells = std::size_t{1} << 24;
/// More than the shorter side of the table can be, so that repeats only ever break ties.
constexpr std::uint32_t weightOfAnyPair = 1 << 13;

void alignMiddle(std::span<const Keyed> before, std::span<const Keyed> after, Pairs& pairs) {
    const std::size_t width = after.size() + 1;
    if (before.empty() || after.empty() || before.size() + 1 > mostCells / width) return;
    std::vector<std::uint32_t> best((before.size() + 1) * width);
    for (std::size_t i = before.size(); i-- > 0;) {
        std::uint32_t* row = best.data() + i * width;
        for (std::size_t j = after.size(); j-- > 0;)
            row[j] = before[i].key == after[j].key ? row[width + j + 1] + before[i].weight
                                                   : std::max(row[width + j], row[j + 1]);
    }
    for (std::size_t i = 0, j = 0; i < before.size() && j < after.size();) {
        if (before[i].key == after[j].key)
            pairs.emplace_back(before[i++].index, after[j++].index);
        else
            ++(best[(i + 1) * width + j] >= best[i * width + j + 1] ? i : j);
    }
}

} // namespace

Pairs align(std::span<const std::uint64_t> before, std::span<const std::uint64_t> after) {
    std::unordered_map<std::uint64_t, std::pair<std::uint32_t, std::uint32_t>> counts;
    for (const std::uint64_t key : before) ++counts[key].first;
    for (const std::uint64_t key : after) ++counts[key].second;
    // Leaving out what only one side has makes the two nearly the same, whatever was added, removed or reworded.
    const auto shared = [&](std::span<const std::uint64_t> keys) {
        std::vector<Keyed> kept;
        for (std::uint32_t i = 0; i < keys.size(); ++i)
            if (const auto [old, now] = counts[keys[i]]; old > 0 && now > 0)
                kept.push_back({keys[i], i, weightOfAnyPair + (old > 1 ? 1 : 0)});
        return kept;
    };
    const std::vector<Keyed> left = shared(before);
    const std::vector<Keyed> right = shared(after);
    const std::size_t shorter = std::min(left.size(), right.size());
    std::size_t head = 0;
    std::size_t tail = 0;
    Pairs pairs;
    for (; head < shorter && left[head].key == right[head].key; ++head)
        pairs.emplace_back(left[head].index, right[head].index);
    while (head + tail < shorter && left[left.size() - 1 - tail].key == right[right.size() - 1 - tail].key) ++tail;
    alignMiddle(std::span(left).subspan(head, left.size() - head - tail),
                std::span(right).subspan(head, right.size() - head - tail), pairs);
    for (; tail > 0; --tail) pairs.emplace_back(left[left.size() - tail].index, right[right.size() - tail].index);
    return pairs;
}

} // namespace troupe::script
