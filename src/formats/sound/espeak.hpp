#pragma once

#include "base/result.hpp"

namespace troupe::formats {

/// How eSpeak NG is to say a character's lines.
struct SyntheticVoice {
    /// Such as "f3" or "grandpa". With a language before it, as in "en-gb-scotland+m3", that is the accent for
    /// lines in that language.
    std::string variant;
    /// From 0 to 99.
    int pitch = 50;
    int wordsPerMinute = 160;

    auto operator<=>(const SyntheticVoice&) const = default;
};

/// A voice that suits the gender and is none of `taken`. A name keeps its voice as other characters come and go,
/// unless an earlier one takes it.
[[nodiscard]] SyntheticVoice castSyntheticVoice(std::string_view name, std::string_view gender,
                                                const std::vector<SyntheticVoice>& taken);

/// Runs `espeak-ng`, and gives a WAV file.
[[nodiscard]] Result<std::string> synthesise(std::string_view text, std::string_view locale,
                                             const SyntheticVoice& voice);

} // namespace troupe::formats
