#include "present/draw/pictures.hpp"

#include "base/hash.hpp"

#include <cmath>

namespace troupe::present {
namespace {

/// Blue, green, red and alpha from 0 to 255, with the alpha multiplied in.
using Light = float __attribute__((vector_size(16)));
using WholeLight = std::int32_t __attribute__((vector_size(16)));

Light lightOf(Colour colour) {
    const Light light = __builtin_convertvector((WholeLight{colour.b, colour.g, colour.r, 255}), Light);
    return colour.a == 255 ? light : light * (static_cast<float>(colour.a) * (1.0F / 255));
}

Pixel laidOver(Pixel below, Light light) {
    const WholeLight whole = __builtin_convertvector(light + 0.01F, WholeLight);
    const auto above = static_cast<Pixel>(whole[0] | whole[1] << 8 | whole[2] << 16);
    return whole[3] >= 255 ? above | 0xFF000000U : blended(below, 0, whole[3]) + above;
}

/// The source pixels that make up each screen pixel along one axis, weighted by a tent.
class Taps {
public:
    /// Screen pixel `p` has its middle at `(p + 0.5 - origin) * step` in the source, where `step` may be negative. With
    /// `padded`, what lies outside the source is transparent; otherwise the edge is repeated.
    Taps(int first, int last, double origin, double step, int size, bool smooth, bool padded) {
        const double radius = std::clamp(std::abs(step), 1.0, static_cast<double>(size) + 1);
        for (int p = first; p < last; ++p) {
            const double place = (p + 0.5 - origin) * step;
            const double centre = std::clamp(smooth ? place - 0.5 : std::floor(place), padded ? -radius : 0.0,
                                             size - 1 + (padded ? radius : 0.0));
            const double reach = smooth ? radius : 1;
            const int begin = static_cast<int>(std::floor(centre - reach)) + 1;
            const int end = static_cast<int>(std::ceil(centre + reach));
            const auto weight = [&](int i) { return reach - std::abs(i - centre); };
            const int low = std::clamp(begin, 0, size);
            const int high = std::clamp(end, low, size);
            double total = 0;
            for (int i = padded ? begin : low; i < (padded ? end : high); ++i) total += weight(i);
            taps_.push_back({low, high - low, static_cast<int>(weights_.size())});
            for (int i = low; i < high; ++i) weights_.push_back(static_cast<float>(weight(i) / total));
        }
    }

    struct Tap {
        int first;
        int count;
        int firstWeight;
    };
    [[nodiscard]] Tap operator[](int index) const { return taps_[index]; }
    [[nodiscard]] const float* weightsOf(Tap tap) const { return weights_.data() + tap.firstWeight; }

private:
    std::vector<Tap> taps_;
    std::vector<float> weights_;
};

/// `addRow(y, weight, sums)` adds one row of the source, and `depthOf(y)` gives the depth of a row of the screen.
template <typename AddRow, typename DepthOf>
void resample(const Target& target, const PixelRect& area, const Taps& columns, const Taps& rows, int sourceWidth,
              AddRow addRow, DepthOf depthOf) {
    std::vector<Light> sums(sourceWidth);
    for (int y = area.top; y < area.bottom; ++y) {
        const Taps::Tap down = rows[y - area.top];
        std::fill(sums.begin(), sums.end(), Light{});
        for (int i = 0; i < down.count; ++i) addRow(down.first + i, rows.weightsOf(down)[i], sums.data());
        const float depth = depthOf(y);
        const bool clear = target.scenery == nullptr || target.scenery->clears(y, depth);
        const float* depths = clear ? nullptr : target.scenery->row(y);
        Pixel* row = target.canvas->row(y);
        for (int x = area.left; x < area.right; ++x) {
            if (!clear && depth > depths[x]) continue;
            const Taps::Tap across = columns[x - area.left];
            const float* weights = columns.weightsOf(across);
            Light light{};
            for (int i = 0; i < across.count; ++i) light += sums[across.first + i] * weights[i];
            if (light[3] >= 1) row[x] = laidOver(row[x], light);
        }
    }
}

/// One row of a picture at its size on the screen, kept for as long as the rows below repeat it.
struct ScaledRow {
    struct Stretch {
        int left;
        int right;
        bool opaque;
    };
    stage::Picture::Row source;
    std::vector<Stretch> stretches;
    /// Alpha is straight.
    std::vector<Pixel> pixels;
};

class ColumnMap {
public:
    ColumnMap(const stage::Picture& picture, const stage::PicturePlacement& placement, const PixelRect& area)
        : mirrored_(placement.mirrored), before_(picture.width + 2) {
        columns_.reserve(area.right - area.left);
        for (int x = area.left; x < area.right; ++x) {
            columns_.push_back(placement.columnAt(x));
            ++before_[std::clamp(columns_.back() + 1, 0, picture.width + 1)];
        }
        for (std::size_t i = 1; i < before_.size(); ++i) before_[i] += before_[i - 1];
    }

