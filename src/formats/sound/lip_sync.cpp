#include "formats/sound/lip_sync.hpp"

#include "formats/sound/alignment.hpp"

#include <algorithm>

namespace troupe::formats {
namespace {

using screenplay::Mouth;

/// A run of slices that share something.
struct SliceRun {
    std::size_t first;
    std::size_t end;
};

template <typename Test>
std::vector<SliceRun> runsWhere(std::size_t count, Test test) {
    std::vector<SliceRun> runs;
    for (std::size_t k = 0; k < count; ++k) {
        if (!test(k)) continue;
        if (runs.empty() || runs.back().end != k) runs.push_back({k, k});
        runs.back().end = k + 1;
    }
    return runs;
}

std::vector<screenplay::Phone> phonesSaid(std::span<const PhoneScores> heard, std::string_view text,
                                          std::string_view locale) {
    // For each slice of speech, how much worse the text may fit than no text before it is taken to be the wrong one.
    constexpr float mostMisfit = 2.0F;
    Alignment byEar = alignByEar(heard);
    const std::vector<screenplay::Spelt> sounds = screenplay::soundsOf(text, locale);
    std::optional<Alignment> withText = sounds.empty() ? std::nullopt : alignWithText(heard, sounds);
    const auto speech = std::ssize(heard) - std::count(byEar.phones.begin(), byEar.phones.end(), screenplay::Phone{});
    const bool fits = withText && byEar.score - withText->score <= mostMisfit * std::max<float>(speech, 50);
    return std::move(fits ? withText->phones : byEar.phones);
}

/// A hush that is longer than the closure of any consonant rests the mouth, whatever the text expected there.
void restInSilence(std::vector<Mouth>& mouths, std::span<const float> loudness) {
    constexpr float hush = 3e-5F; // 45 dB under speech.
    constexpr std::size_t longestClosure = 12;
    constexpr std::size_t leadIn = 4;
    for (const auto [first, end] : runsWhere(mouths.size(), [&](std::size_t k) { return loudness[k] < hush; })) {
        if (end - first <= longestClosure && end != mouths.size() && first != 0) continue;
        for (std::size_t k = first; k < end; ++k)
            if (mouths[k] != Mouth::A || k + leadIn < end) mouths[k] = Mouth::X;
    }
}

/// A quick p, b or m could fall between two face records, so the lips close early enough to be seen.
void holdClosures(std::vector<Mouth>& mouths) {
    constexpr std::size_t seen = screenplay::facePeriod / slicePeriod + 1;
    for (const auto [first, end] : runsWhere(mouths.size(), [&](std::size_t k) { return mouths[k] == Mouth::A; }))
        for (std::size_t k = end - std::min(end, seen); k < first; ++k) mouths[k] = Mouth::A;
}

} // namespace

screenplay::MouthTrack mouthsFromSound(std::span<const Slice> spectrum, std::string_view text,
                                       std::string_view locale) {
    std::vector<Mouth> mouths;
    for (const screenplay::Phone phone : phonesSaid(hearPhones(spectrum), text, locale))
        mouths.push_back(mouthFor(phone));
    restInSilence(mouths, loudnessOf(spectrum));
    holdClosures(mouths);
    mouths.push_back(Mouth::X);

    screenplay::MouthTrack track;
    for (std::int64_t k = 0; k < std::ssize(mouths); ++k) appendCue(track, k * slicePeriod, mouths[k]);
    return track;
}

} // namespace troupe::formats
