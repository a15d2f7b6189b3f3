#include "tools/explore/replay_text.hpp"

#include "base/text.hpp"
#include "tools/driver.hpp"

namespace troupe::tools::explore {

namespace {

std::string asComment(std::string_view text) {
    return "# " + replaceAll(printable(text), "\n", " ");
}

/// For each input of the route, the option that it picks, or nothing.
std::vector<std::string> pickedOptions(const world::World& start, const Route& route) {
    world::World world(start.story(), start.settings());
    world.restore(start.snapshot());
    Driver driver({.replay = route.replay, .until = route.length}, 0);
    std::vector<std::string> picked;
    while (picked.size() < route.inputs) {
        const std::size_t before = driver.given().size();
        if (driver.step(world) != Driver::State::Going) break;
        const bool gave = driver.given().size() > before;
        if (gave) picked.emplace_back();
        for (const world::Event& event : world.takeEvents())
            if (gave && event.name == "chosen")
                picked.back() = event.fields["index"].integer() < 0 ? "(cancel)" : event.fields["text"].text();
    }
    picked.resize(route.inputs);
    return picked;
}

} // namespace

ReplayText replayTextOf(const world::World& start, const Route& route, std::string_view title) {
    const std::vector<std::string> picked = pickedOptions(start, route);
    ReplayText made{asComment(title) + "\n"};
    for (const ReplayStep& step : route.replay.steps) {
        std::string line(trim(formatReplay({{}, {step}})));
        if (!step.draw) {
            const std::string& option = picked[made.path.size()];
            made.path.push_back(option.empty() ? line : option);
            if (!option.empty()) line += "  " + asComment(option);
        }
        made.text += line + "\n";
    }
    return made;
}

} // namespace troupe::tools::explore
