#pragma once

#include "present/moment.hpp"
#include "tools/driver.hpp"

namespace troupe::apps {

/// One frame of a film. Film time is story time plus the pauses that let a viewer read each choice.
struct FilmFrame {
    std::int64_t index = 0;
    Millis time{0};
    /// What has happened since the frame before, each at its film time.
    std::vector<world::Event> events;
    /// While an answer is being shown, the moment at which it was given. The world has already moved on.
    const present::Moment* held = nullptr;
    int picked = -1;
    std::string typed;
};

/// Returns false to stop the film.
using FrameWatcher = std::function<bool(const FilmFrame&)>;

/// Plays one story by one plan, as often as is needed and the same each time.
class Take {
public:
    Take(world::World& world, tools::Plan plan, screenplay::Recordings& recordings);

    /// Plays from the start. The state says why it ended, and is `Going` if the watcher stopped it.
    tools::Driver::State film(int rate, const FrameWatcher& watcher);

    /// Plays from the start to that story time, with no pauses.
    tools::Driver::State playTo(Millis time);

    [[nodiscard]] present::Moment momentOf(const FilmFrame& frame) const;
    [[nodiscard]] world::World& world() const { return world_; }
    [[nodiscard]] screenplay::Recordings& recordings() const { return recordings_; }
    /// Why the last playing was `Refused`.
    [[nodiscard]] const Diagnostic& problem() const { return problem_; }
    /// The event for the error at which the last playing `Failed`.
    [[nodiscard]] const world::Event& error() const { return error_; }

private:
    friend class Filming;

    world::World& world_;
    tools::Plan plan_;
    screenplay::Recordings& recordings_;
    std::string start_;
    Diagnostic problem_;
    world::Event error_;
};

} // namespace troupe::apps
