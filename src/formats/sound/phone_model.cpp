#include "formats/sound/phone_model.hpp"

#include <algorithm>
#include <cmath>

namespace troupe::formats {
namespace {

/// A fully connected layer: a row of weights for each input, and a last row of biases. All are times `scale`.
template <std::size_t Inputs, std::size_t Outputs>
struct NetworkLayer {
    float scale;
    std::int8_t weights[(Inputs + 1) * Outputs];

    [[nodiscard]] std::array<float, Outputs> apply(const std::array<float, Inputs>& inputs) const {
        float sums[Outputs] = {};
        for (std::size_t i = 0; i <= Inputs; ++i) {
            const float input = scale * (i < Inputs ? inputs[i] : 1);
            if (input == 0) continue;
            for (std::size_t o = 0; o < Outputs; ++o) sums[o] += input * weights[i * Outputs + o];
        }
        return std::to_array(sums);
    }
};

#include "formats/sound/phone_weights.inc"

template <std::size_t Size>
std::array<float, Size> rectified(std::array<float, Size> values) {
    for (float& value : values) value = std::max(value, 0.0F);
    return values;
}

} // namespace

std::vector<PhoneScores> hearPhones(std::span<const Slice> spectrum) {
    // The levels run from -1 at 60 dB under the speaking power to 1 at it, as they did in training.
    const float speaking = speakingPower(spectrum);
    std::vector<Slice> levels(spectrum.begin(), spectrum.end());
    for (Slice& slice : levels)
        for (float& band : slice) band = std::log10(band / speaking + 1e-6F) / 3 + 1;

    std::vector<PhoneScores> heard;
    heard.reserve(levels.size());
    for (std::ptrdiff_t k = 0; k < std::ssize(levels); ++k) {
        std::array<float, neighbourSlices.size() * bandCount> inputs{};
        auto next = inputs.begin();
        for (const int offset : neighbourSlices)
            next = std::copy_n(levels[std::clamp<std::ptrdiff_t>(k + offset, 0, std::ssize(levels) - 1)].begin(),
                               bandCount, next);
        PhoneScores scores = phoneLayer2.apply(rectified(phoneLayer1.apply(rectified(phoneLayer0.apply(inputs)))));
        const float best = *std::max_element(scores.begin(), scores.end());
        float total = 0;
        for (const float score : scores) total += std::exp(score - best);
        for (float& score : scores) score -= best + std::log(total);
        heard.push_back(scores);
    }
    return heard;
}

} // namespace troupe::formats
