#include "stage/sight.hpp"

#include "stage/blocks.hpp"
#include "stage/ground.hpp"
#include "stage/stand_in.hpp"

#include <algorithm>
#include <cmath>

namespace troupe::stage {
namespace {

/// A painted prop is in the depth layer itself, and its box only roughly fits the painting.
constexpr double paintedSlack = 600;

Box boxOf(const PlacedProp& placed) {
    return Box::around(toPoint(placed.at), placed.prop->size);
}

std::optional<PicturePlacement> placeCel(const Sprite& sprite, const Depiction& depiction, Cel cel, Vector feet,
                                         double scale, const Projection& projection) {
    return placePicture(sprite.pictures[cel.picture], depiction.mirrored, feet, sprite.millimetresPerPixel * scale,
                        projection);
}

/// The depth of the sprite at the pixel, if it is solid enough there to be clicked.
std::optional<double> depthOfSprite(const Sprite& sprite, const Depiction& depiction, Vector feet, double scale,
                                    const Projection& projection, int x, int y, double behind) {
    for (const Cel cel : depiction.cels) {
        const auto placed = placeCel(sprite, depiction, cel, feet, scale, projection);
        if (placed && shownAt(sprite.pictures[cel.picture], *placed, x, y, behind).a >= clickableAlpha) {
            return placed->depthOfRow(y);
        }
    }
    return std::nullopt;
}

struct Sightlines {
    const Tableau& tableau;
    const Projection& projection;

    [[nodiscard]] const Set& set() const { return tableau.scenery->sets[tableau.set.index]; }
    [[nodiscard]] Ray rayAt(int x, int y) const { return projection.rayThrough(x + 0.5, y + 0.5); }

    [[nodiscard]] double paintedDepth(int x, int y) const {
        if (tableau.depth == nullptr) return infinitelyFar;
        return depthAt(*tableau.depth, projection.backdropRect(tableau.depth->width, tableau.depth->height), x, y);
    }

    /// The nearest scenery that could hide something that stands at height `base`, leaving out one prop.
    [[nodiscard]] double sceneryDepth(int x, int y, double base, PropId except = {}) const {
        double nearest = paintedDepth(x, y);
        const Ray ray = rayAt(x, y);
        for (const PlacedProp& prop : tableau.props) {
            if (prop.id == except || (prop.depiction == nullptr && !prop.body && tableau.backdrop != nullptr)) continue;
            nearest = depthOfProp(prop, x, y, nearest).value_or(nearest);
        }
        if (tableau.backdrop != nullptr) return nearest;
        for (const Link& link : tableau.scenery->links) {
            for (const Block& block : blocksOf(link, tableau.set)) {
                const double depth = depthOfHit(ray, block).value_or(nearest);
                if (depth >= nearestDepth) nearest = std::min(nearest, depth);
            }
        }
        for (const Floor& floor : set().floors) {
            const double level = floor.outline.front().y;
            const bool between = level > base + highestStep || (level > ray.origin.y && !projection.camera().flat);
            if (between) nearest = std::min(nearest, depthOfHit(ray, floor).value_or(nearest));
        }
        return nearest;
    }

    [[nodiscard]] std::optional<double> depthOfProp(const PlacedProp& placed, int x, int y, double behind) const {
        if (placed.depiction != nullptr) {
            return depthOfSprite(*placed.prop->sprite, *placed.depiction, placed.at, 1, projection, x, y, behind);
        }
        const std::optional<double> depth = depthOfHit(rayAt(x, y), boxOf(placed));
        const double slack = tableau.backdrop != nullptr ? paintedSlack : 0;
        return depth && *depth >= nearestDepth && *depth <= behind + slack ? depth : std::nullopt;
    }

    [[nodiscard]] std::optional<double> depthOfBoxes(const Figure& figure, int x, int y) const {
        double nearest = infinitelyFar;
        for (const Axes& box : figure.boxes) {
            const double depth = depthOfHit(rayAt(x, y), Block{.axes = box}).value_or(0);
            if (depth >= nearestDepth) nearest = std::min(nearest, depth);
        }
        const bool shown = nearest < infinitelyFar && nearest <= sceneryDepth(x, y, figure.at.y);
        return shown ? std::optional(nearest) : std::nullopt;
    }

    /// Tries the middle of each box and points near its corners, and then whether one fills the picture.
    [[nodiscard]] bool showsBoxes(const Figure& figure) const {
        for (const Axes& box : figure.boxes) {
            for (int corner = -1; corner < 8; ++corner) {
                const auto side = [&](int bit) { return corner < 0 ? 0 : (corner & bit) != 0 ? 0.8 : -0.8; };
                const auto seen = projection.project(box.at({side(1), side(2), side(4)}));
                if (seen && shows(seen->x, seen->y, seen->depth, figure.at.y)) return true;
            }
        }
        return depthOfBoxes(figure, projection.screen().width / 2, projection.screen().height / 2).has_value();
    }

