#include "base/text.hpp"
#include "explored.hpp"

#include <gtest/gtest.h>

// The search against one that merges nothing and knows nothing of the code.
namespace troupe::testing {
namespace {

/// Writes a story of a few scenes. Each ends in a choice, and only a looping story ever goes back.
class StoryMaker {
public:
    StoryMaker(std::uint64_t seed, bool loops) : random_{seed}, loops_(loops) {}

    std::string story() {
        std::string all = "let p = 0\nlet q = 0\nlet luck = 0\nlet m = map()\nstruct S { x }\nlet s = S(0)\n"
                          "character C { let x = 0 }\nlet who = [C]\nscene a { }\nscene b { }\n"
                          "function over(x, n) { return x > n }\n";
        all += cat("function helper() {\n", statement(1), "}\nlet held = [helper]\non poke {\n", statement(1), "}\n");
        calls_ = true;
        for (int i = 0; i < scenes; ++i) {
            all += cat("scene s", i, " {\nlet mine = ", number(), "\n", statement(0), statement(0), "choice {\n");
            for (int option = 0; option < 2; ++option) {
                all += cat("option ", text(), option == 0 ? "" : oneOf({"", " once", " if " + condition()}), " {\n",
                           statement(1), "if mine == 1 { ", text(), " }\n");
                const auto next = loops_ ? below(scenes + 1) : i + 1 + below(2);
                all += next >= scenes ? cat("exit \"e", below(3), "\"\n}\n") : cat("goto s", next, "\n}\n");
            }
            all += "}\n}\n";
        }
        return all + "send(null, \"poke\")\ngoto s0\n";
    }

private:
    static constexpr int scenes = 4;

    int below(int count) { return static_cast<int>(random_.below(count)); }
    std::string oneOf(std::initializer_list<std::string> all) { return all.begin()[random_.below(all.size())]; }
    std::string text() { return cat("\"t", ++texts_, "\""); }
    std::string variable() { return oneOf({"p", "q", "p", "q", "s.x", "C.x", "who[0].x"}); }
    std::string number() { return oneOf({variable(), "visits(a)", "visits(b)", cat("visits(s", below(scenes), ")")}); }

    std::string condition() {
        const std::string left = number();
        const int limit = below(3);
        return oneOf({cat(left, " == ", limit), cat(left, " > ", limit), cat("over(", left, ", ", limit, ")"),
                      cat(left, " + 1 <= ", limit), cat(left, " % 2 == 1"), "visits(a) > visits(b)", "p == q",
                      "m[\"k\"]", "luck >= 0.75", loops_ ? "!m[\"k\"]" : "clock() > 4"});
    }

    std::string statement(int depth) {
        switch (below(depth > 1 ? 8 : 15)) {
        case 0:
        case 1: return variable() + " += 1\n";
        case 2: return variable() + oneOf({" = 0\n", " = 2\n", " -= 1\n", " = visits(a)\n"});
        case 3:
        case 4: return oneOf({"a()\n", "b()\n", "m[\"k\"] = true\n", "wait 1\n"});
        case 5: return text() + "\n";
        case 6: return calls_ ? oneOf({"helper()\n", "held[0]()\n", "send(null, \"poke\")\n"}) : "a()\n";
        case 7: return cat("assert(", condition(), " or p < 2)\n");
        case 8:
            return oneOf(
                {"luck = random()\n", "q += floor(random() * 2)\n", cat("if random() < 0.25 { ", text(), " }\n")});
        case 9: return cat("pick { case { ", text(), " }; case if ", condition(), " { ", text(), " } }\n");
        case 10: return loops_ ? "b()\n" : cat("async { wait 2\n", statement(2), "}\n");
        default: break;
        }
        const std::string test = condition();
        return cat("if ", test, " {\n", text(), "\n", statement(depth + 1), "}\n");
    }

    Random random_;
    bool loops_;
    bool calls_ = false;
    int texts_ = 0;
};

class BruteForce {
public:
    BruteForce(const world::Story& story, std::size_t mostInputs) : world_(story), mostInputs_(mostInputs) {
        EXPECT_TRUE(world_.start());
        tryMove(world_.snapshot(), 0, 0, {});
    }

