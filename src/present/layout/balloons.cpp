#include "present/layout/balloons.hpp"

#include <cmath>

namespace troupe::present {
namespace {

double overlapArea(const ScreenRect& a, const ScreenRect& b, double margin) {
    const double across = std::min(a.left + a.width, b.left + b.width) - std::max(a.left, b.left) + margin;
    const double down = std::min(a.top + a.height, b.top + b.height) - std::max(a.top, b.top) + margin;
    return std::max(0.0, across) * std::max(0.0, down);
}

ScreenPoint nearestWithin(const ScreenRect& rect, ScreenPoint point, double inset) {
    const auto nearest = [inset](double at, double start, double length) {
        const double margin = std::min(inset, length / 2);
        return std::max(start + margin, std::min(at, start + length - margin));
    };
    return {nearest(point.x, rect.left, rect.width), nearest(point.y, rect.top, rect.height)};
}

} // namespace

BalloonPlacer::BalloonPlacer(ScreenSize screen, double unit, std::span<const Head> heads, double top, double bottom)
    : screen_(screen), u_(unit),
      heads_(heads), room_{16 * u_, top + 12 * u_, screen.width - 32 * u_, bottom - top - 28 * u_} {}

const Head* BalloonPlacer::headOf(stage::ActorId actor) const {
    for (const Head& head : heads_) {
        const bool inSight = head.centre.x > 0 && head.centre.x < screen_.width && head.centre.y > -head.radius &&
                             head.centre.y < screen_.height;
        if (head.actor == actor && inSight) return &head;
    }
    return nullptr;
}

/// The places tried move with the head, so that a balloon glides along with someone who walks.
ScreenRect BalloonPlacer::place(const Head& head, double width, double height) {
    const double gap = head.radius * 1.25 + 30 * u_;
    const double rise = std::max(0.0, head.radius * 1.25 - 60 * u_);
    const ScreenPoint wanted{head.centre.x + head.looking * (rise + width * 0.25),
                             head.centre.y - gap - height / 2 + rise};
    const double step = std::max(screen_.width, screen_.height) / 64.0;
    ScreenRect best;
    double leastCost = stage::infinitelyFar;
    for (int down = -36; down <= 36; ++down) {
        for (int across = -48; across <= 48; ++across) {
            const double left = std::min(wanted.x + across * step - width / 2, room_.left + room_.width - width);
            const double top = std::min(wanted.y + down * step - height / 2, room_.top + room_.height - height);
            const ScreenRect place{std::round(std::max(room_.left, left)), std::round(std::max(room_.top, top)), width,
                                   height};
            const double x = place.left + width / 2 - wanted.x;
            const double y = place.top + height / 2 - wanted.y;
            // Lower down, it would hide the speaker's hands.
            const double below = std::max(0.0, place.top + height / 2 - head.centre.y);
            double cost = x * x + y * y + 12 * below * below;
            if (cost >= leastCost) continue;
            cost += costOfCovering(place, head);
            if (cost < leastCost) best = place;
            leastCost = std::min(leastCost, cost);
        }
    }
    keepClear(best);
    return best;
}

double BalloonPlacer::costOfCovering(const ScreenRect& place, const Head& speaker) const {
    double cost = 0;
    for (const ScreenRect& other : taken_) cost += 1e6 * overlapArea(place, other, 8 * u_);
    for (const Head& head : heads_) {
        const double r = head.radius;
        const bool own = head.actor == speaker.actor;
        const ScreenRect face{head.centre.x - r * 1.15, head.centre.y - r * 1.25, r * 2.3, r * 2.4};
        cost += (own ? 200 : 100) * overlapArea(place, face, own ? 26 * u_ : 0);
    }
    return cost;
}

Points BalloonPlacer::tailOf(const ScreenRect& body, const Head& head) const {
    const ScreenPoint root = nearestWithin(body, head.centre, 26 * u_);
    const double distance = std::hypot(head.centre.x - root.x, head.centre.y - root.y);
    const double length = std::min(distance - head.radius * 1.2, 58 * u_);
    if (length <= 0) return {};
    const ScreenPoint way{(head.centre.x - root.x) / distance, (head.centre.y - root.y) / distance};
    const double half = 22 * u_;
    return {{root.x - way.y * half, root.y + way.x * half},
            {root.x + way.x * length, root.y + way.y * length},
            {root.x + way.y * half, root.y - way.x * half}};
}

} // namespace troupe::present