    void scaleRow(const stage::Picture& picture, int y, ScaledRow& row) const {
        row.source = picture.rows[y];
        row.stretches.clear();
        const int width = static_cast<int>(columns_.size());
        for (const stage::Picture::Run& run : picture.runsOf(y)) {
            const int from = before_[run.x];
            const int to = before_[run.x + run.length];
            const ScaledRow::Stretch stretch{mirrored_ ? width - to : from, mirrored_ ? width - from : to, run.opaque};
            const Colour* colours = picture.pixels.data() + run.firstPixel;
            for (int x = stretch.left; x < stretch.right; ++x) {
                const auto bytes = bitCast<std::uint32_t>(colours[columns_[x] - run.x]);
                row.pixels[x] = (bytes & 0xFF00FF00) | (bytes >> 16 & 0xFF) | (bytes & 0xFF) << 16;
            }
            if (from < to) row.stretches.push_back(stretch);
        }
    }

private:
    bool mirrored_;
    std::vector<int> columns_;
    /// How many screen columns show a column of the picture that comes before this one.
    std::vector<int> before_;
};

void copyWhereNearer(Pixel* out, const Pixel* in, const float* depths, float depth, int count) {
    int x = 0;
    for (; x + 4 <= count; x += 4) {
        Light scenery;
        WholeLight above;
        WholeLight below;
        std::memcpy(&scenery, depths + x, sizeof scenery);
        std::memcpy(&above, in + x, sizeof above);
        std::memcpy(&below, out + x, sizeof below);
        const WholeLight shows = depth <= scenery;
        below = (above & shows) | (below & ~shows);
        std::memcpy(out + x, &below, sizeof below);
    }
    for (; x < count; ++x) out[x] = depth <= depths[x] ? in[x] : out[x];
}

} // namespace

void drawSharp(const Target& target, const stage::Picture& picture, const stage::PicturePlacement& placement) {
    const PixelRect area = PixelRect::around(placement.rect).within(target.clip);
    if (area.empty()) return;
    const ColumnMap columns(picture, placement, area);
    ScaledRow scaled{.pixels = std::vector<Pixel>(area.right - area.left)};
    for (int y = area.top; y < area.bottom; ++y) {
        const int source = placement.rowAt(y);
        if (source < 0 || source >= picture.height) continue;
        if (picture.rows[source] != scaled.source) columns.scaleRow(picture, source, scaled);
        const auto depth = static_cast<float>(placement.depthOfRow(y));
        const bool clear = target.scenery == nullptr || target.scenery->clears(y, depth);
        const float* depths = clear ? nullptr : target.scenery->row(y) + area.left;
        Pixel* out = target.canvas->row(y) + area.left;
        const Pixel* in = scaled.pixels.data();
        for (const auto [left, right, opaque] : scaled.stretches) {
            if (!opaque) {
                for (int x = left; x < right; ++x) {
                    if (clear || depth <= depths[x]) out[x] = blended(out[x], in[x], in[x] >> 24);
                }
            } else if (clear) {
                std::copy(in + left, in + right, out + left);
            } else {
                copyWhereNearer(out + left, in + left, depths + left, depth, right - left);
            }
        }
    }
}

void drawSmooth(const Target& target, const stage::Picture& picture, const stage::PicturePlacement& placement) {
    const ScreenRect& rect = placement.rect;
    const PixelRect area = PixelRect::around(rect).within(target.clip);
    if (area.empty() || picture.width == 0) return;
    const double step = 1 / placement.scale;
    const Taps columns(area.left, area.right, placement.mirrored ? rect.left + rect.width : rect.left,
                       placement.mirrored ? -step : step, picture.width, true, true);
    const Taps rows(area.top, area.bottom, rect.top, step, picture.height, true, true);
    const auto addRow = [&](int y, float weight, Light* sums) {
        for (const stage::Picture::Run& run : picture.runsOf(y)) {
            const Colour* colours = picture.pixels.data() + run.firstPixel;
            for (int i = 0; i < run.length; ++i) sums[run.x + i] += lightOf(colours[i]) * weight;
        }
    };
    resample(target, area, columns, rows, picture.width, addRow,
             [&](int y) { return static_cast<float>(placement.depthOfRow(y)); });
}

void drawImage(const Target& target, const stage::Image& image, const ScreenRect& rect, bool smooth) {
    const PixelRect area = PixelRect::around(rect, -0.49).within(target.clip);
    if (area.empty() || image.pixels.empty() || !(rect.width > 0 && rect.height > 0)) return;
    const Taps columns(area.left, area.right, rect.left, image.width / rect.width, image.width, smooth, false);
    const Taps rows(area.top, area.bottom, rect.top, image.height / rect.height, image.height, smooth, false);
    const int first = columns[0].first;
    const Taps::Tap last = columns[area.right - area.left - 1];
    const auto addRow = [&](int y, float weight, Light* sums) {
        for (int x = first; x < last.first + last.count; ++x) sums[x] += lightOf(image.at(x, y)) * weight;
    };
    resample(target, area, columns, rows, image.width, addRow, [](int) { return 0.0F; });
}

void writeDepthLayer(DepthBuffer& buffer, ScreenSize size, const stage::DepthLayer& layer, const ScreenRect& rect) {
    const auto cellOf = [](int pixel, double origin, double length, int cells) {
        return static_cast<int>(std::clamp(std::floor((pixel + 0.5 - origin) * cells / length), -1.0, 1.0 * cells));
    };
    std::vector<int> columns(size.width);
    for (int x = 0; x < size.width; ++x) columns[x] = cellOf(x, rect.left, rect.width, layer.width);
    const double perLevel = (layer.last - layer.first) / stage::DepthLayer::open;
    for (int y = 0; y < size.height; ++y) {
        const int source = cellOf(y, rect.top, rect.height, layer.height);
        if (source < 0 || source >= layer.height) continue;
        const std::uint16_t* levels = layer.levels.data() + static_cast<std::size_t>(source) * layer.width;
        float* depths = buffer.rowFor(y, DepthBuffer::open);
        float nearest = DepthBuffer::open;
        for (int x = 0; x < size.width; ++x) {
            if (columns[x] < 0 || columns[x] >= layer.width || levels[columns[x]] == stage::DepthLayer::open) continue;
            depths[x] = static_cast<float>(layer.first + perLevel * levels[columns[x]]);
            nearest = std::min(nearest, depths[x]);
        }
        std::ignore = buffer.rowFor(y, nearest);
    }
}

} // namespace troupe::present
