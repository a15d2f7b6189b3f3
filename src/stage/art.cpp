#include "stage/art.hpp"

#include <algorithm>
#include <cmath>

namespace troupe::stage {
namespace {

/// A sprite is tested as if it stood this much nearer, so that a painted floor does not swallow its feet.
constexpr double footClearance = 150;

int cellOf(double position) {
    constexpr double beyondAnyPicture = 1 << 20;
    return static_cast<int>(std::floor(std::clamp(position, -beyondAnyPicture, beyondAnyPicture)));
}

void appendRuns(Picture& picture, std::span<const Colour> row) {
    const auto firstRun = static_cast<std::uint32_t>(picture.runs.size());
    for (std::size_t x = 0; x < row.size(); ++x) {
        if (row[x].a == 0) continue;
        const bool opaque = row[x].a == 255;
        if (x == 0 || row[x - 1].a == 0 || picture.runs.back().opaque != opaque) {
            picture.runs.push_back(
                {static_cast<std::uint16_t>(x), 0, opaque, static_cast<std::uint32_t>(picture.pixels.size())});
        }
        ++picture.runs.back().length;
        picture.pixels.push_back(row[x]);
    }
    picture.rows.push_back({firstRun, static_cast<std::uint32_t>(picture.runs.size()) - firstRun});
}

} // namespace

Colour Picture::at(int x, int y) const {
    if (y < 0 || y >= height) return {};
    for (const Run& run : runsOf(y)) {
        if (x >= run.x && x < run.x + run.length) return pixels[run.firstPixel + x - run.x];
    }
    return {};
}

Picture makePicture(const Image& image, double footX, double footY) {
    int left = image.width;
    int top = image.height;
    int right = 0;
    int bottom = 0;
    for (int y = 0; y < image.height; ++y) {
        for (int x = 0; x < image.width; ++x) {
            if (image.at(x, y).a == 0) continue;
            left = std::min(left, x);
            right = std::max(right, x + 1);
            top = std::min(top, y);
            bottom = y + 1;
        }
    }
    if (right == 0) return {};
    Picture picture{right - left, bottom - top, footX - left, footY - top};
    const auto rowOf = [&](int y) {
        return std::span(image.pixels).subspan(static_cast<std::size_t>(y) * image.width + left, picture.width);
    };
    for (int y = top; y < bottom; ++y) {
        const std::span row = rowOf(y);
        if (y > top && std::equal(row.begin(), row.end(), rowOf(y - 1).begin())) {
            picture.rows.push_back(picture.rows.back());
        } else {
            appendRuns(picture, row);
        }
    }
    return picture;
}

const Pose* Sprite::findPose(std::string_view name) const {
    const auto found = std::find_if(poses.begin(), poses.end(), [&](const Pose& pose) { return pose.name == name; });
    return found == poses.end() ? nullptr : &*found;
}

const Pose& Sprite::poseOrDefault(std::string_view name) const {
    const Pose* pose = findPose(name);
    if (pose == nullptr) pose = findPose("stand");
    return pose != nullptr ? *pose : poses.front();
}

std::size_t chooseView(std::span<const Depiction> views, Facing facing, Facing toViewer) {
    const Facing seen = turned(facing, -toViewer.steps);
    const auto miss = [seen](const Depiction& view) { return std::abs(turnBetween(seen, view.angle)); };
    return std::min_element(views.begin(), views.end(),
                            [&](const Depiction& a, const Depiction& b) { return miss(a) < miss(b); }) -
           views.begin();
}

double depthAt(const DepthLayer& layer, const ScreenRect& rect, int x, int y) {
    const int column = cellOf((x + 0.5 - rect.left) * layer.width / rect.width);
    const int row = cellOf((y + 0.5 - rect.top) * layer.height / rect.height);
    if (column < 0 || column >= layer.width || row < 0 || row >= layer.height) return infinitelyFar;
    const std::uint16_t level = layer.levels[static_cast<std::size_t>(row) * layer.width + column];
    if (level == DepthLayer::open) return infinitelyFar;
    return layer.first + (layer.last - layer.first) * level / DepthLayer::open;
}

int PicturePlacement::columnAt(int x) const {
    const double across = x + 0.5 - rect.left;
    return cellOf((mirrored ? rect.width - across : across) / scale);
}

int PicturePlacement::rowAt(int y) const {
    return cellOf((y + 0.5 - rect.top) / scale);
}

std::optional<PicturePlacement> placePicture(const Picture& picture, bool mirrored, Vector feet,
                                             double millimetresPerPixel, const Projection& projection) {
    const std::optional<Projected> foot = projection.project(feet);
    if (!foot || !(millimetresPerPixel > 0)) return std::nullopt;
    const double scale = millimetresPerPixel * foot->pixelsPerMillimetre;
    const double footX = mirrored ? picture.width - picture.footX : picture.footX;
    const double depthPerMillimetreUp = projection.toCameraSpace(feet + Vector{0, 1, 0}).z - foot->depth;
    return PicturePlacement{
        .rect = {foot->x - footX * scale, foot->y - picture.footY * scale, picture.width * scale,
                 picture.height * scale},
        .scale = scale,
        .mirrored = mirrored,
        .footRow = foot->y,
        .footDepth = foot->depth - footClearance,
        .depthPerRow = -depthPerMillimetreUp / foot->pixelsPerMillimetre,
    };
}

Colour shownAt(const Picture& picture, const PicturePlacement& placement, int x, int y, double sceneryDepth) {
    if (placement.depthOfRow(y) > sceneryDepth) return {};
    return picture.at(placement.columnAt(x), placement.rowAt(y));
}

} // namespace troupe::stage
