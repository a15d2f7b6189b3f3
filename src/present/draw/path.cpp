#include "present/draw/path.hpp"

#include "base/maths.hpp"

#include <cmath>

namespace troupe::present {

void curveTo(Points& points, ScreenPoint control, ScreenPoint end, int steps) {
    const ScreenPoint start = points.back();
    for (int step = 1; step <= steps; ++step) {
        const double t = static_cast<double>(step) / steps;
        const double u = 1 - t;
        points.push_back({u * u * start.x + 2 * u * t * control.x + t * t * end.x,
                          u * u * start.y + 2 * u * t * control.y + t * t * end.y});
    }
}

Points smoothed(const Points& controls, int steps) {
    Points points{controls.front()};
    for (std::size_t i = 1; i + 1 < controls.size(); ++i) {
        const ScreenPoint next = controls[i + 1];
        const ScreenPoint middle{(controls[i].x + next.x) / 2, (controls[i].y + next.y) / 2};
        curveTo(points, controls[i], i + 2 == controls.size() ? next : middle, steps);
    }
    if (controls.size() == 2) points.push_back(controls.back());
    return points;
}

Points ellipse(ScreenPoint centre, double radiusX, double radiusY, int corners) {
    Points points;
    points.reserve(corners);
    for (int corner = 0; corner < corners; ++corner) {
        const double angle = 2 * maths::pi * corner / corners;
        points.push_back({centre.x + radiusX * std::cos(angle), centre.y + radiusY * std::sin(angle)});
    }
    return points;
}

Points roundedRect(const ScreenRect& rect, double radius) {
    const double r = std::max(0.0, std::min({radius, rect.width / 2, rect.height / 2}));
    const double right = rect.left + rect.width;
    const double bottom = rect.top + rect.height;
    const Points centres{
        {right - r, bottom - r}, {rect.left + r, bottom - r}, {rect.left + r, rect.top + r}, {right - r, rect.top + r}};
    constexpr int steps = 10;
    Points points;
    for (int corner = 0; corner < 4; ++corner) {
        for (int step = 0; step <= steps; ++step) {
            const double angle = maths::pi / 2 * (corner + static_cast<double>(step) / steps);
            points.push_back({centres[corner].x + r * std::cos(angle), centres[corner].y + r * std::sin(angle)});
        }
    }
    return points;
}

Points shifted(Points points, double x, double y) {
    for (ScreenPoint& point : points) point = {point.x + x, point.y + y};
    return points;
}

ScreenRect boundsOf(std::span<const ScreenPoint> points) {
    if (points.empty()) return {};
    ScreenPoint least = points.front();
    ScreenPoint most = least;
    for (const ScreenPoint point : points) {
        least = {std::min(least.x, point.x), std::min(least.y, point.y)};
        most = {std::max(most.x, point.x), std::max(most.y, point.y)};
    }
    return {least.x, least.y, most.x - least.x, most.y - least.y};
}

Path& Path::add(std::span<const ScreenPoint> polygon) {
    if (polygon.size() < 3) return *this;
    double area = 0;
    ScreenPoint from = polygon.back();
    for (const ScreenPoint to : polygon) {
        area += from.x * to.y - to.x * from.y;
        from = to;
    }
    if (!std::isfinite(area)) return *this;
    // Every polygon is made to wind the same way, so that overlaps add and never cancel.
    for (const ScreenPoint to : polygon) {
        edges_.push_back(area > 0 ? Edge{to, from} : Edge{from, to});
        from = to;
    }
    return *this;
}

Path& Path::addDisc(ScreenPoint centre, double radius) {
    const stage::Disc disc{centre.x, centre.y, radius};
    return add(stage::outlineOf({&disc, 1}));
}

Path& Path::addStroke(std::span<const ScreenPoint> line, double width, double endWidth) {
    // Each smooth stretch is one ribbon, since edges that overlapped would add up and look ragged.
    Points ribbon;
    Points farSide;
    const auto across = [&](ScreenPoint at, ScreenPoint normal, double radius) {
        ribbon.push_back({at.x + normal.x * radius, at.y + normal.y * radius});
        farSide.push_back({at.x - normal.x * radius, at.y - normal.y * radius});
    };
    const auto cap = [&](ScreenPoint at, ScreenPoint normal, double radius, double forward) {
        for (int step = 0; step < 3; ++step) {
            const double angle = maths::pi / 7 * (forward > 0 ? step + 1 : 3 - step);
            const double out = std::sin(angle) * radius * forward;
            across({at.x + normal.y * out, at.y - normal.x * out}, normal, std::cos(angle) * radius);
        }
    };
    const auto finish = [&](ScreenPoint at, ScreenPoint normal, double radius) {
        across(at, normal, radius);
        cap(at, normal, radius, 1);
        ribbon.insert(ribbon.end(), farSide.rbegin(), farSide.rend());
        add(ribbon);
        ribbon.clear();
        farSide.clear();
    };
    ScreenPoint before;
    for (std::size_t i = 0; i + 1 < line.size(); ++i) {
        const ScreenPoint run{line[i + 1].x - line[i].x, line[i + 1].y - line[i].y};
        const double length = std::sqrt(run.x * run.x + run.y * run.y);
        if (!(length > 1e-6)) continue;
        const ScreenPoint normal{-run.y / length, run.x / length};
        const double offCentre = 2.0 * static_cast<double>(i) / static_cast<double>(line.size() - 1) - 1;
        const double radius = (width + (endWidth - width) * offCentre * offCentre) / 2;
        const double straightness = normal.x * before.x + normal.y * before.y;
        if (!ribbon.empty() && straightness < 0.5) finish(line[i], before, radius);
        if (ribbon.empty()) {
            cap(line[i], normal, radius, -1);
            across(line[i], normal, radius);
        } else {
            across(line[i], {normal.x + before.x, normal.y + before.y}, radius / (1 + straightness));
        }
        before = normal;
    }
    if (!ribbon.empty()) finish(line.back(), before, endWidth / 2);
    return *this;
}

Path& Path::addBorder(std::span<const ScreenPoint> polygon, double width) {
    if (polygon.empty()) return *this;
    Points loop(polygon.begin(), polygon.end());
    loop.push_back(polygon.front());
    return addStroke(loop, width);
}

} // namespace troupe::present
