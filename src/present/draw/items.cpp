#include "present/draw/items.hpp"

#include "present/draw/brush.hpp"
#include "present/draw/pictures.hpp"
#include "present/figure/figure.hpp"
#include "present/model/raster.hpp"

namespace troupe::present {
namespace {

ScreenRect grownBy(const ScreenRect& rect, double margin) {
    return {rect.left - margin, rect.top - margin, rect.width + 2 * margin, rect.height + 2 * margin};
}

struct ItemReach {
    PixelRect operator()(const GlowItem& glow) const {
        return PixelRect::around(
            {glow.centre.x - glow.radiusX, glow.centre.y - glow.radiusY, 2 * glow.radiusX, 2 * glow.radiusY});
    }
    PixelRect operator()(const SpriteItem& sprite) const { return PixelRect::around(sprite.placement.rect); }
    PixelRect operator()(const StandInItem& item) const { return reachOf(item.standIn); }
    PixelRect operator()(const ModelItem& model) const { return model.facets->reach; }
    PixelRect operator()(const ImageItem& image) const { return PixelRect::around(image.rect); }
    PixelRect operator()(const PanelItem& panel) const {
        const PixelRect body = PixelRect::around(panel.rect, panel.shadow * 1.5);
        return panel.tail.empty() ? body : body.joined(PixelRect::around(boundsOf(panel.tail)));
    }
    PixelRect operator()(const ShapeItem& shape) const {
        return PixelRect::around(boundsOf(shape.points), shape.lineWidth);
    }
    PixelRect operator()(const TextItem& text) const {
        const Lettering& ink = *text.lettering;
        return {text.x + ink.left, text.y + ink.top, text.x + ink.left + ink.width, text.y + ink.top + ink.height};
    }
};

struct ItemPainter {
    Target target;

    void operator()(const GlowItem& glow) const {
        Brush{target, static_cast<float>(glow.depth)}.glow(glow.centre, glow.radiusX, glow.radiusY, glow.colour);
    }
    void operator()(const SpriteItem& sprite) const {
        (sprite.smooth ? drawSmooth : drawSharp)(target, *sprite.picture, sprite.placement);
    }
    void operator()(const StandInItem& item) const { drawStandIn(target, item.standIn, item.expression); }
    void operator()(const ModelItem& model) const {
        drawFacets(*target.canvas, target.clip, std::array{model.facets.get()}, nullptr);
    }
    void operator()(const ImageItem& image) const { drawImage(target, *image.image, image.rect, true); }

    void operator()(const PanelItem& panel) const {
        const Brush brush{target};
        const Mask body = brush.mask(Path(roundedRect(panel.rect, panel.radius)).add(panel.tail));
        constexpr int shadowRings = 4;
        for (int ring = 1; ring <= shadowRings && panel.shadow > 0; ++ring) {
            const double spread = panel.shadow * ring / shadowRings;
            const Points shadow = roundedRect(grownBy(panel.rect, spread), panel.radius + spread);
            brush.fill(brush.mask(shifted(shadow, 0, panel.shadow * 0.4)) - body,
                       rgb(0x0C0A1E, 0.05 * panel.fill.a / 255));
        }
        brush.fill(body, panel.fill);
        if (panel.borderWidth <= 0) return;
        const Points inside = roundedRect(grownBy(panel.rect, -panel.borderWidth), panel.radius - panel.borderWidth);
        brush.fill(brush.mask(roundedRect(panel.rect, panel.radius)) - brush.mask(inside), panel.border);
    }

    void operator()(const ShapeItem& shape) const {
        Path path;
        Brush{target}.fill(shape.lineWidth > 0 ? path.addStroke(shape.points, shape.lineWidth) : path.add(shape.points),
                           shape.colour);
    }

    void operator()(const TextItem& text) const {
        const PixelRect whole = ItemReach{}(text);
        for (int y = target.clip.top; y < target.clip.bottom; ++y) {
            const std::uint8_t* ink = &text.lettering->coverage[(y - whole.top) * text.lettering->width];
            Pixel* row = target.canvas->row(y);
            for (int x = target.clip.left; x < target.clip.right; ++x) {
                const unsigned coverage = ink[x - whole.left];
                if (coverage != 0) row[x] = blended(row[x], pixelOf(text.colour), coverage * text.colour.a / 255);
            }
        }
    }
};

} // namespace

PixelRect reachOf(const Item& item) {
    return std::visit(ItemReach{}, item);
}

void drawItem(const Target& target, const Item& item) {
    const PixelRect clip = reachOf(item).within(target.clip);
    if (!clip.empty()) std::visit(ItemPainter{{target.canvas, target.scenery, clip}}, item);
}

} // namespace troupe::present
