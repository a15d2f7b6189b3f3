#pragma once

#include "apps/render/subtitles.hpp"
#include "apps/render/take.hpp"

namespace troupe::apps {

constexpr Millis longestFilm{2 * 60 * 60 * 1000};

/// What a first playing, with nothing drawn or mixed, tells of a film.
struct Survey {
    /// `Going` for a story that was still running after `longestFilm`.
    tools::Driver::State ending = tools::Driver::State::Going;
    int rate = 30;
    std::int64_t frames = 0;
    std::vector<Cue> cues;
    /// The film time at which each answer is in full view.
    std::vector<Millis> answers;

    [[nodiscard]] Millis length() const { return Millis{frames * 1000 / rate}; }
};

[[nodiscard]] Survey surveyFilm(Take& take, int rate);

} // namespace troupe::apps
