#include "present/model/raster.hpp"

#include "present/model/shader.hpp"

#include <limits>
#include <memory>

namespace troupe::present {
namespace {

using FourInts = std::int32_t __attribute__((vector_size(16)));

/// From the middle of the pixel, in subpixels. No two share a row or a column.
constexpr std::array<FourInts, 2> sampleColumns{{{4, -4, 20, -12}, {-20, -28, 12, 28}}};
constexpr std::array<FourInts, 2> sampleRows{{{-12, 12, 4, -20}, {20, -4, 28, -28}}};
constexpr int samplesInPixel = 8;

/// So few rows of samples stay in the processor's cache.
constexpr int stripRows = 16;
constexpr float unranked = std::numeric_limits<float>::infinity();

struct PixelSamples {
    std::array<FourFloats, 2> ranks;
    std::array<FourPixels, 2> colours;
};

bool anyOf(FourInts lanes) {
    const auto halves = bitCast<std::array<std::uint64_t, 2>>(lanes);
    return (halves[0] | halves[1]) != 0;
}

/// Twice the area between an edge and a point, which is exact, and positive on the facet's side.
struct FacetEdge {
    std::int64_t atOrigin;
    std::int64_t perColumn;
    std::int64_t perRow;
    std::array<FourInts, 2> toSamples;

    FacetEdge(const FacetCorner& from, const FacetCorner& to) {
        const std::int32_t across = from.y - to.y;
        const std::int32_t down = to.x - from.x;
        atOrigin = std::int64_t{across} * (subpixels / 2 - from.x) + std::int64_t{down} * (subpixels / 2 - from.y);
        perColumn = std::int64_t{across} * subpixels;
        perRow = std::int64_t{down} * subpixels;
        // A sample on an edge belongs to just one of the facets that share it.
        const std::int32_t tie = across > 0 || (across == 0 && down > 0) ? 0 : -1;
        for (std::size_t i = 0; i < 2; ++i) toSamples[i] = sampleColumns[i] * across + sampleRows[i] * down + tie;
    }

    [[nodiscard]] std::int64_t at(int x, int y) const { return atOrigin + perColumn * x + perRow * y; }

    /// Leaves out the columns of a row in which no sample can be on the facet's side.
    void narrow(int y, int& left, int& right) const {
        const std::int64_t best = at(0, y) + (std::abs(perColumn) + std::abs(perRow)) / 2;
        if (perColumn == 0) {
            if (best < 0) right = left;
            return;
        }
        const double crossing = std::clamp(-static_cast<double>(best) / perColumn, -2.0, 2.0 * longestSide);
        if (perColumn > 0) left = std::max(left, static_cast<int>(crossing));
        if (perColumn < 0) right = std::min(right, static_cast<int>(crossing) + 1);
    }
};

class SampleStrip {
public:
    SampleStrip(Canvas& canvas, SharedDepths* depths, const Facets& ranking, int width)
        : canvas_(canvas), depths_(depths), ranking_(ranking), width_(width),
          samples_(new PixelSamples[static_cast<std::size_t>(width) * stripRows]),
          touched_(static_cast<std::size_t>(width) * stripRows) {}

    void begin(const PixelRect& area) { area_ = area; }

