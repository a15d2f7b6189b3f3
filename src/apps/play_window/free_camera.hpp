#pragma once

#include "apps/play_window/pen.hpp"

namespace troupe::play {

/// A camera that the author flies. It changes only the picture: the story goes on with its own.
class FreeCamera {
public:
    /// Keeps only what `camera.setCustom` can say.
    explicit FreeCamera(const stage::Camera& from);

    /// False for a key that is not the camera's.
    bool press(std::string_view key, bool fast);
    /// By shares of the picture's height.
    void drag(double x, double y);
    void zoom(int notches);

    [[nodiscard]] std::string scriptLine() const;
    void applyTo(stage::Tableau& tableau) const;
    void draw(Pen& pen) const;

private:
    stage::Camera camera_;
};

} // namespace troupe::play
