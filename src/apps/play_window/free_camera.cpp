#include "apps/play_window/free_camera.hpp"

#include "base/text.hpp"
#include "stage/shots.hpp"

#include <cmath>

namespace troupe::play {

namespace {

/// The same step of the same pose, from the side that another camera sees.
const stage::Depiction* depictionFor(const stage::Figure& figure, const stage::Projection& projection) {
    for (const stage::Pose& pose : figure.sprite->poses)
        for (const std::vector<stage::Depiction>& step : pose.steps)
            if (std::any_of(step.begin(), step.end(), [&](const auto& view) { return &view == figure.depiction; }))
                return &step[stage::chooseView(step, stage::nearestFacing(figure.facing),
                                               projection.bearingToViewer(figure.at))];
    return figure.depiction;
}

} // namespace

FreeCamera::FreeCamera(const stage::Camera& from) {
    if (!from.flat) camera_ = {from.at, from.pitch, from.yaw, from.roll, from.fov};
}

bool FreeCamera::press(std::string_view key, bool fast) {
    const auto axis = [&](std::string_view less, std::string_view more) {
        return (fast ? 5.0 : 1.0) * (key == more ? 1 : key == less ? -1 : 0);
    };
    constexpr double stride = 100;
    const double heading = camera_.yaw * stage::Facing::fullTurn / 360;
    const stage::Camera before = camera_;
    const stage::Vector move = stage::directionOf(heading) * axis("w", "s") +
                               stage::directionOf(heading + stage::Facing::fullTurn / 4.0) * axis("a", "d") +
                               stage::Vector{0, axis("q", "e"), 0};
    camera_.at = camera_.at + move * stride;
    camera_.yaw += axis("right", "left");
    camera_.pitch += axis("down", "up");
    camera_.roll += axis("x", "z");
    zoom(static_cast<int>(axis("-", "=")));
    return camera_ != before;
}

void FreeCamera::drag(double x, double y) {
    camera_.yaw += x * camera_.fov;
    camera_.pitch = std::clamp(camera_.pitch + y * camera_.fov, -90.0, 90.0);
}

void FreeCamera::zoom(int notches) {
    camera_.fov = std::clamp(camera_.fov - notches, stage::narrowestFov, stage::widestFov);
}

std::string FreeCamera::scriptLine() const {
    // Adding 0 turns -0 into 0.
    const auto metres = [](double millimetres) { return std::round(millimetres / 10) / 100 + 0.0; };
    const auto degrees = [](double angle) { return std::round(std::remainder(angle, 360) * 10) / 10 + 0.0; };
    return cat("camera.setCustom(1, ", metres(camera_.at.x), ", ", metres(camera_.at.y), ", ", metres(camera_.at.z),
               ", ", degrees(camera_.pitch), ", ", degrees(camera_.yaw), ", ", degrees(camera_.roll), ", ",
               degrees(camera_.fov), ")");
}

void FreeCamera::applyTo(stage::Tableau& tableau) const {
    tableau.camera = camera_;
    const stage::Projection projection(camera_, {});
    for (stage::Figure& figure : tableau.figures)
        if (figure.sprite != nullptr) figure.depiction = depictionFor(figure, projection);
}

void FreeCamera::draw(Pen& pen) const {
    const ScreenRect box{pen.width() / 2 - 400, pen.height() - 92, 800, 74};
    pen.panel(box, present::faded(palette::well, 0.9), 12);
    pen.label(scriptLine(), {box.left, box.top + 8, box.width, 32}, {20, palette::gold, Align::Centre, true});
    pen.label(
        "W A S D Q E  move   ·   drag or arrows  turn   ·   Z X  roll   ·   wheel  zoom   ·   C  copy   ·   F7  leave",
        {box.left, box.top + 40, box.width, 26}, {15, palette::muted, Align::Centre});
}

} // namespace troupe::play
