#pragma once

#include <cstdint>
#include <string>
#include <string_view>

// Adaptive binary arithmetic coding. A bit that is easy to guess takes a small fraction of a bit to store.
namespace troupe::world::pack {

/// What has been learnt of one question. It learns quickly at first, and then settles.
struct Odds {
    static constexpr std::uint16_t settled = 8;

    /// Of a yes, in 65536ths.
    std::uint16_t chance = 0x8000;
    std::uint16_t seen = 0;

    void learn(bool yes) {
        const int shift = 2 + seen / 2;
        chance = static_cast<std::uint16_t>(yes ? chance + ((0xFFFF - chance) >> shift) : chance - (chance >> shift));
        if (seen < settled) ++seen;
    }
};

/// Writes or reads, through one call, so that the two cannot disagree.
template <bool Writing>
class BitCoder {
public:
    BitCoder() = default;
    explicit BitCoder(std::string_view bytes) : rest_(bytes) {
        for (int i = 0; i < 4; ++i) takeByte();
    }

    /// Gives the answer. A reader ignores `yes`.
    bool ask(Odds& odds, bool yes) {
        const auto middle = low_ + static_cast<std::uint32_t>(std::uint64_t{high_ - low_} * odds.chance >> 16);
        if constexpr (!Writing) yes = code_ <= middle;
        if (yes)
            high_ = middle;
        else
            low_ = middle + 1;
        odds.learn(yes);
        for (; (low_ ^ high_) >> 24 == 0; low_ <<= 8, high_ = high_ << 8 | 0xFF) {
            if constexpr (Writing)
                written_ += static_cast<char>(low_ >> 24);
            else
                takeByte();
        }
        return yes;
    }

    [[nodiscard]] std::string finish() {
        for (int shift = 24; shift >= 0; shift -= 8) written_ += static_cast<char>(low_ >> shift);
        return std::move(written_);
    }
    /// Whether a reader has wanted more bytes than there were.
    [[nodiscard]] bool ranOut() const { return ranOut_; }

private:
    void takeByte() {
        code_ <<= 8;
        ranOut_ = ranOut_ || rest_.empty();
        if (ranOut_) return;
        code_ |= static_cast<std::uint8_t>(rest_.front());
        rest_.remove_prefix(1);
    }

    std::uint32_t low_ = 0;
    std::uint32_t high_ = 0xFFFF'FFFF;
    std::uint32_t code_ = 0;
    std::string_view rest_;
    bool ranOut_ = false;
    std::string written_;
};

} // namespace troupe::world::pack