    [[nodiscard]] std::optional<double> depthOfFigure(const Figure& figure, int x, int y) const {
        if (figure.body != nullptr) return depthOfBoxes(figure, x, y);
        const std::optional<Projected> feet = projection.project(figure.at);
        if (!feet) return std::nullopt;
        if (figure.sprite != nullptr) {
            const auto depthBefore = [&](double behind) {
                return depthOfSprite(*figure.sprite, *figure.depiction, figure.at, figure.scale, projection, x, y,
                                     behind);
            };
            return depthBefore(infinitelyFar) ? depthBefore(sceneryDepth(x, y, figure.at.y)) : std::nullopt;
        }
        if (!mayReach(figure, x, y, 0)) return std::nullopt;
        const StandIn body = placeStandIn(figure, listening(figure, tableau), projection);
        return covers(body, x, y, sceneryDepth(x, y, figure.at.y)) ? std::optional(feet->depth) : std::nullopt;
    }

    /// A cheap test that spares building the body of a stand-in that is nowhere near.
    [[nodiscard]] bool mayReach(const Figure& figure, double x, double y, double margin) const {
        const double height = figure.height * figure.scale;
        const Vector middle = projection.toCameraSpace(figure.at + Vector{0, height / 2, 0});
        if (middle.z < height * 2) return middle.z > -height;
        const Projected seen = projection.toScreen(middle);
        const double reach = 2 * height * seen.pixelsPerMillimetre + margin;
        return std::abs(seen.x - x) < reach && std::abs(seen.y - y) < reach;
    }

    [[nodiscard]] bool shows(double x, double y, double depth, double base, PropId except = {}) const {
        if (!(x >= 0 && y >= 0 && x < projection.screen().width && y < projection.screen().height)) return false;
        return depth <= sceneryDepth(static_cast<int>(x), static_cast<int>(y), base, except);
    }

    /// Tries a grid of the pixels that the sprite has in the picture.
    [[nodiscard]] bool showsSprite(const Sprite& sprite, const Depiction& depiction, Vector feet, double scale,
                                   PropId except = {}) const {
        constexpr int samples = 48;
        for (const Cel cel : depiction.cels) {
            const auto placed = placeCel(sprite, depiction, cel, feet, scale, projection);
            if (!placed) continue;
            const auto within = [](double at, int size) { return static_cast<int>(std::clamp<double>(at, 0, size)); };
            const ScreenSize screen = projection.screen();
            const int left = within(placed->rect.left, screen.width);
            const int right = within(placed->rect.left + placed->rect.width + 1, screen.width);
            const int top = within(placed->rect.top, screen.height);
            const int bottom = within(placed->rect.top + placed->rect.height + 1, screen.height);
            for (int y = top; y < bottom; y += 1 + (bottom - top) / samples) {
                for (int x = left; x < right; x += 1 + (right - left) / samples) {
                    const Colour pixel = shownAt(sprite.pictures[cel.picture], *placed, x, y, infinitelyFar);
                    if (pixel.a >= clickableAlpha && shows(x, y, placed->depthOfRow(y), feet.y, except)) return true;
                }
            }
        }
        return false;
    }

    [[nodiscard]] bool showsPart(const Part& part, double base) const {
        for (const Piece& piece : part.pieces) {
            for (const Disc& disc : piece.discs) {
                const double rim = disc.radius * 0.9;
                for (const ScreenPoint offset : {ScreenPoint{0, 0}, {0, -rim}, {0, rim}, {-rim, 0}, {rim, 0}}) {
                    if (shows(disc.x + offset.x, disc.y + offset.y, part.depth, base)) return true;
                }
            }
        }
        return false;
    }

    /// The point of the stairs that the pixel shows, with its depth.
    [[nodiscard]] std::optional<std::pair<double, Vector>> hitStairs(const Link& link, int x, int y) const {
        const Vector pixel{x + 0.5, y + 0.5, 0};
        for (std::size_t i = 1; i < link.points.size(); ++i) {
            const Vector from = toVector(link.points[i - 1]);
            const Vector to = toVector(link.points[i]);
            const auto a = projection.project(from);
            const auto b = projection.project(to);
            if (!a || !b) continue;
            const double share = shareNearest({a->x, a->y, 0}, {b->x, b->y, 0}, pixel);
            const Vector tread = from + (to - from) * share;
            const Projected seen = projection.toScreen(projection.toCameraSpace(tread));
            const double off = lengthOf(Vector{seen.x, seen.y, 0} - pixel) / seen.pixelsPerMillimetre;
            if (share > 0 && share < 1 && off <= link.width / 2.0) return std::pair(seen.depth, tread);
        }
        return std::nullopt;
    }

