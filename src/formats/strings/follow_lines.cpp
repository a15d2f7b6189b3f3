#include "base/text.hpp"
#include "base/unicode.hpp"
#include "formats/strings/lock.hpp"

#include <algorithm>
#include <map>
#include <unordered_set>

// Tells which line of an edited story is which line of its lock, by the surest signs first.
namespace troupe::formats {

namespace {

constexpr std::size_t noLine = ~std::size_t{0};

/// Each run of three bytes, sorted.
std::vector<std::uint32_t> trigramsOf(std::string_view text) {
    std::vector<std::uint32_t> all;
    std::uint32_t window = 0;
    for (const char byte : toLower(text))
        all.push_back(window = (window << 8 | static_cast<unsigned char>(byte)) & 0xFFFFFF);
    std::sort(all.begin(), all.end());
    return all;
}

/// Dice's coefficient, from 0 to 1.
double likeness(const std::vector<std::uint32_t>& a, const std::vector<std::uint32_t>& b) {
    std::size_t shared = 0;
    for (std::size_t i = 0, j = 0; i < a.size() && j < b.size();) {
        const std::uint32_t left = a[i], right = b[j];
        shared += left == right ? 1 : 0;
        i += left <= right ? 1 : 0;
        j += right <= left ? 1 : 0;
    }
    return shared == 0 ? 0 : 2.0 * static_cast<double>(shared) / static_cast<double>(a.size() + b.size());
}

class LineFollower {
public:
    LineFollower(script::Program& program, const Lock& lock)
        : program_(program), old_(lock), new_(lockOf(program, &items_)), match_(new_.size(), noLine),
          below_(old_.size(), noLine), above_(old_.size(), noLine) {
        for (std::size_t o = 0; o < old_.size(); ++o) byId_.emplace(old_[o].id, o);
        for (std::size_t o = 0; o < old_.size(); ++o)
            if (const auto found = byId_.find(old_[o].follows); found != byId_.end())
                below_[above_[o] = found->second] = o;
    }

    void run() {
        for (const script::Text& text : program_.texts)
            if (text.tagged) taken_.insert(text.id);
        for (std::size_t n = 0; n < new_.size(); ++n)
            if (const auto found = byId_.find(new_[n].id); isTagged(n) && found != byId_.end())
                match_[n] = found->second;
        matchAlike([](const LockedLine& line) { return cat(line.scene, '\t', line.speaker, '\t', line.text); });
        matchAlike([](const LockedLine& line) { return cat(line.speaker, '\t', line.text); });
        matchAlike([](const LockedLine& line) { return line.text; });
        // Each match gives its neighbours a neighbour.
        constexpr int mostRounds = 8;
        for (int round = 0; round < mostRounds && matchReworded();) ++round;
        for (std::size_t n = 0; n < new_.size(); ++n)
            if (!isTagged(n))
                program_.texts[items_[n].index].id = match_[n] != noLine ? old_[match_[n]].id : freshId(n);
    }

private:
    struct Lines {
        std::vector<std::size_t> fresh;
        std::vector<std::size_t> locked;
    };

    [[nodiscard]] bool isTagged(std::size_t n) const { return program_[items_[n]].tagged; }
    [[nodiscard]] bool wantsId(std::size_t n) const { return match_[n] == noLine && !isTagged(n); }
    [[nodiscard]] bool isFree(std::size_t o) const { return o != noLine && !taken_.contains(old_[o].id); }
    [[nodiscard]] bool startsScene(std::size_t n) const {
        return n == 0 || n == new_.size() || new_[n].follows.empty();
    }

    bool pair(std::size_t n, std::size_t o) {
        if (!wantsId(n) || !isFree(o)) return false;
        match_[n] = o;
        taken_.insert(old_[o].id);
        return true;
    }

    /// The locked line that stood under the one which is now above `n`, and likewise from below.
    [[nodiscard]] std::size_t expectedFromAbove(std::size_t n) const {
        return startsScene(n) || match_[n - 1] == noLine ? noLine : below_[match_[n - 1]];
    }
    [[nodiscard]] std::size_t expectedFromBelow(std::size_t n) const {
        return startsScene(n + 1) || match_[n + 1] == noLine ? noLine : above_[match_[n + 1]];
    }

    /// How many of its two neighbours it has kept. The edge of a scene counts as one.
    [[nodiscard]] int keptNeighbours(std::size_t n, std::size_t o) const {
        const bool sameScene = new_[n].scene == old_[o].scene;
        const bool above = expectedFromAbove(n) == o || (sameScene && startsScene(n) && above_[o] == noLine);
        const bool below = expectedFromBelow(n) == o || (sameScene && startsScene(n + 1) && below_[o] == noLine);
        return (above ? 1 : 0) + (below ? 1 : 0);
    }

    template <typename Key>
    std::map<std::string, Lines> unmatchedBy(Key key) const {
        std::map<std::string, Lines> groups;
        for (std::size_t n = 0; n < new_.size(); ++n)
            if (wantsId(n)) groups[key(new_[n])].fresh.push_back(n);
        for (std::size_t o = 0; o < old_.size(); ++o)
            if (const auto group = isFree(o) ? groups.find(key(old_[o])) : groups.end(); group != groups.end())
                group->second.locked.push_back(o);
        return groups;
    }

