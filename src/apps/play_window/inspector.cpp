#include "apps/play_window/inspector.hpp"

#include "base/text.hpp"

namespace troupe::play {

using stage::Vector;

namespace {

constexpr Colour floorInk = present::rgb(0x5FE3C0);
constexpr Colour pathInk = present::rgb(0xFF8AD0);
constexpr Colour linkInk = present::rgb(0x8CB8FF);

class Surveyor {
public:
    Surveyor(Pen& pen, const stage::Projection& projection) : pen_(pen), projection_(projection) {}

    void trace(std::span<const stage::Point> points, Colour colour, bool closed) {
        for (std::size_t i = closed ? 0 : 1; i < points.size(); ++i)
            segment(toVector(points[(i + points.size() - 1) % points.size()]), toVector(points[i]), colour);
    }

    void segment(Vector from, Vector to, Colour colour) {
        Vector a = projection_.toCameraSpace(from);
        Vector b = projection_.toCameraSpace(to);
        if (a.z < b.z) std::swap(a, b);
        if (a.z < stage::nearestDepth) return;
        if (b.z < stage::nearestDepth) b = a + (b - a) * ((a.z - stage::nearestDepth) / (a.z - b.z));
        const present::Points ends{inUnits(projection_.toScreen(a)), inUnits(projection_.toScreen(b))};
        pen_.line(ends, present::faded(palette::well, 0.5), 4.5);
        pen_.line(ends, colour, 2);
    }

    void pin(Vector at, const std::string& name, Colour colour) {
        const std::optional<stage::Projected> seen = projection_.project(at);
        if (!seen) return;
        const auto [x, y] = inUnits(*seen);
        const Lettered style{13, colour, Align::Centre, true};
        const double width = pen_.measure({name}, 0, style).x + 14;
        const ScreenRect tag{x - width / 2, y + 9, width, 21};
        pen_.panel({x - 6, y - 6, 12, 12}, colour, 6, palette::well, 2);
        pen_.panel(tag, present::faded(palette::well, 0.85), 6);
        pen_.label(name, tag, style);
    }

private:
    [[nodiscard]] ScreenPoint inUnits(const stage::Projected& point) const {
        return {point.x / pen_.unit(), point.y / pen_.unit()};
    }

    Pen& pen_;
    const stage::Projection& projection_;
};

void surveySet(Surveyor surveyor, const stage::Scenery& scenery, stage::SetId set) {
    for (const stage::Floor& floor : scenery.sets[set.index].floors) surveyor.trace(floor.outline, floorInk, true);
    for (const stage::Path& path : scenery.paths) {
        if (path.set != set) continue;
        surveyor.trace(path.points, pathInk, false);
        const std::size_t middle = path.points.size() / 2;
        surveyor.pin((toVector(path.points[middle - 1]) + toVector(path.points[middle])) * 0.5, path.name, pathInk);
    }
    for (const stage::Link& link : scenery.links) {
        if (link.set == set && link.farSet == set) surveyor.trace(link.points, linkInk, false);
        if (link.set == set || link.farSet == set)
            surveyor.pin(toVector(link.set == set ? link.points.front() : link.points.back()), link.name, linkInk);
    }
    for (const stage::Mark& mark : scenery.marks) {
        if (mark.set != set) continue;
        if (mark.facing)
            surveyor.segment(toVector(mark.at), toVector(ahead(mark.at, *mark.facing, 400)), palette::gold);
        surveyor.pin(toVector(mark.at), mark.name, palette::gold);
    }
}

struct Readout {
    std::string left;
    std::string right;
    Colour colour = palette::light;
};

void listValues(std::vector<Readout>& rows, const Session& session) {
    constexpr std::size_t mostValues = 10;
    const world::World& world = session.world();
    std::vector<std::string> names = session.watched();
    rows.push_back({names.empty() ? "Globals" : "Watched", cat(world.now().count() / 1000, " s"), palette::gold});
    if (names.empty()) {
        for (const script::Global& global : world.story().program->globals)
            if (global.role == script::Global::Role::Variable && !global.name.starts_with('$') &&
                names.size() < mostValues)
                names.push_back(global.name);
    }
    for (const std::string& name : names) {
        const Result<Data> value = world.get(name);
        rows.push_back({name, value ? toJson(*value) : "?"});
    }
}

void listFibers(std::vector<Readout>& rows, const script::Runtime& runtime, std::size_t room) {
    constexpr std::size_t mostFrames = 4;
    const std::vector<script::FiberId> fibers = runtime.liveFibers();
    rows.push_back({"Fibers", cat(fibers.size()), palette::gold});
    for (std::size_t i = 0; i < fibers.size() && rows.size() < room; ++i) {
        const std::vector<script::StackEntry> stack = runtime.stackOf(fibers[i]);
        for (std::size_t frame = 0; frame < std::min(stack.size(), mostFrames); ++frame) {
            const Place place = runtime.program.sources.placeOf(stack[frame].position);
            rows.push_back({cat(frame == 0 ? "" : "   in ", stack[frame].function),
                            cat(std::filesystem::path(place.file).filename().string(), ":", place.line),
                            frame == 0 ? palette::light : palette::muted});
        }
    }
}

} // namespace

void drawInspector(Pen& pen, const Session& session, const stage::Tableau& tableau, present::ScreenSize screen) {
    if (tableau.scenery != nullptr)
        surveySet({pen, stage::Projection(tableau.camera, screen)}, *tableau.scenery, tableau.set);

    constexpr double rowHeight = 20;
    const auto room = static_cast<std::size_t>((pen.height() - 200) / rowHeight);
    std::vector<Readout> rows;
    listValues(rows, session);
    rows.emplace_back();
    listFibers(rows, session.world().systems().runtime, room);
    rows.resize(std::min(rows.size(), room));
    pen.panel({18, 70, 340, rowHeight * static_cast<double>(rows.size()) + 20}, present::faded(palette::well, 0.86),
              12);
    double top = 80;
    for (const Readout& row : rows) {
        pen.label(row.left, {32, top, 170, rowHeight}, {14, row.colour, Align::Left, row.colour == palette::gold});
        pen.label(row.right, {204, top, 140, rowHeight}, {13, palette::muted, Align::Right});
        top += rowHeight;
    }
}

} // namespace troupe::play
