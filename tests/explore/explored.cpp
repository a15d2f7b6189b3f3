#include "explored.hpp"

#include "base/text.hpp"
#include "tools/explore/summary.hpp"

#include <gtest/gtest.h>

namespace troupe::testing {

using Played = tools::Driver::State;

Played playRoute(world::World& world, const tools::explore::Route& route) {
    EXPECT_TRUE(world.start());
    const Result<tools::Replay> replay = tools::parseReplay(replayTextOf(world, route, "").text, "replay");
    EXPECT_TRUE(replay);
    return replay ? tools::Driver({.replay = *replay}, 0).finish(world) : Played::Refused;
}

Explored::Explored(const std::string& source, tools::explore::Options options)
    : loaded(formats::storyFromText(source)) {
    if (!loaded.story) throw std::runtime_error(describe(loaded.diagnostics.at(0)) + source);
    world::World start(*loaded.story);
    EXPECT_TRUE(start.start());
    // No test's result may depend on the speed of the machine.
    options.seconds = Millis{600'000};
    options.states = std::min<std::size_t>(options.states, 100'000);
    report = tools::explore::explore(start, options);
    for (const tools::explore::Finding& finding : report.findings) {
        if (finding.kind >= tools::explore::Finding::Kind::Trap) continue;
        world::World world(*loaded.story);
        EXPECT_EQ(playRoute(world, finding.route), Played::Failed) << source;
        EXPECT_EQ(describe(world.systems().runtime.lastError), describe(finding.diagnostic)) << source;
    }
    for (const tools::explore::Ending& ending : report.endings) {
        world::World world(*loaded.story);
        EXPECT_EQ(playRoute(world, ending.route), ending.rests ? Played::Waiting : Played::Ended) << source;
        const script::Runtime& runtime = world.systems().runtime;
        EXPECT_EQ(toJson(runtime.toData(runtime.exitName)), toJson(ending.exit)) << source;
        EXPECT_EQ(world.now(), ending.route.length) << source;
    }
}

std::set<std::string> Explored::missed() const {
    std::set<std::string> texts;
    for (std::size_t i = 0; i < report.reached.size(); ++i)
        if (report.counted[i] && !report.reached[i]) texts.emplace(program().texts[i].source.asText());
    return texts;
}

std::vector<std::string> Explored::findings() const {
    std::vector<std::string> all;
    all.reserve(report.findings.size());
    for (const tools::explore::Finding& each : report.findings)
        all.push_back(cat(nameOf(each.kind), " ", each.diagnostic.place.line));
    return all;
}

} // namespace troupe::testing
