#include "present/draw/mask.hpp"

#include <bit>
#include <cmath>
#include <utility>

namespace troupe::present {
namespace {

/// Heights and widths within a pixel are counted in this many parts.
constexpr int subpixelBits = 8;
constexpr int subpixels = 1 << subpixelBits;

/// Kept from one mask to the next to save allocating it. Reading a cell clears it, so it carries nothing over.
struct Scratch {
    /// How the covered area changes from each pixel on. Whole numbers add up the same in any order.
    std::vector<std::int32_t> changes;
    /// A bit for each of those that has been written, so that a row is read without visiting the rest.
    std::vector<std::uint64_t> written;
    std::vector<Span> spans;
};

Scratch& scratchOfThisThread() {
    thread_local Scratch scratch;
    return scratch;
}

/// Collects spans, joining neighbours of equal coverage.
class SpanWriter {
public:
    explicit SpanWriter(std::vector<Span>& buffer) : buffer_(buffer) {}

    void makeRoom(std::size_t count) {
        if (buffer_.size() < count_ + count) buffer_.resize(2 * (count_ + count));
    }

    /// The coverage from `at` on, which is no earlier than the last call's.
    void cover(std::uint32_t at, unsigned coverage) {
        if (coverage == coverage_) return;
        Span& span = buffer_[count_];
        span.begin = begin_;
        span.end = at;
        span.coverage = static_cast<std::uint8_t>(coverage_);
        count_ += coverage_ != 0 && at != begin_ ? 1 : 0;
        begin_ = at;
        coverage_ = coverage;
    }

    [[nodiscard]] Mask finish() const { return {{buffer_.data(), buffer_.data() + count_}}; }

private:
    std::vector<Span>& buffer_;
    std::size_t count_ = 0;
    std::uint32_t begin_ = 0;
    unsigned coverage_ = 0;
};

class Rasteriser {
public:
    Rasteriser(const PixelRect& area, int screenWidth)
        : area_(area), screenWidth_(screenWidth), words_((area.right - area.left + 2) / 64 + 1),
          stride_(area.right - area.left + 2), scratch_(scratchOfThisThread()) {
        const auto rows = static_cast<std::size_t>(area.bottom - area.top);
        if (scratch_.changes.size() < rows * stride_) scratch_.changes.resize(rows * stride_);
        if (scratch_.written.size() < rows * words_) scratch_.written.resize(rows * words_);
    }

    /// What lies off either side of the screen is pressed flat against that side.
    void addEdge(ScreenPoint from, ScreenPoint to) {
        const int sign = from.y < to.y ? 1 : -1;
        if (sign < 0) std::swap(from, to);
        if (to.y <= area_.top || from.y >= area_.bottom) return;
        const auto onScreen = [&](ScreenPoint p) { return ScreenPoint{std::clamp(p.x, 0.0, screenWidth_), p.y}; };
        ScreenPoint start = from;
        for (const double side : {from.x < to.x ? 0 : screenWidth_, from.x < to.x ? screenWidth_ : 0}) {
            if ((from.x < side) == (to.x < side)) continue;
            const double y = from.y + (to.y - from.y) * (side - from.x) / (to.x - from.x);
            const ScreenPoint crossing{side, std::clamp(y, start.y, to.y)};
            addDownward(onScreen(start), crossing, sign);
            start = crossing;
        }
        addDownward(onScreen(start), onScreen(to), sign);
    }

    Mask sweep() {
        SpanWriter spans(scratch_.spans);
        for (int row = 0; row < area_.bottom - area_.top; ++row) {
            spans.makeRoom(stride_);
            std::int32_t* changes = scratch_.changes.data() + row * stride_;
            std::uint64_t* written = scratch_.written.data() + row * words_;
            const auto start = static_cast<std::uint32_t>((area_.top + row) << 16 | area_.left);
            std::int64_t area = 0;
            for (int word = 0; word < words_; ++word) {
                for (std::uint64_t bits = std::exchange(written[word], 0); bits != 0; bits &= bits - 1) {
                    const int x = word * 64 + std::countr_zero(bits);
                    area += std::exchange(changes[x], 0);
                    spans.cover(start + x,
                                static_cast<unsigned>(std::min<std::int64_t>(255, std::abs(area) >> subpixelBits)));
                }
            }
        }
        return spans.finish();
    }

private:
    [[nodiscard]] int snapped(double y) const {
        return static_cast<int>(std::clamp<double>(y, area_.top, area_.bottom) * subpixels);
    }

