#include "stage/projection.hpp"

#include "base/maths.hpp"

namespace troupe::stage {

constexpr double radiansPerDegree = maths::pi / 180;

Camera lookingAt(Vector eye, Vector target, double fov) {
    const Vector line = target - eye;
    const double ground = lengthOf({line.x, 0, line.z});
    return {.at = eye,
            .pitch = maths::atan2(line.y, ground) / radiansPerDegree,
            .yaw = ground == 0 ? 0 : maths::atan2(0 - line.x, 0 - line.z) / radiansPerDegree,
            .fov = fov};
}

Camera between(const Camera& a, const Camera& b, double share) {
    if (share >= 1) return b;
    const auto mix = [share](double from, double to) { return from + (to - from) * share; };
    const auto swing = [share](double from, double to) {
        return from + (maths::modulo(to - from + 180, 360) - 180) * share;
    };
    return {.at = a.at + (b.at - a.at) * share,
            .pitch = swing(a.pitch, b.pitch),
            .yaw = swing(a.yaw, b.yaw),
            .roll = swing(a.roll, b.roll),
            .fov = mix(a.fov, b.fov),
            .flat = b.flat,
            .span = mix(a.span, b.span),
            .tilt = mix(a.tilt, b.tilt),
            .zoom = mix(a.zoom, b.zoom),
            .shiftX = mix(a.shiftX, b.shiftX),
            .shiftY = mix(a.shiftY, b.shiftY)};
}

Projection::Projection(const Camera& camera, ScreenSize screen)
    : camera_(camera), screen_(screen), centreX_(screen.width / 2.0 - camera.shiftX * camera.zoom * screen.height),
      centreY_(screen.height / 2.0 - camera.shiftY * camera.zoom * screen.height),
      focal_(screen.height * camera.zoom / camera.span) {
    if (camera.flat) {
        up_.z = -camera.tilt;
        return;
    }
    const auto sine = [](double degrees) { return maths::sin(degrees * radiansPerDegree); };
    const auto cosine = [](double degrees) { return maths::cos(degrees * radiansPerDegree); };
    const Vector level{-sine(camera.yaw), 0, -cosine(camera.yaw)};
    const Vector right{-level.z, 0, level.x};
    const Vector up = Vector{0, cosine(camera.pitch), 0} - level * sine(camera.pitch);
    forward_ = level * cosine(camera.pitch) + Vector{0, sine(camera.pitch), 0};
    right_ = right * cosine(camera.roll) + up * sine(camera.roll);
    up_ = up * cosine(camera.roll) - right * sine(camera.roll);
    focal_ = screen.height * camera.zoom / 2 * cosine(camera.fov / 2) / sine(camera.fov / 2);
}

Vector Projection::toCameraSpace(Vector world) const {
    const Vector offset = world - camera_.at;
    return {dot(offset, right_), dot(offset, up_), dot(offset, forward_) + (camera_.flat ? flatDepth : 0)};
}

Projected Projection::toScreen(Vector inCameraSpace) const {
    const double scale = camera_.flat ? focal_ : focal_ / inCameraSpace.z;
    return {centreX_ + inCameraSpace.x * scale, centreY_ - inCameraSpace.y * scale, inCameraSpace.z, scale};
}

std::optional<Projected> Projection::project(Vector world) const {
    const Vector seen = toCameraSpace(world);
    if (seen.z < nearestDepth) return std::nullopt;
    return toScreen(seen);
}

Ray Projection::rayThrough(double x, double y) const {
    const double across = (x - centreX_) / focal_;
    const double above = (centreY_ - y) / focal_;
    if (!camera_.flat) return {camera_.at, forward_ + right_ * across + up_ * above};
    const Vector direction{0, -camera_.tilt, -1};
    return {camera_.at + Vector{across, above, 0} - direction * flatDepth, direction};
}

Facing Projection::bearingToViewer(Vector from) const {
    return camera_.flat ? Facing{} : bearing(from, camera_.at);
}

ScreenRect Projection::backdropRect(int width, int height) const {
    const double high = screen_.height * camera_.zoom;
    const double wide = high * width / height;
    return {centreX_ - wide / 2, centreY_ - high / 2, wide, high};
}

} // namespace troupe::stage
