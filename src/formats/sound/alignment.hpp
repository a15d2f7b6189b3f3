#pragma once

#include "formats/sound/phone_model.hpp"

namespace troupe::formats {

/// The phone in each slice, and how well that fits what was heard.
struct Alignment {
    std::vector<screenplay::Phone> phones;
    float score = 0;
};

/// The likeliest way that `sounds` were said, in order. There is none when the recording is too short for them, or
/// both are so long (minutes) that the search would need too much memory.
[[nodiscard]] std::optional<Alignment> alignWithText(std::span<const PhoneScores> heard,
                                                     std::span<const screenplay::Spelt> sounds);

/// The likeliest phones when nothing is known of the words.
[[nodiscard]] Alignment alignByEar(std::span<const PhoneScores> heard);

} // namespace troupe::formats
