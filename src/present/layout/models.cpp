#include "present/layout/models.hpp"

#include "stage/ground.hpp"

#include <cmath>

namespace troupe::present {
namespace {

/// From -1 to 1 on each axis. Each side has a darker middle, as a box in the setting has.
rig::Appearance makeCrate() {
    rig::Appearance crate{{rig::Mesh{.bones = {{}}}}, {{.look = rig::Look::Clothes}}};
    rig::Mesh& mesh = crate.meshes[0];
    const auto addQuad = [&](int side, std::array<std::array<float, 2>, 4> corners, Colour colour) {
        const auto first = static_cast<std::uint32_t>(mesh.vertices.size());
        const float out = side < 3 ? 1 : -1;
        for (const auto [u, v] : corners) {
            rig::Vertex& vertex = mesh.vertices.emplace_back(rig::Vertex{.colour = colour});
            vertex.at[side % 3] = out;
            vertex.at[(side + 1) % 3] = u * out;
            vertex.at[(side + 2) % 3] = v;
        }
        mesh.corners.insert(mesh.corners.end(), {first, first + 1, first + 2, first, first + 2, first + 3});
    };
    constexpr float inner = 0.76F;
    for (int side = 0; side < 6; ++side) {
        addQuad(side, {{{-inner, -inner}, {inner, -inner}, {inner, inner}, {-inner, inner}}}, rgb(0xE8E2E8));
        for (const auto [u, v] : {std::array<float, 2>{1, 1}, {-1, 1}, {-1, -1}, {1, -1}})
            addQuad(side, {{{u, v}, {-v, u}, {-v * inner, u * inner}, {u * inner, v * inner}}}, rgb(0xFFFFFF));
    }
    return crate;
}

} // namespace

std::shared_ptr<const Facets> FacetCache::facetsOf(PosedModel model, const stage::Projection& projection) {
    auto entry = std::find_if(entries_.begin(), entries_.end(), [&](const Entry& known) {
        return known.camera == projection.camera() && known.screen == projection.screen() && known.model == model;
    });
    if (entry == entries_.end()) {
        auto facets = std::make_shared<const Facets>(present::facetsOf(model, projection));
        entry = entries_.insert(entry, {std::move(model), projection.camera(), projection.screen(), std::move(facets)});
    }
    entry->sweepsUnused = 0;
    return entry->facets;
}

void FacetCache::sweep() {
    for (Entry& entry : entries_) ++entry.sweepsUnused;
    entries_.remove_if([](const Entry& entry) { return entry.sweepsUnused > 1; });
}

PosedModel posedModelOf(const rig::Pose& pose, const stage::Looks& looks, ModelFace face) {
    static const rig::Appearance unseen;
    PosedModel model{pose.model->appearance ? pose.model->appearance.get() : &unseen, {}, looks};
    // A model with no face need not be drawn again for a blink.
    for (const rig::Mesh& mesh : model.appearance->meshes)
        if (mesh.feature != rig::Feature::None) model.face = face;
    for (std::size_t part = 0; part < pose.parts.size(); ++part) {
        const rig::Affine m = partToWorld(pose, part);
        const auto column = [&](int i) { return stage::Vector{m[0][i], m[1][i], m[2][i]}; };
        model.parts.push_back({column(3), column(0), column(1), column(2)});
    }
    return model;
}

PosedModel posedModelOf(const stage::Figure& figure, const Moment& moment) {
    ModelFace face;
    for (const auto& [actor, shown] : moment.faces) {
        if (actor != figure.id) continue;
        face = {shown.blink, openness(shown.mouth)};
        if (stage::moodNamed(shown.mood) == stage::Mood::Laughing) face = {1, std::max(0.5, face.gape)};
    }
    if (figure.pose == "cheer") face = {1, std::max(0.8, face.gape)};
    return posedModelOf(*figure.body, figure.looks, face);
}

PosedModel posedModelOf(const PropBox& box) {
    static const rig::Appearance crate = makeCrate();
    return {&crate, {box.axes()}, {.clothes = box.colour}};
}

std::pair<stage::Vector, double> footprintOf(const stage::Figure& figure) {
    Points corners;
    for (const stage::Axes& box : figure.boxes) {
        const double across = std::hypot(box.x.x, box.y.x, box.z.x);
        const double deep = std::hypot(box.x.z, box.y.z, box.z.z);
        for (const double side : {-1, 1}) corners.push_back({box.origin.x + across * side, box.origin.z + deep * side});
    }
    if (corners.empty()) return {figure.at, 0};
    const ScreenRect ground = boundsOf(corners);
    return {{ground.left + ground.width / 2, figure.at.y, ground.top + ground.height / 2},
            (ground.width + ground.height) / 4};
}

stage::Vector groundUnder(stage::Vector place, const stage::Tableau& tableau) {
    std::optional<double> highest;
    for (const stage::Floor& floor : tableau.scenery->sets[tableau.set.index].floors) {
        const double y = floor.outline.front().y;
        if (y <= place.y + 1 && y >= highest.value_or(y) && covers(floor, place)) highest = y;
    }
    return {place.x, highest.value_or(std::min(0.0, place.y)), place.z};
}

} // namespace troupe::present
