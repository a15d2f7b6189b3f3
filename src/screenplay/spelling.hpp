#pragma once

#include "screenplay/mouth.hpp"

namespace troupe::screenplay {

/// The sounds of speech, told apart only as far as lips and a rough ear can.
enum class Phone : std::uint8_t {
    Silence,
    P,
    B,
    M,
    F,
    V,
    L,
    S,
    Z,
    Sh,
    Th,
    T,
    D,
    N,
    R,
    H,
    W,
    Ee,
    Eh,
    Uh,
    Ah,
    Aw,
    Er,
    Oo
};

/// One letter for each phone, in order. The spelling rules are written in these.
constexpr std::string_view phoneLetters = "_pbmfvlszSTtdnrhwie@aoRu";
constexpr std::size_t phoneCount = phoneLetters.size();

[[nodiscard]] constexpr bool isVowel(Phone phone) {
    return phone >= Phone::Ee;
}
[[nodiscard]] Mouth mouthFor(Phone phone);

/// One sound that a spelling suggests. Spelling is a poor guide, so a recording gets to choose among `possible`.
struct Spelt {
    Phone likeliest = Phone::Silence;
    /// A bit for each phone.
    std::uint32_t possible = 0;
    bool optional = false;
    bool usuallySaid = true;
};

/// Reads plain text aloud, roughly. Between words there is an optional silence, usually said only at punctuation.
[[nodiscard]] std::vector<Spelt> soundsOf(std::string_view text, std::string_view locale);

} // namespace troupe::screenplay
