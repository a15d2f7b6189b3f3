#include "apps/render/take.hpp"

#include "base/utf8.hpp"
#include "present/world_view.hpp"
#include "tools/watchdog.hpp"

namespace troupe::apps {

using DriverState = tools::Driver::State;

namespace {

constexpr Millis answerShown{800};
/// The picture stays this long when the story is over.
constexpr Millis closingHold{700};

Millis readingTime(const present::Moment& moment) {
    std::size_t letters = 0;
    if (moment.choice) {
        letters += countCodePoints(moment.choice->question.text);
        for (const present::StyledText& option : moment.choice->options) letters += countCodePoints(option.text);
    }
    return Millis{std::min<std::size_t>(900 + 22 * letters, 3500)};
}

} // namespace

/// One playing of a take.
class Filming {
public:
    Filming(Take& take, int rate, const FrameWatcher& watcher)
        : take_(take), world_(take.world_), driver_(take.plan_, world_.settings().seed), rate_(rate),
          watcher_(watcher) {
        world_.restore(take.start_);
        std::ignore = world_.takeEvents();
    }

    DriverState film() {
        DriverState state = DriverState::TimeUp;
        while (watching_ && state == DriverState::TimeUp) {
            state = playTo(std::min(frame_.time - paused_, take_.plan_.until), true);
            if (state == DriverState::Going) {
                state = DriverState::TimeUp;
            } else if (state == DriverState::TimeUp && world_.now() >= take_.plan_.until) {
                if (frame_.index == 0) show();
                return state;
            } else if (state == DriverState::TimeUp) {
                show();
            }
        }
        if (!watching_) return DriverState::Going;
        if (state == DriverState::Ended || state == DriverState::Waiting) hold(closingHold, true);
        return state;
    }

    /// With `pausing`, it returns `Going` after each pause, since the frame that was being made has then gone by.
    DriverState playTo(Millis time, bool pausing) {
        driver_.stopAt(time);
        for (;;) {
            std::optional<present::Moment> asked;
            if (pausing && world_.settled() && world_.prompt() != nullptr) {
                asked = take_.momentOf({});
                // A choice with a time limit lets the story's clock run, so waiting at it could change the story.
                if (!std::exchange(read_, true) && world_.prompt()->within == endOfTime) {
                    hold(readingTime(*asked), true);
                    return DriverState::Going;
                }
            }
            const std::size_t inputs = driver_.given().size();
            const DriverState state = driver_.step(world_);
            const int picked = collectEvents();
            if (state == DriverState::Refused) take_.problem_ = driver_.problem();
            if (state != DriverState::Going) return state;
            if (const Status alive = watchdog_.check(world_, driver_.given().size()); !alive) {
                take_.problem_ = alive.error();
                return DriverState::Refused;
            }
            if (asked && driver_.given().size() > inputs) {
                showAnswer(*asked, picked, driver_.given().back().input);
                return DriverState::Going;
            }
        }
    }

private:
    /// Returns the option that was chosen, if one was.
    int collectEvents() {
        int picked = -1;
        for (world::Event& event : world_.takeEvents()) {
            if (event.name == "chosen") picked = static_cast<int>(event.fields["index"].number());
            if (event.name == "choice") read_ = false;
            if (event.name == "error") take_.error_ = event;
            event.time += paused_;
            if (watcher_) frame_.events.push_back(std::move(event));
        }
        return picked;
    }

    /// Returns how long the frame lasts.
    Millis show() {
        watching_ = watching_ && watcher_(frame_);
        frame_.events.clear();
        const Millis next{++frame_.index * 1000 / rate_};
        return next - std::exchange(frame_.time, next);
    }

    /// Film time passes and story time does not. A `live` world still blinks.
    void hold(Millis length, bool live) {
        for (const Millis end = frame_.time + length; watching_ && frame_.time < end;) {
            const Millis shown = show();
            paused_ += shown;
            if (live) world_.advance(shown);
        }
    }

    void showAnswer(const present::Moment& asked, int picked, const world::Input& input) {
        const bool typing = asked.prompt && input.kind == world::Input::Kind::Type;
        read_ = false;
        if (picked < 0 && !typing) return;
        frame_.held = &asked;
        frame_.picked = picked;
        constexpr std::size_t keystrokes = 12;
        for (std::size_t stroke = 1; typing && stroke <= keystrokes; ++stroke) {
            frame_.typed =
                input.text.substr(0, offsetOfCodePoint(input.text, countCodePoints(input.text) * stroke / keystrokes));
            hold(Millis{60}, false);
        }
        hold(answerShown, false);
        frame_ = {frame_.index, frame_.time};
    }

    Take& take_;
    world::World& world_;
    tools::Driver driver_;
    tools::Watchdog watchdog_{std::nullopt};
    int rate_;
    const FrameWatcher& watcher_;
    FilmFrame frame_;
    /// How far film time is ahead of story time.
    Millis paused_{0};
    /// Whether the viewer has had time to read the open prompt.
    bool read_ = false;
    bool watching_ = true;
};

Take::Take(world::World& world, tools::Plan plan, screenplay::Recordings& recordings)
    : world_(world), plan_(std::move(plan)), recordings_(recordings), start_(world.snapshot()) {}

DriverState Take::film(int rate, const FrameWatcher& watcher) {
    return Filming(*this, rate, watcher).film();
}

DriverState Take::playTo(Millis time) {
    return Filming(*this, 1, {}).playTo(std::min(time, plan_.until), false);
}

present::Moment Take::momentOf(const FilmFrame& frame) const {
    return frame.held != nullptr ? *frame.held : present::momentOf(world_, &recordings_);
}

} // namespace troupe::apps
