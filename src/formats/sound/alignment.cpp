#include "formats/sound/alignment.hpp"

#include <algorithm>
#include <utility>

// Both searches are Viterbi's. Costs are in the units of `PhoneScores`.
namespace troupe::formats {
namespace {

using screenplay::Phone;
using screenplay::Spelt;

constexpr float unreachable = -1e30F;
constexpr float unlikelyPhoneCost = 2;
constexpr float leftOutCost = 2;
constexpr float putInCost = 4;
/// Speakers swallow sounds that no spelling rule marks as optional.
constexpr float swallowedCost = 14;
constexpr float changeByEarCost = 6;
/// One slice can say only so much against a phone, since the model has not heard every kind of voice.
constexpr float worstSliceScore = -7;

constexpr std::size_t mostAlignmentCells = 8'000'000;
constexpr std::size_t fewestSlices = 3;

/// The best way so far into some point of a phone.
struct Token {
    float score = unreachable;
    std::uint32_t began = 0;
};

/// One phone that a sound may be. A token passes along the chain, so the phone lasts at least `fewestSlices`.
struct Candidate {
    Phone phone;
    float cost;
    std::array<Token, fewestSlices> chain;
};

/// How the best path came to have finished with a sound at some slice.
struct Ending {
    std::uint32_t began : 26;
    std::uint32_t phone : 5;
    std::uint32_t leftOut : 1;
};

std::vector<Candidate> candidatesFor(const Spelt& sound) {
    std::vector<Candidate> candidates;
    for (std::size_t index = 0; index < screenplay::phoneCount; ++index) {
        const auto phone = static_cast<Phone>(index);
        const float cost = (phone == sound.likeliest ? 0 : unlikelyPhoneCost) + (sound.usuallySaid ? 0 : putInCost);
        if ((sound.possible >> index & 1) != 0) candidates.push_back({phone, cost, {}});
    }
    return candidates;
}

float costOfLeavingOut(const Spelt& sound) {
    // Shut lips are what a viewer misses first, so those are never given up.
    if (!sound.optional) return mouthFor(sound.likeliest) == screenplay::Mouth::A ? 10 * swallowedCost : swallowedCost;
    return sound.usuallySaid && sound.likeliest != Phone::Silence ? leftOutCost : 0;
}

float scoreOf(const PhoneScores& scores, Phone phone) {
    return std::max(scores[static_cast<std::size_t>(phone)], worstSliceScore);
}

void advanceCandidate(Candidate& candidate, Token entering, float score) {
    auto& chain = candidate.chain;
    if (chain[fewestSlices - 2].score > chain.back().score) chain.back() = chain[fewestSlices - 2];
    std::copy_backward(chain.begin(), chain.end() - 2, chain.end() - 1);
    chain[0] = {entering.score - candidate.cost, entering.began};
    for (Token& token : chain) token.score += score;
}

} // namespace

std::optional<Alignment> alignWithText(std::span<const PhoneScores> heard, std::span<const Spelt> spelt) {
    const Spelt silence{.likeliest = Phone::Silence, .possible = 1, .optional = true};
    std::vector<Spelt> sounds{silence};
    sounds.insert(sounds.end(), spelt.begin(), spelt.end());
    sounds.push_back(silence);
    if (heard.size() * sounds.size() > mostAlignmentCells) return std::nullopt;

    std::vector<std::vector<Candidate>> candidates;
    std::vector<float> leavingOut;
    // `reached[s]` is the best score with the first s sounds behind it, after the slices so far.
    std::vector<float> reached{0};
    for (const Spelt& sound : sounds) {
        candidates.push_back(candidatesFor(sound));
        leavingOut.push_back(costOfLeavingOut(sound));
        reached.push_back(reached.back() - leavingOut.back());
    }

    std::vector<Ending> endings(heard.size() * sounds.size());
    for (std::uint32_t k = 0; k < heard.size(); ++k) {
        float before = std::exchange(reached[0], unreachable);
        for (std::size_t s = 0; s < sounds.size(); ++s) {
            Ending ending{.began = 0, .phone = 0, .leftOut = 1};
            float best = reached[s] - leavingOut[s];
            for (Candidate& candidate : candidates[s]) {
                advanceCandidate(candidate, {before, k}, scoreOf(heard[k], candidate.phone));
                if (candidate.chain.back().score <= best) continue;
                best = candidate.chain.back().score;
                ending = {candidate.chain.back().began, static_cast<std::uint32_t>(candidate.phone), 0};
            }
            endings[k * sounds.size() + s] = ending;
            before = std::exchange(reached[s + 1], best);
        }
    }
    if (reached.back() < unreachable / 2) return std::nullopt;

    Alignment alignment{std::vector(heard.size(), Phone::Silence), reached.back()};
    for (std::size_t end = heard.size(), s = sounds.size(); end > 0 && s-- > 0;) {
        const Ending ending = endings[(end - 1) * sounds.size() + s];
        if (ending.leftOut != 0) continue;
        for (; end > ending.began; --end) alignment.phones[end - 1] = static_cast<Phone>(ending.phone);
    }
    return alignment;
}

Alignment alignByEar(std::span<const PhoneScores> heard) {
    // For each slice: the phone that led before it, and a bit for each phone that was best reached from that one.
    std::vector<std::pair<std::uint8_t, std::uint32_t>> changes;
    PhoneScores totals{};
    const auto leader = [&] { return std::max_element(totals.begin(), totals.end()) - totals.begin(); };
    for (const PhoneScores& scores : heard) {
        auto& [from, changed] = changes.emplace_back(leader(), 0);
        const float entering = totals[from] - changeByEarCost;
        for (std::size_t phone = 0; phone < totals.size(); ++phone) {
            if (entering > totals[phone]) changed |= 1U << phone;
            totals[phone] = std::max(totals[phone], entering) + scoreOf(scores, static_cast<Phone>(phone));
        }
    }
    auto phone = leader();
    Alignment alignment{std::vector<Phone>(heard.size()), totals[phone]};
    for (std::size_t k = heard.size(); k-- > 0;) {
        alignment.phones[k] = static_cast<Phone>(phone);
        if ((changes[k].second >> phone & 1) != 0) phone = changes[k].first;
    }
    return alignment;
}

} // namespace troupe::formats
