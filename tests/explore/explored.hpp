#pragma once

#include "formats/story/load.hpp"
#include "tools/driver.hpp"
#include "tools/explore/explore.hpp"

namespace troupe::testing {

/// A story and its report. Making one checks that the replay of each error and ending does what it says.
struct Explored {
    explicit Explored(const std::string& source, tools::explore::Options options = {});

    /// The texts that were not reached, as they are written.
    [[nodiscard]] std::set<std::string> missed() const;
    /// "error 3", "trap 12": each finding's kind and line.
    [[nodiscard]] std::vector<std::string> findings() const;
    [[nodiscard]] const script::Program& program() const { return *loaded.story->program; }

    formats::LoadedStory loaded;
    tools::explore::Report report;
};

/// Plays a route through the text of its replay, as `troupe run --input` does.
tools::Driver::State playRoute(world::World& world, const tools::explore::Route& route);

} // namespace troupe::testing
