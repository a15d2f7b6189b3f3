// A town of living characters, and a crowd that only waits. Usage: bench_town [CHARACTERS].
#include "base/text.hpp"
#include "world/make_story.hpp"
#include "world/world.hpp"

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <ctime>
#include <malloc.h>

namespace {

using namespace troupe;

constexpr std::int64_t noBudget = std::int64_t{1} << 60;

constexpr std::string_view townLife = R"(
cast Folk {
    need Hunger { every: 20, meets: Eat }
    need Thirst { every: 15, meets: Drink }
    routine Morning { from: "07:00", to: "08:00", list: [Rise, Wash] }
    routine Day     { pick: [Work, Work, Shop, Gossip, Stroll] }
}
function visit(who, place, pose, seconds) {
    assert(who.goTo(place))
    who.play(pose).repeat(3)
    wait seconds * (0.5 + random())
}
activity Rise   { on run { self.place(random(doors)); wait random() * 60 } }
activity Wash   { on run { visit(self, Well, "work", 20) } }
activity Work   { on run { visit(self, random(doors), "work", 90) } }
activity Shop   { on run { visit(self, Market, "point", 40) } }
activity Gossip { on run { visit(self, random(doors), "talk", 40) } }
activity Stroll { on run { visit(self, [random() * 88 - 44, 15 * floor(random() * 3) - 15], "think", 30) } }
activity Eat    { on ready { return open }; on run { visit(self, Market, "sit", 30); self.Hunger = 0 } }
activity Drink  { on run { visit(self, Well, "kneel", 10); self.Thirst = 0 } }
let open = true
)";

constexpr std::string_view waitingLife = R"(
cast Folk { routine Day { pick: [Doze] } }
activity Doze { on run { wait 1e9 } }
character Walker
while true { Walker.walkTo([20, 0]); Walker.walkTo([0, 0]) }
)";

/// Twelve solid houses on three streets, each with a mark at its door.
std::string townSet() {
    std::string set = "set Town {\nfloor: [[-45, -35], [45, -35], [45, 35], [-45, 35]]\n"
                      "mark Well { at: [0, 0, 0] }\nmark Market { at: [-40, 0, 15] }\n";
    std::string doors;
    for (int i = 0; i < 12; ++i) {
        const int x = i % 4 * 20 - 30, z = i / 4 * 15 - 22;
        set += cat("prop House", i, " { at: [", x, ", 0, ", z, "], size: [10, 5, 8], solid: true }\n");
        set += cat("mark Door", i, " { at: [", x, ", 0, ", z + 5, "] }\n");
        doors += cat(i == 0 ? "" : ", ", "Door", i);
    }
    return cat(set, "}\nlet doors = [", doors, "]\n");
}

void require(bool holds, const std::string& what) {
    if (holds) return;
    std::fprintf(stderr, "bench_town: %s\n", what.c_str());
    std::exit(1);
}

std::unique_ptr<world::Story> storyOf(std::string text, int people) {
    for (int i = 0; i < people; ++i) text += cat("character P", i, " { lives: true, cast: Folk }\n");
    world::MadeStory made = world::makeStory({"town.troupe", std::move(text)});
    require(made.story != nullptr, made.diagnostics.empty() ? "" : describe(made.diagnostics[0]));
    return std::move(made.story);
}

double processorSeconds() {
    return static_cast<double>(std::clock()) / CLOCKS_PER_SEC;
}

double bytesInUse() {
    const struct mallinfo2 heap = mallinfo2();
    return static_cast<double>(heap.uordblks + heap.hblkhd);
}

void pass(world::World& world, Millis time) {
    require(world.advance(time, noBudget) == world::Progress::Reached, "the story stopped");
    std::ignore = world.takeEvents();
}

/// From 07:00 to 09:00, which takes in the rush for the well and the rush for the market. Gives the seconds it took.
double runTown(int people, bool withEvents) {
    constexpr int storySeconds = 1106;
    const double before = bytesInUse();
    const auto story = storyOf(cat(townSet(), townLife), people);
    const double withStory = bytesInUse();
    world::World world(*story);
    world.systems().runtime.reporting = withEvents;
    require(static_cast<bool>(world.start()), "the story did not start");
    double seconds = 0, most = 0, walking = 0;
    for (int second = 0; second < storySeconds; ++second) {
        const double began = processorSeconds();
        pass(world, Millis{1000});
        seconds += processorSeconds() - began;
        walking += static_cast<double>(world.systems().stage.walkers.size());
        if (second % 50 == 0) most = std::max(most, bytesInUse());
    }
    std::printf(
        "%6d characters, events %-3s: %6.0f times real time, %2.0f%% walking, bytes each: %4.0f world + %3.0f story\n",
        people, withEvents ? "on" : "off", storySeconds / seconds, 100 * walking / storySeconds / people,
        (most - withStory) / people, (withStory - before) / people);
    return seconds;
}

/// One other character walks all the while, so that the frames are not empty.
double nanosecondsAFrame(int people) {
    constexpr int frames = 400'000;
    const auto story = storyOf(std::string(waitingLife), people);
    world::World world(*story);
    require(static_cast<bool>(world.start()), "the story did not start");
    pass(world, Millis{1000});
    double least = 1e9;
    for (int run = 0; run < 5; ++run) {
        const double began = processorSeconds();
        for (int frame = 0; frame < frames; ++frame) pass(world, Millis{17});
        least = std::min(least, processorSeconds() - began);
    }
    return least * 1e9 / frames;
}

} // namespace

int main(int count, char** arguments) {
    const int people = static_cast<int>(parseUnsigned(count > 1 ? arguments[1] : "").value_or(10'000));
    require(people >= 10, "a town needs at least 10 characters");
    const double small = runTown(people / 10, false);
    const double large = runTown(people, false);
    std::printf("Ten times as many cost %.1f times as much\n", large / small);
    runTown(people, true);
    const double few = nanosecondsAFrame(100);
    const double many = nanosecondsAFrame(people * 10);
    std::printf("A frame takes %.0f ns with 100 waiting characters and %.0f ns with %d: %.2f times\n", few, many,
                people * 10, many / few);
}
