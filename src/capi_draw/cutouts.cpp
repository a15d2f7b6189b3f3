#include "capi_draw/cutouts.hpp"

#include "present/draw/items.hpp"
#include "present/set/setting.hpp"

namespace troupe::capi {

namespace {

TroupeRole roleOf(const present::Item& item) {
    using namespace present;
    if (std::holds_alternative<TextItem>(item)) return TROUPE_ROLE_WORDS;
    const bool flat = std::holds_alternative<PanelItem>(item) || std::holds_alternative<ShapeItem>(item) ||
                      std::holds_alternative<ImageItem>(item);
    return flat ? TROUPE_ROLE_PANEL : TROUPE_ROLE_FIGURE;
}

/// The colour that gives one over black and the other over white.
stage::Colour colourBetween(stage::Colour onBlack, stage::Colour onWhite) {
    const int alpha = std::clamp(255 - (onWhite.g - onBlack.g), 0, 255);
    if (alpha == 0) return {};
    const auto straight = [alpha](int channel) {
        return static_cast<std::uint8_t>(std::min(255, (channel * 255 + alpha / 2) / alpha));
    };
    return {straight(onBlack.r), straight(onBlack.g), straight(onBlack.b), static_cast<std::uint8_t>(alpha)};
}

} // namespace

void Cutout::shape(TroupeRole role, std::uint32_t id, const present::PixelRect& area) {
    static_assert(sizeof(stage::Colour) == 4);
    const int width = area.right - area.left, height = area.bottom - area.top;
    pixels.resize(static_cast<std::size_t>(width) * height);
    image = {sizeof image, role,  id,     area.left,
             area.top,     width, height, reinterpret_cast<const std::uint8_t*>(pixels.data())};
}

void Cutout::copyOpaque(const present::Canvas& canvas, const present::PixelRect& area) {
    for (int y = area.top; y < area.bottom; ++y) {
        const present::Pixel* from = canvas.row(y) + area.left;
        stage::Colour* to = &pixels[static_cast<std::size_t>(y - image.y) * image.width + (area.left - image.x)];
        for (const present::Pixel pixel : std::span(from, area.right - area.left))
            *to++ = {static_cast<std::uint8_t>(pixel >> 16), static_cast<std::uint8_t>(pixel >> 8),
                     static_cast<std::uint8_t>(pixel), 255};
    }
}

// A canvas has no alpha, so each item is drawn over black and over white, and the difference gives it.
void Cutouts::paint(Cut& cut, const present::PixelRect& area) {
    const auto drawOver = [&](present::Pixel ground) {
        for (int y = area.top; y < area.bottom; ++y)
            std::fill(canvas_.row(y) + area.left, canvas_.row(y) + area.right, ground);
        drawItem({&canvas_, &depths_, area}, cut.item);
    };
    drawOver(present::pixelOf(present::rgb(0)));
    cut.cutout.copyOpaque(canvas_, area);
    drawOver(present::pixelOf(present::rgb(0xFFFFFF)));
    auto pixel = cut.cutout.pixels.begin();
    for (int y = area.top; y < area.bottom; ++y)
        for (int x = area.left; x < area.right; ++x, ++pixel) *pixel = colourBetween(*pixel, canvas_.at(x, y));
}

std::vector<const TroupeImage*> Cutouts::cut(present::Frame frame, std::uint32_t& lastId) {
    const bool resized = frame.size != stage::ScreenSize{canvas_.width, canvas_.height};
    if (resized || setting_ != frame.setting) {
        canvas_.resize(frame.size);
        depths_.reset(frame.size);
        drawSetting(frame.setting, canvas_, depths_, canvas_.whole());
        background_.shape(TROUPE_ROLE_SETTING, ++lastId, canvas_.whole());
        background_.copyOpaque(canvas_, canvas_.whole());
        setting_ = std::move(frame.setting);
        // Other scenery hides other parts of a figure.
        cuts_.remove_if([&](const Cut& each) { return resized || each.cutout.image.role == TROUPE_ROLE_FIGURE; });
    }
    std::list<Cut> old = std::move(cuts_);
    cuts_.clear();
    std::vector<const TroupeImage*> images{&background_.image};
    for (present::Item& item : frame.items) {
        const present::PixelRect area = reachOf(item).within(canvas_.whole());
        if (area.empty()) continue;
        const auto same = std::find_if(old.begin(), old.end(), [&](const Cut& each) { return each.item == item; });
        if (same != old.end()) {
            cuts_.splice(cuts_.end(), old, same);
        } else {
            Cut& made = cuts_.emplace_back(Cut{std::move(item)});
            made.cutout.shape(roleOf(made.item), ++lastId, area);
            paint(made, area);
        }
        images.push_back(&cuts_.back().cutout.image);
    }
    return images;
}

} // namespace troupe::capi
