#pragma once

#include "stage/art.hpp"
#include "world/pack/bit_coder.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstdlib>
#include <cstring>

// The picture coding that docs/packs.md specifies. Every choice here is part of the format.
namespace troupe::world::pack {

/// Codes any number of pictures as one stream, so that each frame of an animation profits from those before it.
template <bool Writing>
class PixelCoder {
public:
    /// No colour channel is stored further than `tolerance` from its value. Alpha is always exact.
    explicit PixelCoder(int tolerance, BitCoder<Writing> stream = {})
        : bits(std::move(stream)), tolerance_(tolerance) {}

    BitCoder<Writing> bits;

    /// A reader fills `pixels`, and a writer only looks at them.
    void code(stage::Colour* pixels, int width, int height) {
        const auto count = static_cast<std::size_t>(width);
        // Each row has two blank pixels before it and one after, and blank rows lie above the first.
        std::vector<Pixel> above(count + 3), row(count + 3);
        std::vector<std::uint8_t> stretches(count / stretch + 1);
        bool repeated = false;
        for (int y = 0; y < height && !bits.ranOut(); ++y, pixels += count) {
            if constexpr (Writing) std::memcpy(row.data() + 2, pixels, count * sizeof(Pixel));
            repeated = bits.ask(rowOdds_[repeated], Writing && row == above);
            if (!repeated) {
                codeRow(row.data() + 2, above.data() + 2, count, stretches.data());
                row.swap(above);
            }
            if constexpr (!Writing) std::memcpy(static_cast<void*>(pixels), above.data() + 2, count * sizeof(Pixel));
        }
    }

private:
    /// Red is the lowest byte, and alpha the highest.
    using Pixel = std::uint32_t;
    enum Stretch : std::uint8_t { Mixed, AsAbove, AsLeft };

    static constexpr std::size_t stretch = 16;
    static constexpr int memoryBits = 16;
    static constexpr int green = 1, alpha = 3;

    struct NumberOdds {
        Odds zero;
        Odds negative;
        std::array<Odds, 7> longer;
        std::array<std::array<Odds, 7>, 8> digits;
    };

    static int channelOf(Pixel pixel, int channel) { return static_cast<int>(pixel >> 8 * channel & 0xFF); }
    static int bitLength(int number) { return static_cast<int>(std::bit_width(static_cast<unsigned>(number))); }

    /// Always false for a reader, which does not know what is wanted.
    [[nodiscard]] bool suits(Pixel offered, Pixel wanted) const {
        if (!Writing || offered == wanted) return Writing;
        if (tolerance_ == 0 || channelOf(offered, alpha) != channelOf(wanted, alpha)) return false;
        for (int channel = 0; channel < alpha; ++channel)
            if (std::abs(channelOf(offered, channel) - channelOf(wanted, channel)) > tolerance_) return false;
        return true;
    }

    void codeRow(Pixel* row, const Pixel* above, std::size_t width, std::uint8_t* stretches) {
        std::uint8_t last = Mixed;
        for (std::size_t x = 0; x < width; x += stretch) {
            const std::size_t count = std::min(stretch, width - x);
            Pixel* const here = row + x;
            const Pixel left = here[-1];
            std::uint8_t& kind = stretches[x / stretch];
            auto& odds = stretchOdds_[last][kind][left == (above + x)[-1]];
            const auto all = [&](auto offer) {
                for (std::size_t i = 0; Writing && i < count; ++i)
                    if (!suits(offer(i), here[i])) return false;
                return Writing;
            };
            if (bits.ask(odds[0], all([&](std::size_t i) { return above[x + i]; }))) {
                kind = AsAbove;
                std::copy_n(above + x, count, here);
            } else if (bits.ask(odds[1], all([&](std::size_t) { return left; }))) {
                kind = AsLeft;
                std::fill_n(here, count, left);
            } else {
                kind = Mixed;
                for (std::size_t i = 0; i < count; ++i) here[i] = codePixel(here + i, above + x + i);
            }
            last = kind;
        }
    }

    /// Offers the colour that last followed these neighbours, then the neighbours, and only then spells it out.
    Pixel codePixel(const Pixel* here, const Pixel* above) {
        const Pixel w = here[-1], n = above[0], nw = above[-1], ne = above[1];
        const std::size_t shape =
            (w == n) | (w == nw) << 1 | (n == nw) << 2 | (n == ne) << 3 | (w == here[-2]) << 4 | (nw == above[-2]) << 5;
        Pixel& memory = memory_[(w * 0x9E3779B1 + n * 0x85EBCA6B + nw * 0xC2B2AE35) >> (32 - memoryBits)];
        const std::array<Pixel, 4> offers{memory, w, n, ne};
        auto& odds = offerOdds_[shape][(memory == w) | (memory == n) << 1][lastOffer_];
        for (lastOffer_ = 0; lastOffer_ < offers.size(); ++lastOffer_) {
            const auto offer = offers.begin() + static_cast<std::ptrdiff_t>(lastOffer_);
            if (std::find(offers.begin(), offer, *offer) == offer && bits.ask(odds[lastOffer_], suits(*offer, *here)))
                return memory = *offer;
        }
        return memory = spell(*here, w, n, nw, ne);
    }

    Pixel spell(Pixel wanted, Pixel w, Pixel n, Pixel nw, Pixel ne) {
        Pixel pixel = 0;
        int greenMiss = 0;
        int lastMiss = 0;
        for (const int channel : {alpha, green, 0, 2}) {
            const int a = channelOf(w, channel), b = channelOf(n, channel), c = channelOf(nw, channel);
            const int guess = std::clamp(std::clamp(a + b - c, std::min(a, b), std::max(a, b)) + greenMiss, 0, 255);
            const int busy = std::abs(a - c) + std::abs(b - c) + std::abs(b - channelOf(ne, channel));
            const int slack = channel == alpha ? 0 : tolerance_;
            const int off = channelOf(wanted, channel) - guess;
            const int miss = codeNumber(numberOdds_[channel][std::min(bitLength(busy), 7)][std::min(lastMiss, 5)],
                                        Writing ? (off + (off < 0 ? -slack : slack)) / (2 * slack + 1) : 0);
            const int level = std::clamp(guess + miss * (2 * slack + 1), 0, 255);
            if (channel == green) greenMiss = level - guess;
            lastMiss = bitLength(std::abs(miss));
            pixel |= static_cast<Pixel>(level) << 8 * channel;
        }
        return pixel;
    }

    /// From -255 to 255.
    int codeNumber(NumberOdds& odds, int number) {
        if (bits.ask(odds.zero, number == 0)) return 0;
        const bool negative = bits.ask(odds.negative, number < 0);
        const int size = std::abs(number);
        int digits = 0;
        while (digits < 7 && bits.ask(odds.longer[digits], size >> (digits + 1) != 0)) ++digits;
        int read = 1;
        for (int digit = digits - 1; digit >= 0; --digit)
            read = 2 * read + bits.ask(odds.digits[digits][digit], (size >> digit & 1) != 0);
        return negative ? -read : read;
    }

    int tolerance_;
    std::size_t lastOffer_ = 0;
    Odds rowOdds_[2];
    Odds stretchOdds_[3][3][2][2];
    Odds offerOdds_[64][4][5][4];
    NumberOdds numberOdds_[4][8][6];
    Pixel memory_[1 << memoryBits] = {};
};

} // namespace troupe::world::pack
