#include "present/draw/mask.hpp"

#include <cmath>
#include <numeric>

namespace troupe::present {
namespace {

/// Heights and widths within a pixel are counted in this many parts.
constexpr int subpixels = 256;

/// A change of coverage from one column on. Sums of whole numbers come out the same in any order.
struct Cell {
    std::uint16_t x;
    std::uint16_t row;
    std::int32_t change;
};

class CellWriter {
public:
    explicit CellWriter(const Target& target)
        : width_(target.canvas->width), top_(target.clip.top), bottom_(target.clip.bottom) {}

    void addEdge(ScreenPoint from, ScreenPoint to) {
        const int sign = from.y < to.y ? 1 : -1;
        if (sign < 0) std::swap(from, to);
        const int first = snapped(from.y);
        const int last = snapped(to.y);
        if (first == last) return;
        const double slope = (to.x - from.x) / (to.y - from.y);
        const auto xAt = [&](int y) {
            return from.x + (std::clamp(static_cast<double>(y) / subpixels, from.y, to.y) - from.y) * slope;
        };
        for (int y = first; y < last;) {
            const int row = y / subpixels;
            const int next = std::min(last, (row + 1) * subpixels);
            const double a = xAt(y);
            const double b = xAt(next);
            addCrossing(row, std::min(a, b), std::max(a, b), (next - y) * sign);
            y = next;
        }
    }

    [[nodiscard]] const std::vector<Cell>& cells() const { return cells_; }

private:
    [[nodiscard]] int snapped(double y) const {
        return static_cast<int>(std::clamp(y, static_cast<double>(top_), static_cast<double>(bottom_)) * subpixels);
    }

    void addWithinPixel(int row, double x, int height) {
        const int place = static_cast<int>(x * subpixels);
        const int past = place % subpixels;
        const auto column = static_cast<std::uint16_t>(place / subpixels);
        const auto y = static_cast<std::uint16_t>(row);
        cells_.push_back({column, y, height * (subpixels - past)});
        if (past != 0) cells_.push_back({static_cast<std::uint16_t>(column + 1), y, height * past});
    }

    /// Shares out the height of an edge's crossing of one row among the columns that it passes.
    void addCrossing(int row, double left, double right, int height) {
        const double start = std::clamp(left, 0.0, width_);
        const double stop = std::clamp(right, 0.0, width_);
        if (start == stop || (start == left && static_cast<int>(start) == static_cast<int>(stop) && stop == right)) {
            addWithinPixel(row, (start + stop) / 2, height);
            return;
        }
        const double rate = height / (right - left);
        int given = 0;
        const auto giveUpTo = [&](double x, double middle) {
            const int due = x >= right ? height : static_cast<int>((x - left) * rate);
            if (due != given) addWithinPixel(row, middle, due - given);
            given = due;
        };
        giveUpTo(start, start);
        for (double x = start; x < stop;) {
            const double next = std::min(stop, static_cast<double>(static_cast<int>(x) + 1));
            giveUpTo(next, (x + next) / 2);
            x = next;
        }
        giveUpTo(right, stop);
    }

    double width_;
    int top_;
    int bottom_;
    std::vector<Cell> cells_;
};

std::vector<Cell> inReadingOrder(const std::vector<Cell>& cells) {
    const auto [lowest, highest] =
        std::minmax_element(cells.begin(), cells.end(), [](Cell a, Cell b) { return a.row < b.row; });
    const int top = lowest->row;
    std::vector<std::uint32_t> starts(highest->row - top + 2);
    for (const Cell cell : cells) ++starts[cell.row - top + 1];
    std::partial_sum(starts.begin(), starts.end(), starts.begin());
    std::vector<Cell> sorted(cells.size());
    for (const Cell cell : cells) sorted[starts[cell.row - top]++] = cell;
    std::uint32_t begin = 0;
    for (const std::uint32_t end : starts) {
        std::sort(sorted.begin() + begin, sorted.begin() + end, [](Cell a, Cell b) { return a.x < b.x; });
        begin = end;
    }
    return sorted;
}

void appendSpan(Mask& mask, std::uint32_t begin, std::uint32_t end, unsigned coverage) {
    if (coverage == 0 || begin >= end) return;
    if (!mask.spans.empty() && mask.spans.back().end == begin && mask.spans.back().coverage == coverage) {
        mask.spans.back().end = end;
    } else {
        mask.spans.push_back({begin, end, static_cast<std::uint8_t>(coverage)});
    }
}

/// Calls `rule` with the two coverages of each stretch that `a` covers.
template <typename Rule>
Mask combineMasks(const Mask& a, const Mask& b, Rule rule) {
    Mask result;
    result.spans.reserve(a.spans.size());
    auto other = b.spans.begin();
    for (const Span& span : a.spans) {
        for (std::uint32_t at = span.begin; at < span.end;) {
            while (other != b.spans.end() && other->end <= at) ++other;
            const bool inside = other != b.spans.end() && other->begin <= at;
            const std::uint32_t next =
                other == b.spans.end() ? span.end : std::min(span.end, inside ? other->end : other->begin);
            appendSpan(result, at, next, rule(span.coverage, inside ? other->coverage : 0U));
            at = next;
        }
    }
    return result;
}

} // namespace

Mask maskOf(const Path& path, const Target& target) {
    if (target.clip.empty()) return {};
    CellWriter writer(target);
    for (const Path::Edge& edge : path.edges()) writer.addEdge(edge.from, edge.to);
    if (writer.cells().empty()) return {};

    const std::vector<Cell> cells = inReadingOrder(writer.cells());
    Mask mask;
    mask.spans.reserve(cells.size());
    std::int64_t area = 0;
    std::uint32_t at = 0;
    for (const Cell cell : cells) {
        const std::uint32_t next = std::uint32_t{cell.row} << 16 | cell.x;
        appendSpan(mask, at, next, static_cast<unsigned>(std::min<std::int64_t>(255, std::abs(area) / subpixels)));
        area += cell.change;
        at = next;
    }
    return mask;
}

Mask operator&(const Mask& a, const Mask& b) {
    return combineMasks(a, b, [](unsigned first, unsigned second) { return first * second / 255; });
}

Mask operator-(const Mask& a, const Mask& b) {
    return combineMasks(a, b, [](unsigned first, unsigned second) { return first * (255 - second) / 255; });
}

} // namespace troupe::present
