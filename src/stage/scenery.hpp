#pragma once

#include "stage/art.hpp"

// What a story declares about its sets. None of it changes as the story runs.
namespace troupe::stage {

/// A level polygon to walk on. Every corner has the same y.
struct Floor {
    std::vector<Point> outline;
};

struct Mark {
    std::string name;
    SetId set;
    Point at;
    std::optional<Facing> facing;
};

struct Path {
    std::string name;
    SetId set;
    MarkId from;
    MarkId to;
    /// Both ends included.
    std::vector<Point> points;
};

struct Prop {
    std::string name;
    SetId set;
    /// The middle of its base.
    Point at;
    Point size{500, 500, 500};
    bool solid = false;
    std::optional<Colour> colour;
    const Sprite* sprite = nullptr;
};

/// Stairs or a door: a way between floors, in either direction.
struct Link {
    enum class Kind : std::uint8_t { Stairs, Door };

    std::string name;
    Kind kind = Kind::Stairs;
    /// The sets of the first point and of the last. Only a door's can differ.
    SetId set;
    SetId farSet;
    /// Both ends included.
    std::vector<Point> points;
    Millimetres width = 1000;
};

struct View {
    std::string name;
    SetId set;
    Camera camera;
    const Image* backdrop = nullptr;
    const DepthLayer* depth = nullptr;
};

struct Set {
    std::string name;
    /// With none, the ground is level and has no edge.
    std::vector<Floor> floors;
    std::vector<PropId> props;
    /// In the order declared. Never empty: a set that declares none is given one.
    std::vector<ViewId> views;
    /// A hint for the stand-in floor and sky.
    std::optional<Colour> colour;
};

struct Scenery {
    /// Never empty: a story that declares none has a plain one, whose name is empty.
    std::vector<Set> sets;
    std::vector<Mark> marks;
    std::vector<Path> paths;
    std::vector<Prop> props;
    std::vector<Link> links;
    std::vector<View> views;
};

} // namespace troupe::stage
