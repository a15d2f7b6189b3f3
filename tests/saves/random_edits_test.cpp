#include "formats/yarn/import.hpp"
#include "saves/editor.hpp"
#include "saves/playing.hpp"
#include "script/vm/fibers.hpp"

namespace troupe::testing {
namespace {

struct Counts {
    std::size_t tried[std::size(editNames)] = {};
    std::size_t sameLine = 0;
    /// At an identical line, which an equally small edit would have made the right one.
    std::size_t twinLine = 0;
    std::size_t reworded = 0;
    std::size_t nextStatement = 0;
    std::size_t refused = 0;

    void print(const char* what) const {
        std::printf("%s: %zu at the same line, %zu at its indistinguishable twin, %zu at the reworded line, %zu at the "
                    "next statement, %zu refused\n",
                    what, sameLine, twinLine, reworded, nextStatement, refused);
        for (std::size_t i = 0; i < std::size(editNames); ++i) EXPECT_GT(tried[i], 0U) << editNames[i];
    }
};

/// Where the innermost frame of the main fiber stands.
Place placeOfMain(const world::World& world) {
    const script::Runtime& runtime = world.systems().runtime;
    const auto frames = script::framesOf(runtime.program, runtime.fibers[runtime.mainFiber.index]);
    return runtime.program.sources.placeOf(runtime.program[script::nodeOf(runtime.program, frames.back())].position);
}

Script numbered(const std::string& text, const script::Program& program) {
    Script script;
    for (const std::string_view line : split(text, '\n')) script.push_back({script.size() + 1, std::string(line)});
    for (const script::Text& each : program.texts) {
        ScriptLine& line = script[program.sources.placeOf(each.position).line - 1];
        line.spoken = each.role == script::Text::Role::Line && !each.computed &&
                      line.text.find_first_of("{};") == std::string::npos &&
                      line.text.find("//") == std::string::npos && !trim(line.text).starts_with("at ") &&
                      !trim(line.text).starts_with("then ");
    }
    return script;
}

/// The fewest lines to take out and put in.
std::size_t editDistance(std::span<const ScriptLine> a, std::span<const ScriptLine> b) {
    for (; !a.empty() && !b.empty() && trim(a[0].text) == trim(b[0].text); b = b.subspan(1)) a = a.subspan(1);
    for (; !a.empty() && !b.empty() && trim(a.back().text) == trim(b.back().text); b = b.first(b.size() - 1))
        a = a.first(a.size() - 1);
    std::vector<std::size_t> common(b.size() + 1);
    for (const ScriptLine& line : a)
        for (std::size_t j = 0, diagonal = 0; j < b.size(); ++j)
            diagonal = std::exchange(
                common[j + 1], trim(line.text) == trim(b[j].text) ? diagonal + 1 : std::max(common[j], common[j + 1]));
    return a.size() + b.size() - 2 * common.back();
}

/// Whether the smallest edit between the two texts could just as well have taken line `from` to line `to`.
bool couldBeTheSameLine(std::span<const ScriptLine> before, std::size_t from, std::span<const ScriptLine> after,
                        std::size_t to) {
    return trim(before[from].text) == trim(after[to].text) &&
           editDistance(before.first(from), after.first(to)) +
                   editDistance(before.subspan(from + 1), after.subspan(to + 1)) ==
               editDistance(before, after);
}

/// Whether the fiber stands at the start of the first statement, or end of a block, from that line on.
bool startsAtLine(const world::World& world, std::size_t line) {
    const script::Runtime& runtime = world.systems().runtime;
    const script::Sources::Entry& file = runtime.program.sources.entries()[0];
    const script::Node* first = nullptr;
    for (const script::Node& node : runtime.program.nodes)
        if (node.position.index >= file.lineStarts[line] && (!first || node.position < first->position)) first = &node;
    const script::Fiber& fiber = runtime.fibers[runtime.mainFiber.index];
    return first && fiber.atNode && fiber.next == first->start;
}

void checkEdit(const Script& before, std::size_t waiting, const std::string& save, Edit edit, const Editor& editor,
               Counts& counts) {
    const Scratch folder;
    folder.write("other.troupe", textOf(editor.other));
    const auto edited = formats::loadStory(folder.write("main.troupe", textOf(editor.main)));
    ASSERT_TRUE(edited.story) << describeAll(edited.diagnostics);
    ++counts.tried[static_cast<int>(edit)];
    const auto findWaiting = [&](const Script& script) {
        const auto found = std::find_if(script.begin(), script.end(),
                                        [&](const ScriptLine& line) { return line.id == before[waiting].id; });
        return found == script.end() ? nullptr : &*found;
    };
    const ScriptLine* survivor = findWaiting(editor.main) ? findWaiting(editor.main) : findWaiting(editor.other);
    const bool reworded = survivor && edit == Edit::Reword && survivor->text != before[waiting].text;

    world::World world(*edited.story);
    if (const auto loaded = world.load(save, "old.save"); !loaded) {
        ASSERT_FALSE(survivor && !reworded) << describe(loaded.error());
        ++counts.refused;
        return;
    }
    const Place place = placeOfMain(world);
    const ScriptLine& resumed = (place.file.ends_with("other.troupe") ? editor.other : editor.main)[place.line - 1];
    if (&resumed == survivor)
        ++(reworded ? counts.reworded : counts.sameLine);
    else if (!survivor && startsAtLine(world, waiting))
        ++counts.nextStatement;
    else if (editor.other.empty() && couldBeTheSameLine(before, waiting, editor.main, place.line - 1))
        ++counts.twinLine;
    else
        FAIL() << "it went on at line " << place.line << " of\n" << textOf(editor.main);

    tools::Driver driver({.random = true}, 1);
    for (int step = 0; step < 12 && driver.step(world) == tools::Driver::State::Going;) ++step;
    EXPECT_EQ(takeTranscript(world).find("error: "), std::string::npos);
    if (edit == Edit::AddGlobal) {
        EXPECT_EQ(toJson(*world.get("addedGlobal")), "[2]");
    }
}

void editAndLoad(const std::string& text, std::size_t rounds, Counts& counts) {
    const auto loaded = formats::storyFromText(text);
    ASSERT_TRUE(loaded.story) << describeAll(loaded.diagnostics);
    const Script before = numbered(text, *loaded.story->program);
    std::vector<std::pair<std::size_t, std::string>> saves;
    for (std::uint64_t seed = 0; seed < 3; ++seed) {
        world::World world(*loaded.story, {.seed = seed});
        ASSERT_TRUE(world.start());
        tools::Driver driver({.random = true}, seed);
        for (int step = 0; step < 200 && driver.step(world) == tools::Driver::State::Going; ++step)
            if (world.settled() && world.systems().runtime.isAlive(world.systems().runtime.mainFiber))
                saves.emplace_back(placeOfMain(world).line - 1, world.save());
    }
    ASSERT_FALSE(saves.empty());
    Random random = Random::stream(0, text);
    for (std::size_t round = 0; round < rounds && !::testing::Test::HasFailure(); ++round) {
        const auto& [waiting, save] = saves[random.below(saves.size())];
        const auto edit = static_cast<Edit>(round % std::size(editNames));
        SCOPED_TRACE(cat(editNames[round % std::size(editNames)], ", waiting at line ", waiting + 1, ": ",
                         before[waiting].text));
        if (Editor editor(before, waiting, random); editor.apply(edit))
            checkEdit(before, waiting, save, edit, editor, counts);
    }
}

/// One file with no import, and with or without its line ids.
std::string joined(const std::vector<std::string>& files, bool keepsIds) {
    std::string text;
    for (const std::string& file : files) {
        for (const std::string_view line : split(file, '\n')) {
            const std::size_t tag = keepsIds ? std::string_view::npos : line.find(" #line:");
            if (line.starts_with("import ")) continue;
            text +=
                cat(line.substr(0, tag),
                    line.substr(std::min(line.size(), tag == std::string_view::npos ? tag : line.find(' ', tag + 1))),
                    "\n");
        }
    }
    return text;
}

TEST(RandomEdits, SavesOfRealStoriesGoOnAtTheRightLine) {
    TROUPE_NEEDS_CORPUS();
    Counts counts;
    for (const char* name : {"ferris", "ghosty-lads", "space-journey", "feature-tour"}) {
        std::vector<formats::YarnFile> yarn;
        for (const auto& path : formats::filesUnder(corpusFolder() / "yarn-stories" / name, ".yarn"))
            yarn.push_back({path.filename().string(), *formats::readText(path, formats::mebibyte)});
        std::vector<std::string> files;
        // The main file, which starts the story, goes last.
        for (const formats::ImportedFile& file : formats::importYarn(yarn, "").files)
            files.insert(files.begin(), file.text);
        for (const bool keepsIds : {true, false}) editAndLoad(joined(files, keepsIds), 132, counts);
    }
    counts.print("Yarn stories");
}

TEST(RandomEdits, SavesOfTheExampleGoOnAtTheRightLine) {
    Counts counts;
    editAndLoad(*formats::readText(sourceFolder() / "examples/lighthouse/main.troupe", formats::mebibyte), 330, counts);
    counts.print("lighthouse");
}

TEST(RandomEdits, SavesAmongIdenticalLinesGoOnAtTheRightLine) {
    Counts counts;
    Random random{7};
    for (int story = 0; story < 12; ++story) {
        const auto lines = [&](std::uint64_t most) {
            std::string text;
            for (std::uint64_t left = 1 + random.below(most); left > 0; --left)
                text += random.below(8) == 0                    ? cat("\"Line ", random.next(), ".\"\n")
                        : story % 2 == 0 || random.below(3) > 0 ? "\"Knock.\"\n"
                                                                : "\"Who?\"\n";
            return text;
        };
        std::string body;
        for (int part = 0; part < 3; ++part) {
            body += lines(12) + "choice {\n";
            for (const char* option : {"Again", "Wait"}) body += cat("option \"", option, "\" {\n", lines(4), "}\n");
            body += "}\n";
        }
        editAndLoad(cat("scene door {\n", body, lines(6), "}\ndoor()\n"), 110, counts);
    }
    counts.print("identical lines");
}

} // namespace
} // namespace troupe::testing
