#include "present/renderer.hpp"

#include "present/draw/items.hpp"
#include "present/set/setting.hpp"

namespace troupe::present {
namespace {

void addDamage(std::vector<PixelRect>& damage, PixelRect rect) {
    if (rect.empty()) return;
    for (std::size_t i = 0; i < damage.size();) {
        if (damage[i].within(rect).empty()) {
            ++i;
            continue;
        }
        rect = rect.joined(damage[i]);
        damage.erase(damage.begin() + static_cast<std::ptrdiff_t>(i));
        i = 0;
    }
    damage.push_back(rect);
}

/// Items that both frames have in the same order need no drawing. Every other item's place does.
std::vector<PixelRect> damageBetween(const std::vector<Item>& before, const std::vector<Item>& after,
                                     const PixelRect& screen) {
    std::vector<PixelRect> damage;
    const auto mark = [&](const Item& item) { addDamage(damage, reachOf(item).within(screen)); };
    auto unmatched = before.begin();
    for (const Item& item : after) {
        const auto same = std::find(unmatched, before.end(), item);
        if (same == before.end()) {
            mark(item);
            continue;
        }
        std::for_each(unmatched, same, mark);
        unmatched = same + 1;
    }
    std::for_each(unmatched, before.end(), mark);
    return damage;
}

} // namespace

Canvas render(const Frame& frame) {
    Renderer renderer;
    renderer.draw(frame);
    return renderer.canvas();
}

std::vector<PixelRect> Renderer::draw(Frame frame) {
    if (!keepsSettingOf(frame)) {
        drawAll(std::move(frame));
        return {canvas_.whole()};
    }
    std::vector<PixelRect> damage = damageBetween(last_.items, frame.items, canvas_.whole());
    for (const PixelRect& area : damage) redraw(frame, area);
    last_ = std::move(frame);
    return damage;
}

void Renderer::drawAll(Frame frame) {
    if (!keepsSettingOf(frame)) {
        canvas_.resize(frame.size);
        background_.resize(frame.size);
        drawSetting(frame.setting, background_, depths_);
    }
    redraw(frame, canvas_.whole());
    last_ = std::move(frame);
    remembers_ = true;
}

bool Renderer::keepsSettingOf(const Frame& frame) const {
    return remembers_ && last_.size == frame.size && last_.setting == frame.setting;
}

void Renderer::redraw(const Frame& frame, const PixelRect& area) {
    for (int y = area.top; y < area.bottom; ++y) {
        std::copy(background_.row(y) + area.left, background_.row(y) + area.right, canvas_.row(y) + area.left);
    }
    for (const Item& item : frame.items) drawItem({&canvas_, &depths_, area}, item);
}

} // namespace troupe::present
