// Poses 1,000 bodies of 30 joints, from sampling to stored matrices: by the scalar reference, by each vector path, and
// in floats with cglm. All do the same work on the same clips, and the float version is checked against the integers.
#include "base/random.hpp"
#include "poses_float.hpp"

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <ctime>
#include <functional>

using namespace troupe;
using namespace troupe::rig;

namespace {

constexpr std::size_t bodyCount = 1000;
constexpr std::uint16_t jointCount = 30;
constexpr std::uint32_t clipCount = 4;
constexpr std::uint32_t keyCount = 61;
constexpr std::uint32_t keyInterval = 33'333;

/// A spine of six, and four limbs of six. Every joint swings in every clip, and the hips bob.
Model makeModel(Random& chance) {
    Model model{.millimetresPerUnit = 0.05, .height = 34000};
    const auto offset = [&] { return static_cast<std::int16_t>(chance.below(6001) - 3000); };
    for (std::uint16_t i = 0; i < jointCount; ++i) {
        const int parent = i % 6 != 0 ? i - 1 : i < 18 ? 4 : 1;
        model.parts.push_back({"", static_cast<std::uint16_t>(parent), {offset(), offset(), offset()}});
    }
    for (std::uint32_t i = 0; i < clipCount; ++i) {
        Clip& clip = model.clips.emplace_back();
        for (std::uint32_t key = 0; key < keyCount; ++key) clip.times.push_back(key * keyInterval);
        for (std::uint16_t part = 0; part < jointCount; ++part) {
            Channel& channel = clip.channels.emplace_back(Channel{part});
            const double around = chance.fraction() * 6.28;
            const double up = chance.fraction() * 3.14;
            for (std::uint32_t key = 0; key < keyCount; ++key) {
                const double half = 0.4 * std::sin(key * 0.2 + around);
                const auto fixed = [](double x) { return static_cast<std::int16_t>(std::lround(x * one)); };
                const double s = std::sin(half);
                channel.turns.push_back({fixed(s * std::sin(up) * std::cos(around)), fixed(s * std::cos(up)),
                                         fixed(s * std::sin(up) * std::sin(around)), fixed(std::cos(half))});
                if (part == 1) channel.offsets.push_back({0, fixed(4 + half / 4), 0});
            }
        }
    }
    return model;
}

struct Contender {
    std::string name;
    std::function<void()> run;
    double seconds = 1e9;
};

/// The contenders take turns, and each keeps its best processor time.
void race(std::vector<Contender>& contenders) {
    constexpr int frames = 10;
    for (int round = 0; round < 25; ++round) {
        for (Contender& contender : contenders) {
            const std::clock_t start = std::clock();
            for (int frame = 0; frame < frames; ++frame) contender.run();
            const double taken = static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC / frames;
            contender.seconds = std::min(contender.seconds, taken);
        }
    }
}

bool measure(const char* title, const Model& model, std::size_t layersEach, Random& chance) {
    const Armature armature(model);
    std::vector<bench::Body> bodies(bodyCount);
    for (bench::Body& body : bodies) {
        body.facing = static_cast<std::int16_t>(chance.below(4096));
        body.position = {static_cast<std::int32_t>(chance.below(160'000)), 0, 0};
        for (std::size_t i = 0; i < layersEach; ++i) {
            body.plays.push_back({static_cast<std::uint32_t>(chance.below(clipCount)),
                                  static_cast<std::uint32_t>(chance.below((keyCount - 1) * keyInterval)),
                                  i == 0 ? one : static_cast<std::int32_t>(1 + chance.below(one - 1))});
        }
    }
    std::vector<Pose> poses(bodyCount, {&model, model.millimetresPerUnit, std::vector<PosedPart>(jointCount)});
    std::vector<Sampling> layers(bodyCount * layersEach);
    std::vector<PoseJob> jobs(bodyCount);
    const std::int32_t unit = jobUnitOf(model.millimetresPerUnit);
    const auto inIntegers = [&](auto pose) {
        return [&, pose] {
            for (std::size_t i = 0; i < bodyCount; ++i) {
                const std::span own = std::span(layers).subspan(i * layersEach, layersEach);
                for (std::size_t j = 0; j < layersEach; ++j) {
                    const bench::Play& play = bodies[i].plays[j];
                    own[j] = samplingAt(model, play.clip, play.microseconds);
                    own[j].weight = play.weight;
                }
                jobs[i] = {nullptr, own,      {}, matrixOfAngles({0, bodies[i].facing, 0}), bodies[i].position,
                           unit,    &poses[i]};
            }
            pose(armature, jobs);
        };
    };
    bench::FloatPoser floats(model, bodyCount);
    std::vector<Contender> contenders{{"scalar reference", inIntegers(poseOneByOne)},
                                      {"floats on cglm", [&] { floats.pose(bodies); }}};
    for (const VectorPath& path : vectorPaths()) contenders.push_back({"lanes, " + path.name, inIntegers(path.pose)});
    race(contenders);

    std::printf("%s\n", title);
    for (const Contender& each : contenders) {
        std::printf("  %-18s %7.3f ms a frame  %5.2f times the scalar  %5.2f times cglm\n", each.name.c_str(),
                    each.seconds * 1000, contenders[0].seconds / each.seconds, contenders[1].seconds / each.seconds);
    }
    double worst = 0;
    for (std::size_t i = 0; i < bodyCount * jointCount; ++i) {
        const Long3& joint = poses[i / jointCount].parts[i % jointCount].joint;
        for (std::size_t axis = 0; axis < 3; ++axis)
            worst = std::max(worst, std::abs(joint[axis] / double{finePerMillimetre} - floats.joint(i, axis)));
    }
    std::printf("  the floats and the integers differ by at most %.2f mm\n", worst);
    return worst < 10;
}

} // namespace

int main() {
    Random chance{1};
    const Model model = makeModel(chance);
    const bool single = measure("1,000 bodies of 30 joints, each playing one clip", model, 1, chance);
    return measure("The same, each fading between two clips", model, 2, chance) && single ? 0 : 1;
}
