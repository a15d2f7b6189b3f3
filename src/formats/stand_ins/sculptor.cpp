#include "formats/stand_ins/sculptor.hpp"

#include "base/maths.hpp"

#include <algorithm>
#include <cmath>

namespace troupe::formats::draft {
namespace {

using maths::pi;

/// Joins rings of `sides` vertices. Seen from outside with the rings rising, each runs to the right.
void joinRings(rig::Mesh& mesh, std::uint32_t sides) {
    for (std::uint32_t ring = 0; ring + sides < mesh.vertices.size(); ring += sides) {
        for (std::uint32_t i = 0; i < sides; ++i) {
            const std::uint32_t a = ring + i;
            const std::uint32_t b = ring + (i + 1) % sides;
            mesh.corners.insert(mesh.corners.end(), {a, b, b + sides, a, b + sides, a + sides});
        }
    }
}

Vector directionAt(double round, double up) {
    return {maths::sin(round) * maths::cos(up), maths::sin(up), maths::cos(round) * maths::cos(up)};
}

Vector raisedTo(Vector v, double power) {
    const auto raised = [power](double x) { return std::copysign(maths::pow(std::abs(x), power), x); };
    return power == 1 ? v : Vector{raised(v.x), raised(v.y), raised(v.z)};
}

Axes frameOfEgg(const Egg& egg) {
    return axesOf(Placing{fourOf(egg.centre), turnOfAngles(egg.angles), Four{1, 1, 1, 0}});
}

} // namespace

Four turnOfAngles(Vector angles) {
    const double sx = maths::sin(angles.x / 2), cx = maths::cos(angles.x / 2);
    const double sy = maths::sin(angles.y / 2), cy = maths::cos(angles.y / 2);
    const double sz = maths::sin(angles.z / 2), cz = maths::cos(angles.z / 2);
    return {cy * sx * cz + sy * cx * sz, sy * cx * cz - cy * sx * sz, cy * cx * sz - sy * sx * cz,
            cy * cx * cz + sy * sx * sz};
}

Vector Egg::at(double round, double up, double lift) const {
    const Vector way = directionAt(round, up);
    const Vector powers = raisedTo(way, 2 / roundness);
    const double sum = std::abs(powers.x) + std::abs(powers.y) + std::abs(powers.z);
    const Vector unit = roundness == 1 ? way : way * maths::pow(sum, -roundness / 2);
    const Vector place = frameOfEgg(*this).at({unit.x * radii.x, unit.y * radii.y, unit.z * radii.z});
    return lift == 0 ? place : place + normalAt(round, up) * lift;
}

Vector Egg::normalAt(double round, double up) const {
    const Vector slope = raisedTo(directionAt(round, up), 2 / roundness - 1);
    return stage::unitOf(frameOfEgg(*this).along({slope.x / radii.x, slope.y / radii.y, slope.z / radii.z}));
}

std::size_t Sculptor::joint(std::string name, std::size_t parent, Vector at) {
    Node& node = draft.nodes.emplace_back(Node{std::move(name), parent});
    node.rest[Offset] = fourOf(at - places_[parent]);
    places_.push_back(at);
    return places_.size() - 1;
}

void Sculptor::feature(rig::Feature feature, double height) {
    feature_ = feature;
    pivot_ = height;
}

rig::Mesh& Sculptor::begin(Paint paint, std::span<const std::size_t> joints) {
    const auto byte = [&](int shift) { return static_cast<std::uint8_t>(paint.colour >> shift); };
    rig::Appearance& appearance = draft.appearance;
    rig::Mesh& mesh = appearance.meshes.emplace_back();
    mesh.material = static_cast<std::uint32_t>(appearance.materials.size());
    mesh.feature = feature_;
    appearance.materials.push_back({.colour = {byte(16), byte(8), byte(0), paint.alpha},
                                    .opacity = paint.alpha == 255 ? rig::Opacity::Opaque : rig::Opacity::Blend,
                                    .toon = true,
                                    .outlined = paint.outlined,
                                    .look = paint.look});
    for (const std::size_t joint : joints) mesh.bones.push_back(boneOf(joint, {Vector{0, pivot_, 0} - places_[joint]}));
    return mesh;
}

void Sculptor::addVertex(rig::Mesh& mesh, Vector at, Vector normal) const {
    const auto narrowed = [](Vector v) {
        return rig::Triple{static_cast<float>(v.x), static_cast<float>(v.y), static_cast<float>(v.z)};
    };
    mesh.vertices.push_back({narrowed(at - Vector{0, pivot_, 0}), narrowed(normal)});
}

void Sculptor::egg(const Egg& egg, Paint paint) {
    const double largest = std::max({egg.radii.x, egg.radii.y, egg.radii.z});
    const int rings = egg.roundness < 1 ? 24 : std::clamp(static_cast<int>(largest * 130) + 6, 7, 18);
    rig::Mesh& mesh = begin(paint, {&egg.joint, 1});
    for (int ring = 0; ring <= rings; ++ring) {
        for (int side = 0; side < 2 * rings; ++side) {
            const Spot spot{pi * side / rings, pi * ring / rings - pi / 2};
            addVertex(mesh, egg.at(spot.round, spot.up), egg.normalAt(spot.round, spot.up));
        }
    }
    joinRings(mesh, 2 * rings);
}

void Sculptor::tube(const std::vector<Knot>& knots, Paint paint) {
    constexpr int steps = 4;
    constexpr int capRings = 4;
    const int sides = knots.front().radius < 0.008 ? 6 : 14;
    const int last = static_cast<int>(knots.size()) - 1;
    std::vector<std::size_t> joints;
    joints.reserve(knots.size());
    for (const Knot& knot : knots) joints.push_back(knot.joint);
    rig::Mesh& mesh = begin(paint, joints);

    Vector across{0.8, 0.1, 0.6};
    for (int ring = -capRings; ring <= last * steps + capRings; ++ring) {
        const int step = std::clamp(ring, 0, last * steps);
        const int from = std::min(step / steps, last - 1);
        const double t = 1.0 * step / steps - from;
        // A Catmull-Rom curve through the knots.
        const Vector a = knots[from].at;
        const Vector b = knots[from + 1].at;
        const Vector leaving = from == 0 ? b - a : (b - knots[from - 1].at) * 0.5;
        const Vector arriving = from + 1 == last ? b - a : (knots[from + 2].at - a) * 0.5;
        const Vector square = (b - a) * 3 - leaving * 2 - arriving;
        const Vector cube = (a - b) * 2 + leaving + arriving;
        const Vector middle = a + (leaving + (square + cube * t) * t) * t;
        const Vector along = stage::unitOf(leaving + (square * 2 + cube * (3 * t)) * t);
        across = stage::unitOf(across - along * dot(across, along));
        const double radius = knots[from].radius + (knots[from + 1].radius - knots[from].radius) * t;
        const double cap = (ring - step) * pi / 2 / capRings;
        const auto share = static_cast<float>(t * t * (3 - 2 * t));
        for (int side = 0; side < sides; ++side) {
            const Vector normal =
                Axes{{}, cross(along, across), along, across}.along(directionAt(2 * pi * side / sides, cap));
            addVertex(mesh, middle + normal * radius, normal);
            mesh.influences.push_back({static_cast<std::uint32_t>(from), 1 - share});
            mesh.influences.push_back({static_cast<std::uint32_t>(from + 1), share});
        }
    }
    joinRings(mesh, sides);
}

void Sculptor::patch(const Egg& on, Spot middle, Spot size, int layer, Paint paint,
                     const std::function<double(double)>& edge) {
    constexpr double layerThickness = 0.0005;
    const double largest = std::max(size.round, size.up);
    const int sides = largest > 0.3 ? 40 : 20;
    const int rings = 1 + static_cast<int>(largest * 9);
    rig::Mesh& mesh = begin(paint, {&on.joint, 1});
    for (int ring = rings; ring >= 0; --ring) {
        for (int side = 0; side < sides; ++side) {
            const double angle = 2 * pi * side / sides;
            const double reach = (edge ? edge(angle) : 1) * ring / rings;
            const double up = middle.up + size.up * maths::cos(angle) * reach;
            const double round = middle.round - size.round * maths::sin(angle) * reach;
            addVertex(mesh, on.at(round, up, layer * layerThickness), on.normalAt(round, up));
        }
    }
    joinRings(mesh, sides);
}

void Sculptor::arc(const Egg& on, Spot middle, Spot size, double radius, Paint paint) {
    std::vector<Knot> knots;
    for (const double t : {-1.0, -0.55, 0.0, 0.55, 1.0})
        knots.push_back({on.joint, on.at(middle.round + size.round * t, middle.up - size.up * (1 - t * t), 0.001),
                         radius * (1 - 0.3 * t * t)});
    tube(knots, paint);
}

void Sculptor::eyes(const Egg& head, Spot left, Spot size, Paint iris) {
    const Paint dark = flatPaint(0x2B1B26);
    const auto part = [&](double share) { return Spot{size.round * share, size.up * share}; };
    for (const double side : {1.0, -1.0}) {
        const Spot middle{left.round * side, left.up};
        feature(rig::Feature::OpenEye, head.at(middle.round, middle.up).y);
        patch(head, middle, size, 3, dark);
        patch(head, {middle.round, middle.up - size.up * 0.14}, part(0.76), 4, iris);
        patch(head, {middle.round, middle.up + size.up * 0.1}, part(0.62), 5, dark);
        patch(head, {middle.round - size.round * 0.28, middle.up + size.up * 0.38},
              {size.round * 0.36, size.round * 0.38}, 6, flatPaint(0xFFFFFF));
        feature(rig::Feature::ShutEye);
        arc(head, {middle.round, middle.up - size.up * 0.3}, {size.round * 1.1, -size.up * 0.55}, 0.0036, dark);
    }
    feature(rig::Feature::None);
}

} // namespace troupe::formats::draft
