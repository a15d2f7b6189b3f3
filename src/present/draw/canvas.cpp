#include "present/draw/canvas.hpp"

#include <cmath>

namespace troupe::present {

PixelRect PixelRect::around(const ScreenRect& rect, double margin) {
    static constexpr double beyondAnyScreen = 4 * longestSide;
    const auto whole = [](double at) {
        return std::isnan(at) ? 0 : static_cast<int>(std::clamp(at, -beyondAnyScreen, beyondAnyScreen));
    };
    return {whole(std::floor(rect.left - margin)), whole(std::floor(rect.top - margin)),
            whole(std::ceil(rect.left + rect.width + margin)), whole(std::ceil(rect.top + rect.height + margin))};
}

void Canvas::resize(ScreenSize size) {
    width = std::clamp(size.width, 1, longestSide);
    height = std::clamp(size.height, 1, longestSide);
    pixels.resize(static_cast<std::size_t>(width) * height);
}

stage::Image toImage(const Canvas& canvas) {
    stage::Image image = stage::Image::blank(canvas.width, canvas.height);
    std::transform(canvas.pixels.begin(), canvas.pixels.end(), image.pixels.begin(),
                   [](Pixel pixel) { return rgb(pixel); });
    return image;
}

void DepthBuffer::reset(ScreenSize size) {
    if (size.width != width_ || size.height != static_cast<int>(nearest_.size())) {
        width_ = size.width;
        depths_.assign(static_cast<std::size_t>(size.width) * size.height, open);
        nearest_.assign(size.height, open);
    }
    for (int y = 0; y < size.height; ++y) {
        if (nearest_[y] != open) std::fill_n(rowFor(y, open), width_, open);
        nearest_[y] = open;
    }
}

float* DepthBuffer::rowFor(int y, float nearest) {
    nearest_[y] = std::min(nearest_[y], nearest);
    return depths_.data() + static_cast<std::size_t>(y) * width_;
}

} // namespace troupe::present