    void draw(const Facets& facets, const Facet& facet) {
        const PixelRect area = facet.reach.within(area_);
        if (area.empty()) return;
        const FacetCorner& a = facets.corners[facet.corners[0]];
        const FacetCorner& b = facets.corners[facet.corners[1]];
        const FacetCorner& c = facets.corners[facet.corners[2]];
        const std::array<FacetEdge, 3> edges{{{b, c}, {c, a}, {a, b}}};
        const double perArea = 1.0 / static_cast<double>(edges[0].atOrigin + edges[1].atOrigin + edges[2].atOrigin);
        const auto sharesOf = [perArea](std::int64_t first, std::int64_t second, std::int64_t third) {
            return FacetShader::Shares{static_cast<float>(first * perArea), static_cast<float>(second * perArea),
                                       static_cast<float>(third * perArea)};
        };
        const FacetShader shader(facets, facet, sharesOf(edges[0].perColumn, edges[1].perColumn, edges[2].perColumn),
                                 sharesOf(edges[0].perRow, edges[1].perRow, edges[2].perRow));
        const auto rise = [&](std::int64_t second, std::int64_t third) {
            return (second * (b.rank - a.rank) + third * (c.rank - a.rank)) * perArea;
        };
        const auto perColumn = static_cast<float>(rise(edges[1].perColumn, edges[2].perColumn) / subpixels);
        const auto perRow = static_cast<float>(rise(edges[1].perRow, edges[2].perRow) / subpixels);
        std::array<FourFloats, 2> toRanks;
        for (std::size_t i = 0; i < 2; ++i)
            toRanks[i] = __builtin_convertvector(sampleColumns[i], FourFloats) * perColumn +
                         __builtin_convertvector(sampleRows[i], FourFloats) * perRow;
        const auto [nearest, farthest] = std::minmax({a.rank, b.rank, c.rank});

        for (int y = area.top; y < area.bottom; ++y) {
            int left = area.left;
            int right = area.right;
            if (right - left > 4)
                for (const FacetEdge& edge : edges) edge.narrow(y, left, right);
            for (int x = left; x < right; ++x) {
                const std::array<std::int64_t, 3> sides{edges[0].at(x, y), edges[1].at(x, y), edges[2].at(x, y)};
                std::array<FourInts, 2> shown = covered(edges, sides);
                if (!anyOf(shown[0] | shown[1])) continue;
                const double rank = a.rank + rise(sides[1], sides[2]);
                if (isHidden(x, y, std::clamp(rank, nearest, farthest))) continue;
                PixelSamples& pixel = samplesAt(x, y);
                const std::array<FourFloats, 2> ranks{toRanks[0] + static_cast<float>(rank),
                                                      toRanks[1] + static_cast<float>(rank)};
                for (std::size_t i = 0; i < 2; ++i) shown[i] &= ranks[i] <= pixel.ranks[i];
                if (!anyOf(shown[0] | shown[1])) continue;
                const Pixel colour = shader.at(sharesOf(sides[0], sides[1], sides[2]));
                if (colour >> 24 != 0) lay(pixel, shown, ranks, colour);
            }
        }
    }

    /// Puts the strip on the canvas.
    void finish() {
        for (int y = area_.top; y < area_.bottom; ++y) {
            for (int x = area_.left; x < area_.right; ++x) {
                const std::size_t index = indexOf(x, y);
                if (touched_[index] == 0) continue;
                touched_[index] = 0;
                canvas_.row(y)[x] = meanOf(samples_[index]);
                if (depths_ != nullptr) noteDepth(x, y, samples_[index]);
            }
        }
    }

private:
    static std::array<FourInts, 2> covered(const std::array<FacetEdge, 3>& edges,
                                           const std::array<std::int64_t, 3>& sides) {
        // No sample is this far from the middle of its pixel, so the sign survives in 32 bits.
        constexpr std::int64_t far = 1 << 30;
        std::array<FourInts, 2> signs{};
        for (std::size_t e = 0; e < 3; ++e) {
            const auto side = static_cast<std::int32_t>(std::clamp(sides[e], -far, far));
            for (std::size_t i = 0; i < 2; ++i) signs[i] |= edges[e].toSamples[i] + side;
        }
        return {signs[0] >= 0, signs[1] >= 0};
    }

    static void lay(PixelSamples& pixel, const std::array<FourInts, 2>& shown, const std::array<FourFloats, 2>& ranks,
                    Pixel colour) {
        const unsigned alpha = colour >> 24;
        for (std::size_t i = 0; i < 2; ++i) {
            const auto lanes = bitCast<FourPixels>(shown[i]);
            FourPixels laid = FourPixels{} + colour;
            if (alpha != 255) {
                laid = mixFour(pixel.colours[i], laid, FourPixels{} + (alpha + (alpha >> 7)));
            } else {
                pixel.ranks[i] = bitCast<FourFloats>((bitCast<FourPixels>(ranks[i]) & lanes) |
                                                     (bitCast<FourPixels>(pixel.ranks[i]) & ~lanes));
            }
            pixel.colours[i] = (laid & lanes) | (pixel.colours[i] & ~lanes);
        }
    }

