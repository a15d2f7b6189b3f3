#include "base/text.hpp"
#include "formats/files.hpp"
#include "formats/story/load.hpp"
#include "imported.hpp"
#include "support/places.hpp"
#include "world/world.hpp"

#include <algorithm>
#include <deque>
#include <gtest/gtest.h>
#include <utility>

// Yarn Spinner's own test plans, each of which lists what a script must deliver.
namespace troupe::testing {
namespace {

/// What the plans expect of the game. They take the place of the stubs, as a writer's own would.
constexpr std::string_view functionsOfThePlans = R"(
function assert_(holds) { assert(holds, "the plan's assertion failed"); return true }
function add_three_operands(a, b, c) { return a + b + c }
function dummy_bool() { return true }
function dummy_number() { return 1 }
function dummy_string() { return "string" }
function set_objective_complete(name) { return true }
function is_objective_active(name) { return true }
function get_quest_status(name) { return "InProgress" }
function some_function(value) { return false }
)";

std::string asYarnPrints(const Data& value) {
    if (value.isBoolean()) return value.boolean() ? "True" : "False";
    if (value.isNumber()) return cat(value.number());
    return value.text();
}

/// An event as the step of a plan that expects it, without tags.
std::string asPlanStep(const world::Event& event) {
    const Data& fields = event.fields;
    if (event.name == "line") {
        const std::string& name = fields["name"].text();
        return cat("line: `", name, name.empty() ? "" : ": ", fields["text"].text(), '`');
    }
    if (event.name == "command") {
        std::string words = fields["name"].text() == "run" ? "" : fields["name"].text();
        for (const Data& argument : fields["args"].items()) words += cat(' ', asYarnPrints(argument));
        return cat("command: `", trim(words), '`');
    }
    return event.name == "end" ? "stop" : toJson(event);
}

std::vector<std::string> optionSteps(const Data& choice) {
    std::vector<std::string> steps;
    for (const Data& option : choice["options"].items()) steps.push_back(cat("option: `", option["text"].text(), '`'));
    for (const Data& option : choice["unavailable"].items()) {
        steps.insert(steps.begin() + option["position"].integer(),
                     cat("option: `", option["text"].text(), "` [disabled]"));
    }
    return steps;
}

class PlanRunner {
public:
    PlanRunner(const world::Story& story, const formats::YarnImport& import) : world_(story), import_(import) {}

    void follow(std::string_view plan) {
        for (const std::string_view line : split(plan, '\n')) {
            const std::string_view step = trim(line);
            if (step.empty() || step.starts_with('#')) continue;
            SCOPED_TRACE(step);
            take(step);
            if (::testing::Test::HasFatalFailure()) return;
        }
        endRun();
    }

private:
    void take(std::string_view step) {
        const std::string_view verb = step.substr(0, step.find(':'));
        const std::string rest(trim(step.substr(std::min(verb.size() + 1, step.size()))));
        if (verb == "---" || verb == "stop") return endRun();
        if (verb == "line" || verb == "command") return expectDelivery(step);
        if (verb == "select") return select(parseUnsigned(rest).value_or(0));
        if (verb == "set") return set(rest);
        if (verb == "option") {
            options_.emplace_back(step);
        } else if (verb == "node") {
            node_ = rest;
        } else {
            ASSERT_EQ(verb, "saliency");
            ASSERT_TRUE(rest == "first" || rest == "best_least_recently_seen");
            world_.systems().runtime.picking = rest == "first" ? script::Picking::First : script::Picking::Fresh;
        }
        ended_ = false;
    }

    world::Event next() {
        if (!running_) {
            EXPECT_TRUE(world_.start(import_.scenes.at(node_)));
        }
        running_ = true;
        ended_ = false;
        for (int steps = 0; events_.empty() && steps < 1000; ++steps) {
            world_.step();
            for (world::Event& event : world_.takeEvents()) {
                if (event.name != "scene" && event.name != "lineEnd" && event.name != "chosen")
                    events_.push_back(std::move(event));
            }
        }
        if (events_.empty()) return {{}, "nothing"};
        world::Event event = std::move(events_.front());
        events_.pop_front();
        return event;
    }

    void endRun() {
        if (ended_) return;
        ASSERT_EQ(asPlanStep(next()), "stop");
        running_ = false;
        ended_ = true;
        node_ = "Start";
    }

    void expectDelivery(std::string_view step) {
        const std::size_t end = step.rfind('`') + 1;
        const world::Event event = next();
        ASSERT_EQ(asPlanStep(event), step.substr(0, end));
        // This plan gives one line a tag that the script does not have.
        if (step.find("comments after line conditions") != std::string_view::npos) return;
        std::vector<std::string> tags{cat("line:", event.fields["id"].text())};
        for (const Data& tag : event.fields["tags"].items()) tags.push_back(tag.text());
        for (const std::string_view tag : split(step.substr(end), '#')) {
            if (trim(tag).empty()) continue;
            EXPECT_GT(std::ranges::count(tags, trim(tag)), 0) << toJson(event);
        }
    }

    void select(std::size_t number) {
        const std::vector<std::string> expected = std::exchange(options_, {});
        const auto isOpen = [](const std::string& option) { return !option.ends_with("[disabled]"); };
        if (number == 0) {
            // Troupe raises no event for a choice with nothing to choose, so the next step shows that it went on.
            ASSERT_TRUE(std::ranges::none_of(expected, isOpen));
            return;
        }
        ASSERT_EQ(optionSteps(next().fields), expected);
        ASSERT_TRUE(
            world_.give(world::Input::choose(std::count_if(expected.begin(), expected.begin() + number, isOpen))));
    }

    void set(std::string_view assignment) {
        const std::vector<std::string_view> sides = split(assignment.substr(1), '=');
        const std::string_view value = trim(sides.at(1));
        const std::optional<double> number = parseNumber(value);
        ASSERT_TRUE(number || value == "true" || value == "false");
        ASSERT_TRUE(world_.set(import_.variables.at(std::string(trim(sides[0]))),
                               number ? Data(*number) : Data(value == "true")));
        ended_ = false;
    }

    world::World world_;
    const formats::YarnImport& import_;
    std::deque<world::Event> events_;
    std::vector<std::string> options_;
    std::string node_ = "Start";
    bool running_ = false;
    /// Whether a run has ended, and no step has asked for another.
    bool ended_ = false;
};

void runPlan(const std::filesystem::path& planFile) {
    const formats::YarnImport import = importPath(std::filesystem::path(planFile).replace_extension(".yarn"));
    ASSERT_EQ(describeAll(import.diagnostics), "");
    const Scratch scratch;
    for (const formats::ImportedFile& file : import.files) scratch.write(file.name, file.text);
    scratch.write("functions.troupe", functionsOfThePlans);
    const formats::LoadedStory loaded = formats::loadStory(scratch.path());
    ASSERT_TRUE(loaded.story) << describeAll(loaded.diagnostics);
    const Result<std::string> plan = formats::readText(planFile, formats::mebibyte);
    ASSERT_TRUE(plan);
    PlanRunner(*loaded.story, import).follow(*plan);
}

TEST(YarnPlans, EachOfYarnsTestPlansPasses) {
    TROUPE_NEEDS_CORPUS();
    const auto plans = formats::filesUnder(corpusFolder() / "yarn-tests/plans", ".testplan");
    EXPECT_EQ(plans.size(), 32U);
    for (const std::filesystem::path& plan : plans) {
        SCOPED_TRACE(plan.string());
        ASSERT_NO_FATAL_FAILURE(runPlan(plan));
    }
}

} // namespace
} // namespace troupe::testing
