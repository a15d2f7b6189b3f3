#pragma once

#include "present/draw/brush.hpp"
#include "present/figure/expression.hpp"

// What the painters of a stand-in's face, hair and clothes share. The light comes from the upper left.
namespace troupe::present {

constexpr Colour skinShade = rgb(0xE6C4C4);
constexpr Colour clothShade = rgb(0xC6BEDA);

/// The colour of the line round something of that colour.
[[nodiscard]] constexpr Colour lineColourOf(Colour colour) {
    return mixed(filtered(colour, rgb(0x96727C)), rgb(0x251A30), 0.42);
}

/// Maps a drawing onto a rounded form. A drawing's x is degrees round from the front and its y is the height. What has
/// gone round the back is thrown clear of the form's edge, where a mask cuts it off.
class Wrap {
public:
    struct Section {
        double halfWidth;
        double halfDepth;
        /// How far forward its middle is.
        double forward;
        /// The tangent of the angle by which the surface faces upwards.
        double slope;
    };
    using Form = std::function<Section(double height)>;

    Wrap(const stage::Axes& axes, Form form);

    [[nodiscard]] ScreenPoint operator()(ScreenPoint point) const;
    [[nodiscard]] Points operator()(Points points) const;

    /// The x that faces the viewer.
    [[nodiscard]] double facing() const { return facing_; }
    /// From 1, where the surface at that x faces the viewer, to -1.
    [[nodiscard]] double openness(double x) const;
    /// Pixels for a unit of height.
    [[nodiscard]] double scale() const { return stage::lengthOf(axes_.x); }

private:
    stage::Axes axes_;
    Form form_;
    double facing_;
    double elevation_;
};

/// One stand-in as it is being painted.
struct Sitter {
    const stage::StandIn& standIn;
    const stage::Design& design;
    const Expression& expression;
    /// The width of its outline in pixels.
    double line;
};

/// The shape of a part with its edge moved out by `margin`.
[[nodiscard]] Path pathOf(const stage::Part& part, double margin = 0);

/// The share of a part that the light reaches. `depth` is how far the shadow comes in, in radii.
[[nodiscard]] Path litPathOf(const stage::Part& part, double depth);

void paintClothes(const Brush& brush, const Sitter& sitter, const Mask& torso);
void paintFace(const Brush& brush, const Sitter& sitter, const Mask& head);
void paintMouth(const Brush& brush, const Sitter& sitter, const Mask& head);
/// The hair that is in front of the head, and its shadow on the face.
void paintFrontHair(const Brush& brush, const Sitter& sitter, const stage::Part& hair, const Mask& head);

/// Maps points given in skull radii, across and up from the middle of the face.
[[nodiscard]] Points onFace(const Sitter& sitter, Points points);
[[nodiscard]] Wrap faceWrapOf(const Sitter& sitter);

/// How a mood sets the features. Each is 0 on a blank face.
struct Features {
    double browRaise = 0;
    /// Positive lifts the inner ends.
    double browTilt = 0;
    /// One brow rises and one corner of the mouth with it.
    double wry = 0;
    double upperLid = 0;
    double lowerLid = 0;
    double smile = 0;
    /// How far the lips are parted in silence.
    double gape = 0;
    double gazeUp = 0;
    double blush = 0;
};

[[nodiscard]] Features featuresOf(stage::Mood mood);

} // namespace troupe::present
