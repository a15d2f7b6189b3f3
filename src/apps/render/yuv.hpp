#pragma once

#include "present/draw/canvas.hpp"

namespace troupe::apps {

/// A picture as video holds it: BT.709 in limited range, with colour at half size. Converting here, and only what has
/// changed, is much cheaper than leaving it to the encoder.
class YuvPicture {
public:
    /// Both sides must be even.
    explicit YuvPicture(present::ScreenSize size);

    void update(const present::Canvas& canvas, const present::PixelRect& changed);
    [[nodiscard]] std::string_view bytes() const { return planes_; }

private:
    std::string planes_;
};

} // namespace troupe::apps