    static Pixel meanOf(const PixelSamples& pixel) {
        const auto mean = [&](int shift) {
            const FourPixels sums = (pixel.colours[0] >> shift & 0xFF00FF) + (pixel.colours[1] >> shift & 0xFF00FF);
            return ((sums[0] + sums[1] + sums[2] + sums[3] + 0x040004) / samplesInPixel & 0xFF00FF) << shift;
        };
        return 0xFF000000U | mean(0) | mean(8);
    }

    [[nodiscard]] std::size_t indexOf(int x, int y) const {
        return static_cast<std::size_t>(y - area_.top) * width_ + (x - area_.left);
    }

    [[nodiscard]] bool isHidden(int x, int y, double rank) const {
        // What lies on the floor, as a rug does, must not flicker through it.
        constexpr double allowance = 4;
        if (depths_ == nullptr) return false;
        const float limit = std::min(depths_->solid.row(y)[x], depths_->flat.row(y)[x]);
        return limit != DepthBuffer::open && ranking_.depthOf(rank) > limit + allowance;
    }

    PixelSamples& samplesAt(int x, int y) {
        const std::size_t index = indexOf(x, y);
        if (touched_[index] == 0) {
            touched_[index] = 1;
            const FourPixels behind = FourPixels{} + canvas_.row(y)[x];
            samples_[index] = {{FourFloats{} + unranked, FourFloats{} + unranked}, {behind, behind}};
        }
        return samples_[index];
    }

    /// A pixel has a depth when half of it is covered.
    void noteDepth(int x, int y, const PixelSamples& pixel) {
        int count = 0;
        double sum = 0;
        for (int i = 0; i < samplesInPixel; ++i) {
            const float rank = pixel.ranks[i / 4][i % 4];
            count += rank != unranked ? 1 : 0;
            sum += rank != unranked ? rank : 0;
        }
        if (2 * count < samplesInPixel) return;
        const auto depth = static_cast<float>(ranking_.depthOf(sum / count));
        float& kept = depths_->solid.rowFor(y, depth)[x];
        kept = std::min(kept, depth);
    }

    Canvas& canvas_;
    SharedDepths* depths_;
    const Facets& ranking_;
    int width_;
    PixelRect area_;
    /// Each is set when it is first touched.
    std::unique_ptr<PixelSamples[]> samples_;
    std::vector<std::uint8_t> touched_;
};

struct QueuedFacet {
    const Facets* facets;
    const Facet* facet;

    [[nodiscard]] double rank() const {
        const auto& [a, b, c] = facet->corners;
        return facets->corners[a].rank + facets->corners[b].rank + facets->corners[c].rank;
    }
};

} // namespace

void drawFacets(Canvas& canvas, const PixelRect& clip, std::span<const Facets* const> models, SharedDepths* depths) {
    PixelRect area;
    std::vector<QueuedFacet> sheer;
    for (const Facets* facets : models) {
        const PixelRect own = facets->reach.within(clip);
        if (own.empty()) continue;
        area = area.empty() ? own : area.joined(own);
        for (const Facet& facet : facets->sheer)
            if (!facet.reach.within(clip).empty()) sheer.push_back({facets, &facet});
    }
    if (area.empty()) return;
    std::stable_sort(sheer.begin(), sheer.end(), [](const auto& a, const auto& b) { return a.rank() > b.rank(); });

    std::vector<std::vector<QueuedFacet>> strips((area.bottom - area.top + stripRows - 1) / stripRows);
    const auto queue = [&](QueuedFacet queued) {
        const PixelRect own = queued.facet->reach.within(area);
        if (own.empty()) return;
        for (int i = (own.top - area.top) / stripRows; i <= (own.bottom - 1 - area.top) / stripRows; ++i)
            strips[i].push_back(queued);
    };
    for (const Facets* facets : models)
        if (!facets->reach.within(area).empty())
            for (const Facet& facet : facets->solid) queue({facets, &facet});
    for (const QueuedFacet& queued : sheer) queue(queued);

    SampleStrip strip(canvas, depths, *models.front(), area.right - area.left);
    int top = area.top;
    for (const std::vector<QueuedFacet>& queued : strips) {
        strip.begin({area.left, top, area.right, std::min(area.bottom, top + stripRows)});
        for (const auto [facets, facet] : queued) strip.draw(*facets, *facet);
        strip.finish();
        top += stripRows;
    }
}

} // namespace troupe::present
