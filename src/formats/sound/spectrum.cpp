#include "formats/sound/spectrum.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <numbers>
#include <numeric>

namespace troupe::formats {
namespace {

double melsOf(double hertz) {
    return std::log(1 + hertz / 700);
}

float powerOf(const Slice& slice) {
    return std::accumulate(slice.begin(), slice.end(), 0.0F);
}

/// Turns 20 ms of sound at one rate into a slice.
class Analyser {
public:
    explicit Analyser(double rate)
        : window_(std::lround(rate * 0.02)), size_(std::bit_ceil(window_.size())), real_(size_), imaginary_(size_),
          reversed_(size_) {
        for (std::size_t i = 0; i < window_.size(); ++i)
            window_[i] = std::pow(std::sin(std::numbers::pi * (i + 0.5) / window_.size()), 2) / window_.size();
        for (std::size_t i = 1; i < size_; ++i) reversed_[i] = reversed_[i / 2] / 2 | (i % 2 * size_ / 2);
        const double lowest = melsOf(80);
        const double highest = melsOf(7500);
        for (std::size_t i = 0; i < size_ / 2; ++i) {
            cosines_.push_back(std::cos(2 * std::numbers::pi * i / size_));
            sines_.push_back(-std::sin(2 * std::numbers::pi * i / size_));
            bandOfBin_.push_back((melsOf(rate * i / size_) - lowest) / (highest - lowest) * (bandCount + 1));
        }
    }

    [[nodiscard]] std::int64_t width() const { return std::ssize(window_); }

    Slice analyse(const float* levels) {
        std::fill(real_.begin(), real_.end(), 0.0F);
        std::fill(imaginary_.begin(), imaginary_.end(), 0.0F);
        const float offset = std::accumulate(levels, levels + width(), 0.0F) / width();
        for (std::size_t i = 0; i < window_.size(); ++i) real_[reversed_[i]] = (levels[i] - offset) * window_[i];
        transform();

        // The bands are triangles that overlap by half, so each bin is shared between two.
        Slice slice{};
        for (std::size_t i = 0; i < size_ / 2; ++i) {
            if (bandOfBin_[i] < 0 || bandOfBin_[i] >= bandCount + 1) continue;
            const float power = real_[i] * real_[i] + imaginary_[i] * imaginary_[i];
            const auto band = static_cast<std::size_t>(bandOfBin_[i]);
            const float share = bandOfBin_[i] - band;
            if (band < bandCount) slice[band] += power * share;
            if (band > 0) slice[band - 1] += power * (1 - share);
        }
        return slice;
    }

private:
    /// A radix-2 Fourier transform of input that is already in bit-reversed order.
    void transform() {
        float* re = real_.data();
        float* im = imaginary_.data();
        for (std::size_t half = 1; half < size_; half *= 2) {
            for (std::size_t k = 0; k < half; ++k) {
                const float cosine = cosines_[k * (size_ / 2 / half)];
                const float sine = sines_[k * (size_ / 2 / half)];
                for (std::size_t a = k, b = k + half; b < size_; a += 2 * half, b += 2 * half) {
                    const float turnedRe = re[b] * cosine - im[b] * sine;
                    const float turnedIm = re[b] * sine + im[b] * cosine;
                    re[b] = re[a] - turnedRe;
                    im[b] = im[a] - turnedIm;
                    re[a] += turnedRe;
                    im[a] += turnedIm;
                }
            }
        }
    }

    std::vector<float> window_;
    std::size_t size_;
    std::vector<float> real_;
    std::vector<float> imaginary_;
    std::vector<std::size_t> reversed_;
    std::vector<float> cosines_;
    std::vector<float> sines_;
    std::vector<float> bandOfBin_;
};

} // namespace

std::vector<Slice> spectrumOf(SoundReader& sound) {
    // Speech needs no more than 16,000 samples a second, so groups of frames are averaged first.
    const std::size_t group = std::max(1, sound.format().rate / 16000);
    const double rate = static_cast<double>(sound.format().rate) / group;
    Analyser analyser(rate);

    std::vector<screenplay::StereoFrame> piece(4096 * group);
    std::int64_t nextFrame = 0;
    std::vector<float> levels(analyser.width());
    std::int64_t firstLevel = -analyser.width();
    std::vector<Slice> spectrum((sound.format().length() + slicePeriod / 2) / slicePeriod);
    for (std::size_t k = 0; k < spectrum.size(); ++k) {
        const std::int64_t from = std::llround((k + 0.5) * toSeconds(slicePeriod) * rate) - analyser.width() / 2;
        if (from + analyser.width() > firstLevel + std::ssize(levels)) {
            levels.erase(levels.begin(), levels.begin() + (from - firstLevel));
            firstLevel = from;
            sound.read(nextFrame, piece);
            nextFrame += std::ssize(piece);
            for (std::size_t i = 0; i < piece.size(); ++i) {
                if (i % group == 0) levels.push_back(0);
                levels.back() += (piece[i].left + piece[i].right) / (2.0F * group);
            }
        }
        spectrum[k] = analyser.analyse(levels.data() + (from - firstLevel));
    }
    return spectrum;
}

float speakingPower(std::span<const Slice> spectrum) {
    // Hiss alone must not be turned up until it passes for speech. This is about 60 dB under full scale.
    constexpr float faintest = 1e-7F;
    std::vector<float> powers(spectrum.size());
    std::transform(spectrum.begin(), spectrum.end(), powers.begin(), powerOf);
    std::sort(powers.begin(), powers.end());
    if (powers.empty()) return faintest;
    const auto audible = powers.end() - std::lower_bound(powers.begin(), powers.end(), powers.back() / 1000);
    return std::max(faintest, *(powers.end() - 1 - audible / 10));
}

std::vector<float> loudnessOf(std::span<const Slice> spectrum) {
    const float speaking = speakingPower(spectrum);
    std::vector<float> loudness;
    loudness.reserve(spectrum.size());
    for (const Slice& slice : spectrum) loudness.push_back(powerOf(slice) / speaking);
    return loudness;
}

} // namespace troupe::formats
