#include "world/pack/art_sections.hpp"

#include "base/text.hpp"

namespace troupe::world::pack {
namespace {

/// Far beyond any real place, in millimetres or in pixels, and still safe to multiply.
constexpr double farOff = 1e10;

void describePoint(Fields& fields, stage::Point& point, stage::Millimetres least = -stage::farthestCoordinate,
                   stage::Millimetres most = stage::farthestCoordinate) {
    for (stage::Millimetres* coordinate : {&point.x, &point.y, &point.z}) fields.whole(*coordinate, least, most);
}

void describePoints(Fields& fields, std::vector<stage::Point>& points, std::size_t least) {
    const auto each = [&](stage::Point& point) { describePoint(fields, point); };
    fields.list(points, each, least);
}

void describePose(Fields& fields, stage::Pose& pose, const stage::Sprite& sprite) {
    const auto depiction = [&](stage::Depiction& view) {
        fields.whole(view.angle.steps, 0, stage::Facing::fullTurn - 1);
        fields.flag(view.mirrored);
        fields.list(view.cels, [&](stage::Cel& cel) {
            fields.index(cel.layer, sprite.layers.size());
            fields.index(cel.picture, sprite.pictures.size());
        });
    };
    const auto step = [&](std::vector<stage::Depiction>& views) { fields.list(views, depiction, 1); };
    const auto pass = [&](std::uint32_t& shown) { fields.index(shown, pose.steps.size()); };
    fields.text(pose.name);
    fields.list(pose.steps, step);
    fields.list(pose.script, pass, 1);
}

} // namespace

std::string depthSectionName(std::string_view file, bool whiteIsNear) {
    return cat(file, whiteIsNear ? "|white" : "|black");
}

std::string mapSectionName(std::string_view file, stage::Millimetres tileWidth) {
    return cat(file, '|', tileWidth);
}

void describe(Fields& fields, stage::Image& image) {
    fields.image(image);
    fields.require(!image.pixels.empty());
}

/// A level's high byte is green and blue, and its low byte red, so the levels of an 8-bit picture cost one channel.
void describe(Fields& fields, stage::DepthLayer& depth) {
    fields.real(depth.first, -farOff, farOff);
    fields.real(depth.last, -farOff, farOff);
    stage::Image image = stage::Image::blank(depth.width, depth.height);
    for (std::size_t i = 0; i < depth.levels.size(); ++i) {
        const auto high = static_cast<std::uint8_t>(depth.levels[i] >> 8);
        image.pixels[i] = {static_cast<std::uint8_t>(depth.levels[i]), high, high};
    }
    describe(fields, image);
    if (!fields.reading()) return;
    depth.width = image.width;
    depth.height = image.height;
    depth.levels.resize(image.pixels.size());
    for (std::size_t i = 0; i < depth.levels.size(); ++i)
        depth.levels[i] = static_cast<std::uint16_t>(image.pixels[i].g << 8 | image.pixels[i].r);
}

void describe(Fields& fields, UnsizedSprite& unsized) {
    stage::Sprite& sprite = unsized.sprite;
    const auto pose = [&](stage::Pose& each) { describePose(fields, each, sprite); };
    fields.whole(unsized.figureHeight, 1, longestPictureSide);
    fields.flag(sprite.pixelArt);
    fields.texts(sprite.layers);
    fields.list(sprite.pictures, [&](stage::Picture& picture) { fields.picture(picture); });
    fields.list(sprite.poses, pose, 1);
}

void describe(Fields& fields, stage::MapScenery& map) {
    describe(fields, map.picture);
    bool hides = !map.depth.levels.empty();
    fields.flag(hides);
    if (hides) describe(fields, map.depth);

    stage::Camera& camera = map.camera;
    for (double* coordinate : {&camera.at.x, &camera.at.y, &camera.at.z})
        fields.real(*coordinate, -stage::farthestCoordinate, stage::farthestCoordinate);
    fields.real(camera.span, 1, stage::farthestCoordinate);
    fields.real(camera.tilt, 0, 1);
    if (fields.reading()) camera.flat = true;

    fields.list(map.floors, [&](stage::Floor& floor) {
        describePoints(fields, floor.outline, 3);
        for (const stage::Point corner : floor.outline) fields.require(corner.y == floor.outline.front().y);
    });
    fields.list(map.marks, [&](stage::Mark& mark) {
        fields.text(mark.name);
        describePoint(fields, mark.at);
        fields.optional(mark.facing,
                        [&](stage::Facing& facing) { fields.whole(facing.steps, 0, stage::Facing::fullTurn - 1); });
    });
    fields.list(map.paths, [&](stage::Path& path) {
        fields.text(path.name);
        fields.index(path.from.index, map.marks.size());
        fields.index(path.to.index, map.marks.size());
        describePoints(fields, path.points, 2);
    });
    fields.list(map.props, [&](stage::Prop& prop) {
        fields.text(prop.name);
        describePoint(fields, prop.at);
        describePoint(fields, prop.size, 0, 2 * stage::farthestCoordinate);
        fields.flag(prop.solid);
    });
}

void describe(Fields& fields, talk::Puppet& puppet) {
    constexpr double farthestPart = longestPictureSide;
    fields.whole(puppet.width, 1, longestPictureSide);
    fields.whole(puppet.height, 1, longestPictureSide);
    fields.flag(puppet.pixelArt);
    fields.texts(puppet.layers);
    fields.texts(puppet.stances);
    const auto part = [&](talk::PuppetPart& each) {
        fields.index(each.layer, puppet.layers.size());
        fields.text(each.stance);
        fields.texts(each.words);
        fields.whole(each.frame, 0, 0xFFFF'FFFF);
        fields.real(each.x, -farthestPart, farthestPart);
        fields.real(each.y, -farthestPart, farthestPart);
        fields.picture(each.picture);
    };
    fields.list(puppet.parts, part, 1);
    fields.byName(puppet.tracks, [&](talk::FaceTrack& track) {
        fields.list(track, [&](talk::FaceKey& key) {
            fields.time(key.at);
            fields.index(key.layer, puppet.layers.size());
            fields.optional(key.part, [&](std::uint32_t& index) { fields.index(index, puppet.parts.size()); });
            fields.flag(key.hidden);
            fields.real(key.dx, -farthestPart, farthestPart);
            fields.real(key.dy, -farthestPart, farthestPart);
        });
    });
}

} // namespace troupe::world::pack
