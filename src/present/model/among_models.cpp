#include "present/model/among_models.hpp"

#include "present/draw/items.hpp"
#include "present/figure/painting.hpp"

namespace troupe::present {
namespace {

const Facets* facetsInSet(const Item& item) {
    const auto* model = std::get_if<ModelItem>(&item);
    return model != nullptr && !model->inFront ? model->facets.get() : nullptr;
}

void noteSpriteDepth(DepthBuffer& depths, const PixelRect& area, const SpriteItem& sprite) {
    for (int y = area.top; y < area.bottom; ++y) {
        const auto depth = static_cast<float>(sprite.placement.depthOfRow(y));
        float* row = depths.rowFor(y, depth);
        for (int x = area.left; x < area.right; ++x)
            if (shownAt(*sprite.picture, sprite.placement, x, y, stage::infinitelyFar).a >= stage::clickableAlpha)
                row[x] = std::min(row[x], depth);
    }
}

void noteStandInDepth(DepthBuffer& depths, const Target& target, const stage::StandIn& standIn) {
    for (const stage::Part& part : standIn.parts) {
        const auto depth = static_cast<float>(part.depth);
        // The margin stands for the outline.
        for (const Span& span : maskOf(pathOf(part, 1), target).spans) {
            if (span.coverage < stage::clickableAlpha) continue;
            float* row = depths.rowFor(span.y(), depth);
            for (int x = std::max(span.left(), target.clip.left); x < std::min(span.right(), target.clip.right); ++x)
                row[x] = std::min(row[x], depth);
        }
    }
}

/// Only where one of the `later` items is a model that could be hidden.
void noteFlatDepth(DepthBuffer& depths, Target target, const Item& item, std::span<const Item> later) {
    const auto* sprite = std::get_if<SpriteItem>(&item);
    const auto* standIn = std::get_if<StandInItem>(&item);
    if (sprite == nullptr && standIn == nullptr) return;
    const PixelRect reach = reachOf(item).within(target.clip);
    target.clip = {};
    for (const Item& other : later) {
        const Facets* facets = facetsInSet(other);
        const PixelRect shared = facets == nullptr ? PixelRect{} : facets->reach.within(reach);
        if (!shared.empty()) target.clip = target.clip.empty() ? shared : target.clip.joined(shared);
    }
    if (target.clip.empty()) return;
    if (sprite != nullptr) noteSpriteDepth(depths, target.clip, *sprite);
    if (standIn != nullptr) noteStandInDepth(depths, target, standIn->standIn);
}

} // namespace

void drawAmongModels(const Target& target, std::span<const Item> items, SharedDepths& depths) {
    const PixelRect& clip = target.clip;
    for (int y = clip.top; y < clip.bottom; ++y) {
        const float* scenery = target.scenery->row(y);
        std::copy(scenery + clip.left, scenery + clip.right, depths.solid.rowFor(y, 0) + clip.left);
        std::fill_n(depths.flat.rowFor(y, 0) + clip.left, clip.right - clip.left, DepthBuffer::open);
    }
    const Target among{target.canvas, &depths.solid, clip};
    std::vector<const Facets*> together;
    for (std::size_t i = 0; i < items.size(); ++i) {
        if (const Facets* facets = facetsInSet(items[i])) {
            together.push_back(facets);
            if (i + 1 < items.size() && facetsInSet(items[i + 1]) != nullptr) continue;
            drawFacets(*target.canvas, clip, together, &depths);
            together.clear();
        } else {
            drawItem(among, items[i]);
            noteFlatDepth(depths.flat, among, items[i], items.subspan(i + 1));
        }
    }
}

} // namespace troupe::present
