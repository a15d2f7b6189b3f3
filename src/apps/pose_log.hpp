#pragma once

#include "apps/verb.hpp"
#include "tools/oracle.hpp"

namespace troupe::apps {

/// What `run` does for `--poses` and `--oracle`.
class PoseLog {
public:
    [[nodiscard]] static std::vector<Flag> flags();

    /// Reports whatever goes wrong.
    [[nodiscard]] ExitStatus open(const Arguments& arguments, Millis now);

    /// When the run must next stop for a frame. With neither flag, it never must.
    [[nodiscard]] Millis nextFrame() const { return file_.empty() && !oracle_ ? endOfTime : tools::timeOfFrame(next_); }
    /// Call it when the world has come to `nextFrame`, and has done that moment's work.
    Status take(const world::World& world);
    /// Call it when a run is over that had no fault.
    Status close() const;

private:
    std::string file_;
    std::string text_{tools::posesHeading};
    std::optional<tools::Oracle> oracle_;
    std::int64_t next_ = 0;
};

} // namespace troupe::apps
