#pragma once

#include "formats/model/draft.hpp"

#include <functional>

// Stand-in models are made of eggs, tubes and patches. Every place is in the model's frame, at rest.
namespace troupe::formats::draft {

struct Paint {
    /// 0xRRGGBB.
    std::uint32_t colour = 0;
    rig::Look look = rig::Look::None;
    bool outlined = true;
    std::uint8_t alpha = 255;
};

/// For what is drawn on a surface.
[[nodiscard]] constexpr Paint flatPaint(std::uint32_t colour, std::uint8_t alpha = 255) {
    return {colour, rig::Look::None, false, alpha};
}

struct Egg {
    std::size_t joint = 0;
    Vector centre;
    Vector radii;
    /// As for `turnOfAngles`.
    Vector angles;
    /// 1 is round, and towards 0 it becomes a box.
    double roundness = 1;

    /// The point that many radians to its left of the front and above the middle, `lift` off its surface.
    [[nodiscard]] Vector at(double round, double up, double lift = 0) const;
    [[nodiscard]] Vector normalAt(double round, double up) const;
};

struct Knot {
    std::size_t joint = 0;
    Vector at;
    double radius = 0;
};

/// A place or a size on an egg, in the radians of `Egg::at`.
struct Spot {
    double round = 0;
    double up = 0;
};

/// Radians about z, then x, then y.
[[nodiscard]] Four turnOfAngles(Vector angles);

class Sculptor {
public:
    /// Joints must be added depth first.
    std::size_t joint(std::string name, std::size_t parent, Vector at);

    void egg(const Egg& egg, Paint paint);
    /// A smooth tube with round ends, which bends where its knots follow different joints.
    void tube(const std::vector<Knot>& knots, Paint paint);
    /// An oval on an egg. `edge` scales its radius at each angle, anticlockwise from the top. A higher `layer` covers
    /// a lower.
    void patch(const Egg& on, Spot middle, Spot size, int layer, Paint paint,
               const std::function<double(double)>& edge = {});
    /// A line on an egg, whose middle sags by `size.up`.
    void arc(const Egg& on, Spot middle, Spot size, double radius, Paint paint);
    /// What is added next is that feature, and closes towards `height`.
    void feature(rig::Feature feature, double height = 0);

    /// Bright eyes that blink, on both sides of a head.
    void eyes(const Egg& head, Spot left, Spot size, Paint iris);

    [[nodiscard]] Vector placeOf(std::size_t joint) const { return places_[joint]; }

    Draft draft;

private:
    rig::Mesh& begin(Paint paint, std::span<const std::size_t> joints);
    void addVertex(rig::Mesh& mesh, Vector at, Vector normal) const;

    std::vector<Vector> places_{{}};
    rig::Feature feature_ = rig::Feature::None;
    double pivot_ = 0;
};

} // namespace troupe::formats::draft