    [[nodiscard]] std::optional<Point> groundAt(int x, int y) const {
        const Ray ray = rayAt(x, y);
        std::pair<double, Vector> nearest{infinitelyFar, {}};
        const auto offer = [&](double depth) {
            if (depth >= nearestDepth && depth < nearest.first) nearest = {depth, ray.origin + ray.direction * depth};
        };
        for (const Floor& floor : set().floors) offer(depthOfHit(ray, floor).value_or(0));
        if (set().floors.empty() && ray.direction.y != 0) offer(-ray.origin.y / ray.direction.y);
        for (const Link& link : tableau.scenery->links) {
            if (link.set != tableau.set || link.kind != Link::Kind::Stairs) continue;
            if (const auto hit = hitStairs(link, x, y); hit && hit->first < nearest.first) nearest = *hit;
        }
        if (nearest.first < infinitelyFar) return toPoint(nearest.second);
        if (!projection.camera().flat) return std::nullopt;
        // A doll's house shows its floors edge on, so a click anywhere in a room means the floor under it.
        const Point inRoom = toPoint(ray.origin + ray.direction * flatDepth);
        return set().floors.empty() ? Point{inRoom.x, 0, inRoom.z} : nearestOnFloor(set(), inRoom);
    }
};

} // namespace

bool isVisible(const Tableau& tableau, const Projection& projection, const Figure& figure) {
    const Sightlines lines{tableau, projection};
    if (figure.body != nullptr) return lines.showsBoxes(figure);
    if (figure.sprite != nullptr) return lines.showsSprite(*figure.sprite, *figure.depiction, figure.at, figure.scale);
    const ScreenSize screen = projection.screen();
    if (!lines.mayReach(figure, screen.width / 2.0, screen.height / 2.0, std::max(screen.width, screen.height) / 2.0)) {
        return false;
    }
    // Most people who show at all show their chest, which spares building the body.
    const auto chest = projection.project(figure.at + Vector{0, figure.height * figure.scale * 0.6, 0});
    const bool upright = figure.pose == "stand" || figure.pose == "walk";
    if (upright && chest && lines.shows(chest->x, chest->y, chest->depth, figure.at.y)) return true;
    const StandIn body = placeStandIn(figure, {}, projection);
    return std::any_of(body.parts.begin(), body.parts.end(),
                       [&](const Part& part) { return lines.showsPart(part, figure.at.y); });
}

bool isVisible(const Tableau& tableau, const Projection& projection, const PlacedProp& prop) {
    const Sightlines lines{tableau, projection};
    if (prop.depiction != nullptr) return lines.showsSprite(*prop.prop->sprite, *prop.depiction, prop.at, 1, prop.id);
    const Vector size = toVector(prop.prop->size);
    const double slack = tableau.backdrop != nullptr ? paintedSlack : 0;
    for (const double across : {0.0, -0.5, 0.5}) {
        for (const double up : {1.0, 0.5, 0.0}) {
            for (const double deep : {0.5, 0.0, -0.5}) {
                const auto seen = projection.project(prop.at + Vector{size.x * across, size.y * up, size.z * deep});
                if (seen && lines.shows(seen->x, seen->y, seen->depth - slack, prop.at.y, prop.id)) return true;
            }
        }
    }
    return false;
}

Hits hitTest(const Tableau& tableau, ScreenSize screen, int x, int y) {
    if (x < 0 || y < 0 || x >= screen.width || y >= screen.height) return {};
    const Projection projection(tableau.camera, screen);
    const Sightlines lines{tableau, projection};
    Hits hits{.ground = lines.groundAt(x, y)};
    double nearest = infinitelyFar;
    for (const Figure& figure : tableau.figures) {
        const std::optional<double> depth = lines.depthOfFigure(figure, x, y);
        if (!depth || *depth > nearest) continue;
        nearest = *depth;
        hits.actor = figure.id;
    }
    nearest = infinitelyFar;
    for (const PlacedProp& prop : tableau.props) {
        // A map's walls have no name, and are only there to be walked round.
        if (prop.prop->name.empty() || !lines.depthOfProp(prop, x, y, nearest)) continue;
        const std::optional<double> depth = lines.depthOfProp(prop, x, y, lines.sceneryDepth(x, y, prop.at.y, prop.id));
        if (!depth || *depth > nearest) continue;
        nearest = *depth;
        hits.prop = prop.id;
    }
    return hits;
}

} // namespace troupe::stage
