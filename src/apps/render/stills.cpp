#include "apps/render/stills.hpp"

#include "base/text.hpp"

namespace troupe::apps {
namespace {

using present::Align;
using present::rgb;

struct Panel {
    Millis time;
    const Cue* cue = nullptr;
};

std::vector<Panel> panelsOf(const Survey& survey) {
    constexpr Millis quietPeriod{3000};
    std::vector<Panel> spoken;
    for (const Cue& cue : survey.cues) {
        if (cue.end > cue.start) spoken.push_back({cue.start + (cue.end - cue.start) * 2 / 5, &cue});
    }
    for (const Millis answer : survey.answers) spoken.push_back({answer});
    std::stable_sort(spoken.begin(), spoken.end(), [](const Panel& a, const Panel& b) { return a.time < b.time; });

    std::vector<Panel> panels;
    Millis quietFrom{0};
    const auto fillUpTo = [&](Millis end) {
        for (; quietFrom + quietPeriod <= end; quietFrom += quietPeriod)
            panels.push_back({quietFrom + quietPeriod / 2});
    };
    for (const Panel& panel : spoken) {
        constexpr Millis longestChoice{5500};
        fillUpTo(panel.cue != nullptr ? panel.cue->start : panel.time - longestChoice);
        panels.push_back(panel);
        quietFrom = std::max(quietFrom, panel.cue != nullptr ? panel.cue->end : panel.time);
    }
    fillUpTo(survey.length());
    if (panels.empty()) panels.push_back({survey.length() / 2});
    return panels;
}

class SheetLayout {
public:
    SheetLayout(present::Composer& composer, present::ScreenSize panel, std::size_t wanted)
        : composer_(composer), panel_(panel), unit_(panel.width / 480.0),
          gap_(static_cast<int>(20 * unit_)), cell_{panel.width + gap_, panel.height + static_cast<int>(112 * unit_)},
          columns_(std::clamp((present::longestSide - gap_) / cell_.width, 1,
                              static_cast<int>(std::min<std::size_t>(wanted, 4)))),
          count_(std::min<std::size_t>(wanted, columns_ * std::max(1, (present::longestSide - gap_) / cell_.height))) {
        const int rows = (static_cast<int>(count_) + columns_ - 1) / columns_;
        frame_.size = {columns_ * cell_.width + gap_, rows * cell_.height + gap_};
        frame_.items.emplace_back(
            present::PanelItem{{0, 0, 1.0 * frame_.size.width, 1.0 * frame_.size.height}, present::theme::paper});
        pictures_.reserve(count_);
    }

    [[nodiscard]] std::size_t count() const { return count_; }
    [[nodiscard]] const present::Frame& frame() const { return frame_; }

    void add(const present::Canvas& picture, const Panel& panel, const std::string& locale) {
        const int index = static_cast<int>(pictures_.size());
        const int left = gap_ + index % columns_ * cell_.width;
        const int top = gap_ + index / columns_ * cell_.height;
        present::ScreenRect box{1.0 * left, 1.0 * top, 1.0 * panel_.width, 1.0 * panel_.height};
        frame_.items.emplace_back(present::ImageItem{&pictures_.emplace_back(toImage(picture)), box});

        const auto write = [&](const present::StyledText& text, double size, bool bold, Align align,
                               present::Colour colour) {
            const present::TextStyle style{size * unit_, box.width, false, {.bold = bold, .locale = locale}};
            addText(frame_.items, composer_.typesetter().set(text, style).page(bold ? 1 : 3, 0), box, align, colour);
        };
        const std::int64_t seconds = (panel.cue != nullptr ? panel.cue->start : panel.time).count() / 1000;
        box.top += box.height + 6 * unit_;
        write({cat(seconds / 60, seconds % 60 < 10 ? ":0" : ":", seconds % 60)}, 15, false, Align::Right,
              rgb(0x7A7288));
        if (panel.cue == nullptr) return;
        write({panel.cue->speaker}, 15, true, Align::Left, rgb(0x8A4B2C));
        box.top += 21 * unit_;
        write(panel.cue->text, 18, false, Align::Start, present::theme::ink);
    }

private:
    present::Composer& composer_;
    present::ScreenSize panel_;
    double unit_;
    int gap_;
    present::ScreenSize cell_;
    int columns_;
    std::size_t count_;
    present::Frame frame_;
    /// The frame points at these, so they must not move.
    std::vector<stage::Image> pictures_;
};

} // namespace

present::Frame composeFilmFrame(present::Composer& composer, const present::Moment& moment, const FilmFrame& frame,
                                present::ScreenSize size) {
    // Text that was in proportion would be too small to read in a small picture.
    present::Viewing viewing{
        .size = size, .textScale = size.height < 480 ? 1.25 : 1, .hovered = frame.picked, .typed = frame.typed};
    for (int before = -1; frame.picked >= 0 && before != viewing.scrolled;) {
        before = std::exchange(viewing.scrolled, composer.plaques(moment, viewing).scrollToward(frame.picked));
    }
    return composer.compose(moment, viewing);
}

Millis posterTime(Take& take) {
    constexpr Millis longestWait{30'000};
    std::vector<Cue> cues;
    Millis reached{0};
    take.film(10, [&](const FilmFrame& frame) {
        for (const world::Event& event : frame.events) noteCue(cues, event);
        reached = take.world().now();
        return cues.empty() && reached < longestWait;
    });
    return cues.empty() ? reached : reached + (cues.front().end - cues.front().start) * 2 / 5;
}

Storyboard drawStoryboard(Take& take, const Survey& survey, present::Composer& composer, present::ScreenSize panel) {
    const std::vector<Panel> panels = panelsOf(survey);
    SheetLayout layout(composer, panel, panels.size());
    std::size_t drawn = 0;
    take.film(survey.rate, [&](const FilmFrame& frame) {
        for (; drawn < layout.count(); ++drawn) {
            const Panel& next = panels[drawn * panels.size() / layout.count()];
            if (next.time > frame.time && frame.index + 1 < survey.frames) return true;
            present::Moment moment = take.momentOf(frame);
            // The words go under the picture.
            for (present::ShownLine& line : moment.lines) line.captioned = false;
            if (moment.subtitle) moment.subtitle->captioned = false;
            layout.add(render(composeFilmFrame(composer, moment, frame, panel)), next, moment.locale);
        }
        return false;
    });
    return {render(layout.frame()), layout.count(), panels.size()};
}

} // namespace troupe::apps
