#pragma once

#include "apps/render/survey.hpp"
#include "present/composer.hpp"
#include "present/renderer.hpp"

namespace troupe::apps {

/// Lays out a frame of a film, with the answer that is being given scrolled into view.
[[nodiscard]] present::Frame composeFilmFrame(present::Composer& composer, const present::Moment& moment,
                                              const FilmFrame& frame, present::ScreenSize size);

/// A story time that shows what the story is like: in its first line, unless that is long in coming.
[[nodiscard]] Millis posterTime(Take& take);

struct Storyboard {
    present::Canvas sheet;
    std::size_t panels = 0;
    /// More than `panels` when they did not all fit, and some were left out evenly.
    std::size_t wanted = 0;
};

/// A panel for each line and each answer, and for each few seconds in which nothing is said.
[[nodiscard]] Storyboard drawStoryboard(Take& take, const Survey& survey, present::Composer& composer,
                                        present::ScreenSize panel);

} // namespace troupe::apps
