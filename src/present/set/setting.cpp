#include "present/set/setting.hpp"

#include "present/draw/pictures.hpp"
#include "present/set/view.hpp"

namespace troupe::present {
namespace {

/// A backdrop with so few rows is pixel art.
constexpr int tallestPixelArt = 360;

} // namespace

void drawSetting(const Setting& setting, Canvas& canvas, DepthBuffer& depths, const PixelRect& rows) {
    const ScreenSize size{canvas.width, canvas.height};
    const stage::Projection projection(setting.camera, size);
    const Target target{&canvas, nullptr, rows};
    if (setting.backdrop != nullptr || setting.scenery == nullptr || !setting.set) {
        std::fill(canvas.row(rows.top), canvas.row(rows.bottom), pixelOf({}));
    } else {
        const SetView view{{target}, depths, projection, setting.scenery->sets[setting.set.index]};
        paintSky(view);
        paintFloors(view);
        if (view.set.floors.empty()) paintLamps(view);
        for (const stage::Link& link : setting.scenery->links) paintLink(view, link, setting.set);
        for (const PropBox& box : setting.boxes) paintBox(view, box);
    }
    if (const stage::Image* image = setting.backdrop) {
        const ScreenRect rect = projection.backdropRect(image->width, image->height);
        drawImage(target, *image, rect, image->height > tallestPixelArt || rect.height < 2 * image->height);
    }
    if (const stage::DepthLayer* layer = setting.depth) {
        writeDepthLayer(depths, rows, *layer, projection.backdropRect(layer->width, layer->height));
    }
}

} // namespace troupe::present
