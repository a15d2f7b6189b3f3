#pragma once

#include "rig/appearance.hpp"
#include "rig/model.hpp"
#include "stage/stand_in_skeleton.hpp"

// A model in metres and doubles, as a file or a stand-in's maker gives it, before it is fitted to integers.
namespace troupe::formats::draft {

using stage::Axes;
using stage::Vector;

/// A quaternion as x, y, z and w, or a vector and a 0.
using Four = std::array<double, 4>;

enum Property : std::uint8_t { Offset, Turn, Scale };
constexpr std::array<Property, 3> properties{Offset, Turn, Scale};

/// By `Property`.
using Placing = std::array<Four, 3>;

struct Node {
    std::string name;
    std::size_t parent = 0;
    Placing rest{{{0, 0, 0, 0}, {0, 0, 0, 1}, {1, 1, 1, 0}}};
};

enum class Curve : std::uint8_t { Step, Linear, Cubic };

struct Track {
    std::size_t node = 0;
    Property property = Offset;
    Curve curve = Curve::Linear;
    /// Microseconds. Never empty, and never decreasing.
    std::vector<std::uint32_t> times;
    /// One for each time. A cubic has three: the slope coming in, the value, and the slope going out.
    std::vector<Four> values;
};

struct Animation {
    std::string name;
    std::vector<Track> tracks;
    /// The ground that one play covers.
    double stride = 0;
};

struct Draft {
    /// Depth first. The first is a root that does nothing.
    std::vector<Node> nodes{{"origin"}};
    std::vector<Animation> animations;
    /// Its bones lead into the frames of `nodes`.
    rig::Appearance appearance;
};

[[nodiscard]] constexpr Vector vectorOf(const Four& four) {
    return {four[0], four[1], four[2]};
}
[[nodiscard]] constexpr Vector vectorOf(const rig::Triple& triple) {
    return {triple[0], triple[1], triple[2]};
}
[[nodiscard]] constexpr Four fourOf(Vector vector) {
    return {vector.x, vector.y, vector.z, 0};
}

/// No turn, for all zeroes.
[[nodiscard]] Four unitTurn(Four turn);

/// Nothing when the axes are not square to one another.
[[nodiscard]] std::optional<Placing> placingOf(const Axes& axes);
[[nodiscard]] Axes axesOf(const Placing& placing);
[[nodiscard]] Axes axesOf(const rig::Bone& bone);
[[nodiscard]] rig::Bone boneOf(std::size_t node, const Axes& bind);
/// `inner`, which is in the frame of `outer`, in the frame that `outer` is in.
[[nodiscard]] Axes within(const Axes& outer, const Axes& inner);

/// At a step, `justBefore` gives the value that is being left.
[[nodiscard]] Four valueAt(const Track& track, std::uint32_t time, bool justBefore = false);

/// Each node's frame in the model's. At rest when `animation` is null.
[[nodiscard]] std::vector<Axes> framesAt(const Draft& draft, const Animation* animation, std::uint32_t time);

} // namespace troupe::formats::draft
