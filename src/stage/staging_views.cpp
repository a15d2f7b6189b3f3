// A set's views, with their backdrops and depth layers.
#include "base/text.hpp"
#include "stage/declarations.hpp"
#include "stage/shots.hpp"

#include <algorithm>

namespace troupe::stage {
namespace {

using script::Constant;
using script::ThingId;

/// With this range, each of an 8-bit image's grey levels is 10 cm.
constexpr std::pair usualDepthRange{0.0, 25.5};
/// A flat set's depths are given as z, so black, the nearest, is the greater.
constexpr std::pair usualFlatDepthRange{12.75, -12.75};

/// The depth of what a story says is `metres` from the camera or, in a flat set, at that z.
double depthFromMetres(const Camera& camera, double metres) {
    return camera.flat ? flatDepth + camera.at.z - fromMetres(metres) : fromMetres(metres);
}

Result<DepthLayer> bakeGreyDepth(ArtSource& art, std::string_view name, double black, double white) {
    Result<DepthLayer> layer = art.greyLevels(name, black > white);
    if (!layer) return layer;
    layer->first = std::min(black, white);
    layer->last = std::max(black, white);
    return layer;
}

Result<DepthLayer> bakeCutOuts(ArtSource& art, const Constant& list, const Camera& camera) {
    DepthLayer layer{.first = infinitelyFar};
    for (const Constant& item : list.items) {
        if (item.items.size() != 2 || !item.items[0].value.isString() || !item.items[1].value.isNumber()) {
            return failure("", "each cut-out is a picture and its distance in metres",
                           R"(for example: depth: [["table.png", 4.5], ["pillar.png", 7]])");
        }
        layer.first = std::min(layer.first, depthFromMetres(camera, item.items[1].value.asNumber()));
        layer.last = std::max(layer.last, depthFromMetres(camera, item.items[1].value.asNumber()));
    }
    // The last level means open air, so the farthest cut-out must come before it.
    layer.last += (layer.last - layer.first) / 100 + 1;
    for (const Constant& item : list.items) {
        const Result<Image> image = art.image(item.items[0].value.asText());
        if (!image) return image.error();
        if (layer.levels.empty()) {
            layer.width = image->width;
            layer.height = image->height;
            layer.levels.assign(image->pixels.size(), DepthLayer::open);
        }
        if (image->width != layer.width || image->height != layer.height) {
            return failure(std::string(item.items[0].value.asText()), "this cut-out is not the size of the first",
                           "export each layer on the whole canvas");
        }
        const double depth = depthFromMetres(camera, item.items[1].value.asNumber());
        const auto level =
            static_cast<std::uint16_t>((depth - layer.first) / (layer.last - layer.first) * DepthLayer::open);
        for (std::size_t i = 0; i < layer.levels.size(); ++i) {
            if (image->pixels[i].a >= clickableAlpha) layer.levels[i] = std::min(layer.levels[i], level);
        }
    }
    if (layer.levels.empty()) return failure("", "the list of cut-outs is empty");
    return layer;
}

const DepthLayer* readDepth(Declarations& in, ThingId owner, const Camera& camera) {
    const Constant* field = in.stated(owner, "depth");
    const auto range = in.pair(owner, "depthRange").value_or(camera.flat ? usualFlatDepthRange : usualDepthRange);
    if (field == nullptr || in.art == nullptr) return nullptr;
    const auto [known, fresh] = in.knownDepths.try_emplace(cat(owner.index, ' ', depthFromMetres(camera, 0)));
    if (!fresh) return known->second;
    Result<DepthLayer> layer = field->isArray
                                   ? bakeCutOuts(*in.art, *field, camera)
                                   : bakeGreyDepth(*in.art, field->value.asText(), depthFromMetres(camera, range.first),
                                                   depthFromMetres(camera, range.second));
    if (!layer) {
        in.complain(*field, layer.error());
        return nullptr;
    }
    known->second = in.staging.depthLayers.emplace_back(std::make_unique<DepthLayer>(std::move(*layer))).get();
    return known->second;
}

const Image* readBackdrop(Declarations& in, ThingId owner) {
    const Constant* field = in.stated(owner, "backdrop");
    if (field == nullptr || in.art == nullptr) return nullptr;
    const auto [known, fresh] = in.knownImages.try_emplace(std::string(field->value.asText()));
    if (!fresh) return known->second;
    Result<Image> image = in.art->image(field->value.asText());
    if (!image) {
        in.complain(*field, image.error());
        return nullptr;
    }
    known->second = in.staging.images.emplace_back(std::make_unique<Image>(std::move(*image))).get();
    return known->second;
}

void readArt(Declarations& in, ThingId owner, View& view) {
    if (in.stated(owner, "backdrop") != nullptr) {
        view.backdrop = readBackdrop(in, owner);
        view.depth = nullptr;
    }
    if (in.stated(owner, "depth") != nullptr) view.depth = readDepth(in, owner, view.camera);
}

double numberWithin(Declarations& in, ThingId thing, std::string_view field, double fallback, double least,
                    double most) {
    const double number = in.number(thing, field, fallback);
    if (in.stated(thing, field) == nullptr || (number >= least && number <= most)) return number;
    in.complain(in.stated(thing, field)->position, cat("'", field, "' runs from ", least, " to ", most));
    return fallback;
}

/// What a view does not state, it takes from `camera`.
Camera readCamera(Declarations& in, ThingId thing, Camera camera) {
    const Constant* at = in.stated(thing, "at");
    const Constant* lookAt = in.stated(thing, "lookAt");
    if (at != nullptr) camera.at = toVector(in.point(*at, at->position));
    camera.fov = numberWithin(in, thing, "fov", at != nullptr ? Camera{}.fov : camera.fov, narrowestFov, widestFov);
    if (camera.flat) {
        if (lookAt != nullptr) camera.at = toVector(in.point(*lookAt, lookAt->position));
    } else if (at != nullptr || lookAt != nullptr) {
        const Point target = lookAt != nullptr ? in.point(*lookAt, lookAt->position) : Point{0, 1000, 0};
        camera = lookingAt(camera.at, toVector(target), camera.fov);
    }
    camera.span =
        numberWithin(in, thing, "span", camera.span / millimetresPerMetre, 0.1, 100'000) * millimetresPerMetre;
    camera.zoom = numberWithin(in, thing, "zoom", 1, 0.1, 100);
    const auto [shiftX, shiftY] = in.pair(thing, "shift").value_or(std::pair(0.0, 0.0));
    camera.shiftX = std::clamp(shiftX, -100.0, 100.0);
    camera.shiftY = std::clamp(shiftY, -100.0, 100.0);
    return camera;
}

bool isFlat(Declarations& in, ThingId set) {
    const Constant* projection = in.stated(set, "projection");
    if (projection == nullptr) return false;
    const std::string_view word = projection->value.asText();
    if (word != "flat" && word != "perspective") {
        in.complain(projection->position, R"('projection' is "perspective" or "flat")");
    }
    return word == "flat";
}

} // namespace

void readViews(Declarations& in, SetId id, const std::optional<View>& map) {
    Scenery& scenery = in.staging.scenery;
    Set& set = scenery.sets[id.index];
    const ThingId thing = in.staging.sets[id.index];
    const auto add = [&](ThingId declared, View view) {
        readArt(in, thing, view);
        readArt(in, declared, view);
        set.views.push_back({in.enrol(in.staging.views, declared)});
        scenery.views.push_back(std::move(view));
    };

    const Box ground = floorBounds(set).value_or(Box{{-2500, 0, -1500}, {2500, 0, 1500}});
    View usual{.set = id, .camera = wideShot(ground, {}, in.staging.screen)};
    if (map) {
        usual = *map;
    } else if (isFlat(in, thing)) {
        usual.camera = flatShot(ground, numberWithin(in, thing, "tilt", 0, 0, 4), in.staging.screen);
    }
    for (const ThingId view : in.childrenOf(thing, "view")) {
        const Camera& base = set.views.empty() ? usual.camera : scenery.views[set.views.front().index].camera;
        add(view, {in.program[view].name, id, readCamera(in, view, base), usual.backdrop, usual.depth});
    }
    if (!set.views.empty()) return;
    add({}, usual);
    if (usual.camera.flat || in.stated(thing, "backdrop") != nullptr) return;
    // An unpainted set can be seen from anywhere, so `camera.fixed` is given the left, the right and the back too.
    for (const int side : {-32, 32, 128}) {
        add({}, {.set = id, .camera = wideShot(ground, turned({}, side), in.staging.screen)});
    }
}

} // namespace troupe::stage