    void addDownward(ScreenPoint from, ScreenPoint to, int sign) {
        const int first = snapped(from.y);
        const int last = snapped(to.y);
        if (first == last) return;
        const double slope = (to.x - from.x) / (to.y - from.y);
        const double originX = from.x * subpixels;
        const double originY = from.y * subpixels;
        const double least = std::min(from.x, to.x) * subpixels;
        const double most = std::max(from.x, to.x) * subpixels;
        const int offset = area_.left * subpixels;
        const auto xAt = [=](int y) {
            return static_cast<int>(std::min(most, std::max(least, originX + (y - originY) * slope))) - offset;
        };
        const int row = (first >> subpixelBits) - area_.top;
        Row cells{scratch_.changes.data() + row * stride_, scratch_.written.data() + row * words_};
        int x = xAt(first);
        for (int y = first; y < last; cells = {cells.changes + stride_, cells.written + words_}) {
            const int nextY = std::min(last, (y | (subpixels - 1)) + 1);
            const int nextX = xAt(nextY);
            cells.addCrossing(std::min(x, nextX), std::max(x, nextX), (nextY - y) * sign);
            x = nextX;
            y = nextY;
        }
    }

    struct Row {
        std::int32_t* changes;
        std::uint64_t* written;

        void addWithinPixel(int x, int height) const {
            const auto column = static_cast<unsigned>(x >> subpixelBits);
            const int past = height * (x & (subpixels - 1));
            changes[column] += height * subpixels - past;
            changes[column + 1] += past;
            written[column / 64] |= std::uint64_t{3} << (column % 64);
            if (column % 64 == 63) written[column / 64 + 1] |= 1;
        }

        /// Shares out the height of an edge's crossing of this row among the columns that it passes.
        void addCrossing(int left, int right, int height) const {
            int x = left;
            int given = 0;
            if ((left ^ right) >= subpixels) {
                const float rate = static_cast<float>(height) / static_cast<float>(right - left);
                for (int next = (x | (subpixels - 1)) + 1; next < right; x = next, next += subpixels) {
                    const auto due = static_cast<int>(static_cast<float>(next - left) * rate);
                    addWithinPixel((x + next) >> 1, due - given);
                    given = due;
                }
            }
            addWithinPixel((x + right) >> 1, height - given);
        }
    };

    PixelRect area_;
    double screenWidth_;
    std::ptrdiff_t words_;
    std::ptrdiff_t stride_;
    Scratch& scratch_;
};

/// Calls `rule` with the two coverages of each stretch that `a` covers.
template <typename Rule>
Mask combineMasks(const Mask& a, const Mask& b, Rule rule) {
    if (a.spans.empty()) return {};
    SpanWriter spans(scratchOfThisThread().spans);
    spans.makeRoom(2 * (a.spans.size() + b.spans.size()) + 1);
    auto other =
        std::partition_point(b.spans.begin(), b.spans.end(), [&](const Span& s) { return s.end <= a.spans[0].begin; });
    std::uint32_t at = 0;
    for (const Span& span : a.spans) {
        if (at != span.begin) spans.cover(at, 0);
        for (at = span.begin; at < span.end;) {
            while (other != b.spans.end() && other->end <= at) ++other;
            const bool inside = other != b.spans.end() && other->begin <= at;
            spans.cover(at, rule(span.coverage, inside ? other->coverage : 0U));
            at = other == b.spans.end() ? span.end : std::min(span.end, inside ? other->end : other->begin);
        }
    }
    spans.cover(at, 0);
    return spans.finish();
}

} // namespace

Mask maskOf(const Path& path, const Target& target) {
    if (path.edges().empty()) return {};
    ScreenPoint least = path.edges().front().from;
    ScreenPoint most = least;
    for (const Path::Edge& edge : path.edges()) {
        least = {std::min(least.x, edge.from.x), std::min(least.y, edge.from.y)};
        most = {std::max(most.x, edge.from.x), std::max(most.y, edge.from.y)};
    }
    const auto bounded = [](double at) { return static_cast<int>(std::clamp(at, 0.0, 1.0 * longestSide)); };
    const PixelRect bounds{bounded(least.x), bounded(least.y), bounded(most.x + 1), bounded(most.y + 1)};
    if (bounds.within(target.clip).empty()) return {};
    // Columns are cut at the screen and not at the clip, which would change how edges are rounded.
    Rasteriser rasteriser(bounds.within({0, target.clip.top, target.canvas->width, target.clip.bottom}),
                          target.canvas->width);
    for (const Path::Edge& edge : path.edges()) rasteriser.addEdge(edge.from, edge.to);
    return rasteriser.sweep();
}

Mask operator&(const Mask& a, const Mask& b) {
    return combineMasks(a, b, [](unsigned first, unsigned second) { return first * second / 255; });
}

Mask operator-(const Mask& a, const Mask& b) {
    return combineMasks(a, b, [](unsigned first, unsigned second) { return first * (255 - second) / 255; });
}

} // namespace troupe::present
