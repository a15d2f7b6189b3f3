#include "apps/render/survey.hpp"

namespace troupe::apps {

Survey surveyFilm(Take& take, int rate) {
    Survey survey{.rate = rate};
    bool answering = false;
    survey.ending = take.film(rate, [&](const FilmFrame& frame) {
        for (const world::Event& event : frame.events) noteCue(survey.cues, event);
        if (frame.held != nullptr && !answering) survey.answers.emplace_back();
        if (frame.held != nullptr) survey.answers.back() = frame.time;
        answering = frame.held != nullptr;
        survey.frames = frame.index + 1;
        return frame.time < longestFilm;
    });
    for (Cue& cue : survey.cues) cue.end = std::min(cue.end, survey.length());
    return survey;
}

} // namespace troupe::apps