    std::set<std::string> shown;
    /// Each with the fewest inputs that lead to it.
    std::map<std::string, std::size_t> results;
    Millis shortest = endOfTime;
    Millis longest{0};
    bool gaveUp = false;

private:
    void tryMove(const std::string& from, std::size_t option, std::size_t inputs, const std::vector<double>& draws) {
        constexpr int mostMoves = 1500;
        // The stories' draws change their outcome only at quarters.
        constexpr std::uint64_t quarters = 4;
        gaveUp = gaveUp || ++moves_ > mostMoves;
        if (gaveUp) return;
        world_.restore(from);
        script::Runtime& runtime = world_.systems().runtime;
        std::size_t drawn = 0;
        std::uint64_t ways = 0;
        runtime.steerDraw = [&](double, std::uint64_t count) {
            if (drawn == draws.size()) ways = count == 0 ? quarters : count;
            return drawn++ < draws.size() ? draws[drawn - 1] : 0;
        };
        if (option > 0) static_cast<void>(world_.give(world::Input::choose(static_cast<std::int64_t>(option))));
        world::Progress progress = world::Progress::Reached;
        while (progress == world::Progress::Reached || progress == world::Progress::Busy) progress = world_.step();
        runtime.steerDraw = nullptr;
        for (std::uint64_t way = 0; way < ways; ++way) {
            std::vector<double> more = draws;
            more.push_back((static_cast<double>(way) + 0.5) / static_cast<double>(ways));
            tryMove(from, option, inputs, more);
        }
        if (ways == 0) arrive(progress, inputs);
    }

    void arrive(world::Progress progress, std::size_t inputs) {
        for (const world::Event& event : world_.takeEvents()) {
            if (event.name == "line") shown.insert(event.fields["text"].text());
            for (const Data& option : event.fields["options"].items()) shown.insert(option["text"].text());
        }
        if (progress == world::Progress::Asking) {
            const std::string here = world_.snapshot();
            const std::size_t options = inputs < mostInputs_ ? world_.prompt()->offered().size() : 0;
            for (std::size_t option = 1; option <= options; ++option) tryMove(here, option, inputs + 1, {});
            return;
        }
        const script::Runtime& runtime = world_.systems().runtime;
        const bool failed = progress == world::Progress::Failed;
        const std::string name = failed ? describe(runtime.lastError.place) : toJson(runtime.toData(runtime.exitName));
        std::size_t& fewest = results.try_emplace(name, inputs).first->second;
        fewest = std::min(fewest, inputs);
        if (failed) return;
        shortest = std::min(shortest, world_.now());
        longest = std::max(longest, world_.now());
    }

    world::World world_;
    std::size_t mostInputs_;
    int moves_ = 0;
};

std::map<std::string, std::size_t> resultsWithin(const tools::explore::Report& report, std::size_t mostInputs) {
    std::map<std::string, std::size_t> results;
    const auto add = [&](const std::string& name, std::size_t inputs) {
        if (inputs > mostInputs) return;
        std::size_t& fewest = results.try_emplace(name, inputs).first->second;
        fewest = std::min(fewest, inputs);
    };
    for (const auto& each : report.endings) add(toJson(each.exit), each.route.inputs);
    for (const auto& each : report.findings)
        if (each.kind < tools::explore::Finding::Kind::Trap) add(describe(each.diagnostic.place), each.route.inputs);
    return results;
}

constexpr std::size_t bruteForceDepth = 6;

TEST(AgainstBruteForce, FiniteStoriesGiveTheSameLinesErrorsEndingsAndTimes) {
    int compared = 0;
    for (std::uint64_t seed = 0; seed < 100; ++seed) {
        const std::string source = StoryMaker(seed, false).story();
        const Explored explored(source);
        const BruteForce brute(*explored.loaded.story, bruteForceDepth);
        if (brute.gaveUp) continue;
        ++compared;
        ASSERT_TRUE(explored.report.complete()) << source;
        std::set<std::string> missed;
        for (const script::Text& text : explored.program().texts)
            if (!brute.shown.contains(std::string(text.source.asText()))) missed.emplace(text.source.asText());
        ASSERT_EQ(explored.missed(), missed) << source;
        ASSERT_EQ(resultsWithin(explored.report, bruteForceDepth), brute.results) << source;
        ASSERT_EQ(explored.report.shortest.value_or(endOfTime), brute.shortest) << source;
        ASSERT_EQ(explored.report.longest.value_or(Millis{0}), brute.longest) << source;
    }
    EXPECT_GT(compared, 75);
}

TEST(AgainstBruteForce, ACompleteSearchOfALoopingStoryMissesNothingThatShortPathsShow) {
    int compared = 0;
    for (std::uint64_t seed = 0; seed < 80; ++seed) {
        const std::string source = StoryMaker(seed, true).story();
        const Explored explored(source, {.states = 500});
        if (!explored.report.complete()) continue;
        const BruteForce brute(*explored.loaded.story, bruteForceDepth);
        if (brute.gaveUp) continue;
        ++compared;
        for (const std::string& text : explored.missed()) ASSERT_FALSE(brute.shown.contains(text)) << text << source;
        ASSERT_EQ(resultsWithin(explored.report, bruteForceDepth), brute.results) << source;
    }
    EXPECT_GT(compared, 20);
}

} // namespace
} // namespace troupe::testing
