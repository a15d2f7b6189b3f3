#pragma once

#include "present/frame.hpp"

#include <troupe.h>

#include <list>

namespace troupe::capi {

/// An image for the host, with the pixels that it points at.
struct Cutout {
    TroupeImage image{};
    std::vector<stage::Colour> pixels;

    void shape(TroupeRole role, std::uint32_t id, const present::PixelRect& area);
    /// `area` is in the canvas's pixels, and lies within this image.
    void copyOpaque(const present::Canvas& canvas, const present::PixelRect& area);
};

/// Makes a frame into one image for each item. An item that the last frame had too keeps its image and its id.
class Cutouts {
public:
    /// `lastId` counts the ids that have been given.
    [[nodiscard]] std::vector<const TroupeImage*> cut(present::Frame frame, std::uint32_t& lastId);

private:
    struct Cut {
        present::Item item;
        Cutout cutout;
    };

    void paint(Cut& cut, const present::PixelRect& area);

    std::optional<present::Setting> setting_;
    Cutout background_;
    present::DepthBuffer depths_;
    present::Canvas canvas_;
    /// A list, so that moving an entry leaves its image where the host was told it is.
    std::list<Cut> cuts_;
};

} // namespace troupe::capi
