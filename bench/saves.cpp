// Prints the microseconds that a snapshot and restore, and a save and load, take at a story's first choice.
#include "formats/story/load.hpp"
#include "tools/driver.hpp"

#include <cstdio>
#include <ctime>

namespace {

template <typename Work>
double leastMicroseconds(Work work) {
    constexpr int batches = 20, perBatch = 200;
    double least = 1e9;
    for (int batch = 0; batch < batches; ++batch) {
        const std::clock_t start = std::clock();
        for (int i = 0; i < perBatch; ++i) work();
        least = std::min(least, static_cast<double>(std::clock() - start) * 1e6 / CLOCKS_PER_SEC / perBatch);
    }
    return least;
}

} // namespace

int main(int count, char** words) {
    using namespace troupe;
    const formats::LoadedStory loaded = formats::loadStory(count > 1 ? words[1] : ".");
    for (const Diagnostic& each : loaded.diagnostics) std::fputs(describe(each).c_str(), stderr);
    if (!loaded.story) return 1;
    world::World world(*loaded.story);
    bool fine = world.start() && tools::Driver({}, 0).finish(world) == tools::Driver::State::Waiting;
    const std::uint64_t hash = world.hash();
    const double snapshot = leastMicroseconds([&] {
        world.restore(world.snapshot());
        world.advance({});
    });
    const double save = leastMicroseconds([&] { fine = world.load(world.save(), "") && fine; });
    std::printf("%f %f\n", snapshot, save);
    return fine && world.hash() == hash ? 0 : 1;
}
