#include "present/sound/babble.hpp"
#include "present/sound/mixer.hpp"

#include "base/maths.hpp"
#include "life/music/synthesiser.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace troupe::present {
namespace {

using screenplay::StereoFrame;

/// The resampling kernel is a windowed sinc that reaches this many zero crossings to each side.
constexpr int sincReach = 8;
constexpr int sincSteps = 256;

float windowedSinc(double distance) {
    static const auto table = [] {
        std::array<float, sincReach * sincSteps + 2> values{1};
        for (int i = 1; i < sincReach * sincSteps; ++i) {
            const double x = maths::pi * i / sincSteps;
            const double window = 0.42 + 0.5 * maths::cos(x / sincReach) + 0.08 * maths::cos(2 * x / sincReach);
            values[i] = static_cast<float>(maths::sin(x) / x * window);
        }
        return values;
    }();
    const double at = std::min<double>(std::abs(distance), sincReach) * sincSteps;
    const auto index = static_cast<std::size_t>(at);
    return table[index] + (table[index + 1] - table[index]) * static_cast<float>(at - static_cast<double>(index));
}

void readLooping(screenplay::Recordings& recordings, const std::string& file, std::int64_t length, std::int64_t first,
                 std::span<StereoFrame> out) {
    while (!out.empty()) {
        const std::int64_t at = first < 0 ? first : first % length;
        const std::size_t count = std::min<std::int64_t>(std::ssize(out), length - at);
        recordings.read(file, at, out.first(count));
        out = out.subspan(count);
        first += static_cast<std::int64_t>(count);
    }
}

void renderFile(const Track& track, screenplay::Recordings& recordings, std::span<StereoFrame> out) {
    const screenplay::SoundFormat format = recordings.format(track.file);
    if (format.frames == 0) return;
    const double step = static_cast<double>(format.rate) / mixRate;
    const auto sourceOf = [&](std::size_t i) { return (track.position + static_cast<double>(i) * track.speed) * step; };

    // Going down in rate, the kernel widens to keep out what would fold back as whistles.
    const double width = std::max(1.0, step * track.speed);
    const auto reach = static_cast<std::int64_t>(sincReach * width) + 1;
    const auto first = static_cast<std::int64_t>(std::floor(sourceOf(0))) - reach;
    if (!track.loops && first >= format.frames) return;
    std::vector<StereoFrame> source(static_cast<std::int64_t>(std::floor(sourceOf(out.size()))) + reach + 1 - first);
    if (track.loops)
        readLooping(recordings, track.file, format.frames, first, source);
    else
        recordings.read(track.file, first, source);

    if (step == 1 && track.speed == 1) {
        std::copy_n(source.begin() + reach, out.size(), out.begin());
        return;
    }
    for (std::size_t i = 0; i < out.size(); ++i) {
        const double at = sourceOf(i);
        const auto nearest = static_cast<std::int64_t>(std::floor(at));
        for (std::int64_t k = nearest - reach + 1; k <= nearest + reach; ++k) {
            const float weight = windowedSinc((static_cast<double>(k) - at) / width) / static_cast<float>(width);
            out[i].left += weight * source[k - first].left;
            out[i].right += weight * source[k - first].right;
        }
    }
}

void renderBabble(const Track& track, std::span<StereoFrame> out) {
    for (std::size_t i = 0; i < out.size(); ++i) {
        const double seconds = (track.position + static_cast<double>(i) * track.speed) / mixRate;
        out[i].left = out[i].right = babbleAt(track.mouths, track.pitch / track.speed, track.seed, seconds);
    }
}

double gainAt(const Track& track, double position) {
    if (position < 0) return 0;
    double gain = track.gain;
    if (position < track.fadeIn) gain *= position / track.fadeIn;
    if (track.stop && position >= *track.stop)
        gain *= std::max(0.0, 1 - (position - *track.stop + 1) / (track.fadeOut + 1));
    return gain;
}

} // namespace

void addTrack(const Track& track, screenplay::Recordings& recordings, std::span<StereoFrame> out) {
    std::vector<StereoFrame> dry(out.size());
    if (track.tune)
        life::synthesise(*track.tune, track.loops, mixRate, track.position, dry);
    else if (track.file.empty())
        renderBabble(track, dry);
    else
        renderFile(track, recordings, dry);
    for (std::size_t i = 0; i < out.size(); ++i) {
        const auto gain = static_cast<float>(gainAt(track, track.position + static_cast<double>(i) * track.speed));
        out[i].left += gain * dry[i].left;
        out[i].right += gain * dry[i].right;
    }
}

} // namespace troupe::present