    /// Lines that read alike are told apart by their neighbours.
    template <typename Key>
    void matchAlike(Key key) {
        const std::map<std::string, Lines> groups = unmatchedBy(key);
        for (const auto& [name, lines] : groups)
            if (lines.fresh.size() == 1 && lines.locked.size() == 1) pair(lines.fresh[0], lines.locked[0]);
        const auto pairAlike = [&](std::size_t n, std::size_t o, int neighbours) {
            if (wantsId(n) && isFree(o) && keptNeighbours(n, o) >= neighbours && key(new_[n]) == key(old_[o]))
                pair(n, o);
        };
        for (const int neighbours : {2, 1}) {
            for (std::size_t n = 0; n < new_.size(); ++n) pairAlike(n, expectedFromAbove(n), neighbours);
            for (std::size_t n = new_.size(); n-- > 0;) pairAlike(n, expectedFromBelow(n), neighbours);
        }
        for (auto& [name, lines] : unmatchedBy(key)) {
            std::stable_sort(lines.locked.begin(), lines.locked.end(),
                             [&](std::size_t a, std::size_t b) { return above_[a] == noLine && above_[b] != noLine; });
            auto next = lines.locked.begin();
            for (const std::size_t n : lines.fresh) {
                if (const std::size_t o = expectedFromAbove(n); o != noLine) pairAlike(n, o, 1);
                while (wantsId(n) && next != lines.locked.end()) pair(n, *next++);
            }
        }
    }

    /// Nothing unless it is likely to be the same line. The more its place agrees, the less its words need to.
    [[nodiscard]] std::optional<double> scoreOf(std::size_t n, std::size_t o) {
        constexpr double leastLikeness[] = {0.5, 0.3, 0};
        constexpr double forAnotherSpeaker = 0.3, worthOfNeighbour = 0.1, worthOfScene = 0.05;
        const auto trigrams = [&](const LockedLine& line) -> const std::vector<std::uint32_t>& {
            const auto [entry, added] = trigrams_.try_emplace(&line);
            if (added) entry->second = trigramsOf(line.text);
            return entry->second;
        };
        const int neighbours = keptNeighbours(n, o);
        const double alike = likeness(trigrams(new_[n]), trigrams(old_[o])) -
                             (new_[n].speaker == old_[o].speaker ? 0 : forAnotherSpeaker);
        if (alike < leastLikeness[neighbours]) return std::nullopt;
        return alike + neighbours * worthOfNeighbour + (new_[n].scene == old_[o].scene ? worthOfScene : 0);
    }

    bool matchReworded() {
        // This runs whenever a story loads, so after a vast edit only lines near each other are compared.
        constexpr std::size_t mostComparisons = 250'000;
        std::size_t comparisons = 0;
        std::vector<std::tuple<double, std::size_t, std::size_t>> candidates;
        const auto consider = [&](std::size_t n, std::size_t o) {
            if (const auto score = isFree(o) ? scoreOf(n, o) : std::nullopt) candidates.emplace_back(-*score, n, o);
        };
        const auto compareWithin = [&](const std::map<std::string, Lines>& groups) {
            for (const auto& [name, lines] : groups) {
                if (comparisons + lines.fresh.size() * lines.locked.size() > mostComparisons) continue;
                comparisons += lines.fresh.size() * lines.locked.size();
                for (const std::size_t n : lines.fresh)
                    for (const std::size_t o : lines.locked) consider(n, o);
            }
        };
        compareWithin(unmatchedBy([](const LockedLine&) { return std::string(); }));
        if (comparisons == 0) compareWithin(unmatchedBy([](const LockedLine& line) { return line.scene; }));
        for (std::size_t n = 0; n < new_.size(); ++n) {
            if (!wantsId(n)) continue;
            consider(n, expectedFromAbove(n));
            consider(n, expectedFromBelow(n));
        }
        std::sort(candidates.begin(), candidates.end());
        for (const auto& [score, n, o] : candidates) pair(n, o);
        return !candidates.empty();
    }

    /// The id that it would have with no lock, unless another line has or had that.
    std::string freshId(std::size_t n) {
        std::string id = new_[n].id;
        while (byId_.contains(id) || !taken_.insert(id).second) id = cat(hashBytes(new_[n].id, ++tries_[new_[n].id]));
        return id;
    }

    script::Program& program_;
    std::vector<script::TextId> items_;
    const Lock& old_;
    const Lock new_;
    /// For each new line, its locked one.
    std::vector<std::size_t> match_;
    /// The neighbours of each locked line.
    std::vector<std::size_t> below_;
    std::vector<std::size_t> above_;
    std::unordered_map<std::string_view, std::size_t> byId_;
    std::unordered_set<std::string> taken_;
    std::unordered_map<std::string, std::uint64_t> tries_;
    std::unordered_map<const LockedLine*, std::vector<std::uint32_t>> trigrams_;
};

} // namespace

void followLines(script::Program& program, const Lock& lock) {
    LineFollower(program, lock).run();
}

} // namespace troupe::formats
