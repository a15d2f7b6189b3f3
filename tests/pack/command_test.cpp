#include "packs.hpp"
#include "sound/sounds.hpp"

#include <set>

namespace troupe::testing {
namespace {

namespace fs = std::filesystem;

std::string built(const fs::path& story, const Scratch& out) {
    std::string file = out.path() / "story.troupack";
    const formats::Finished run = runTroupe({"build", story, "-o", file});
    EXPECT_EQ(run.status, 0) << run.err;
    return file;
}

/// What a verb prints, and the file that it writes in place of `OUT.*`.
std::string resultOf(const std::string& story, std::vector<std::string> call) {
    const Scratch out;
    std::string written;
    for (std::string& word : call)
        if (word.starts_with("OUT.")) word = out.path() / (written = word);
    call.insert(call.begin() + 1, story);
    const formats::Finished run = runTroupe(call);
    EXPECT_EQ(run.status, 0) << run.err;
    return run.out + (written.empty() ? "" : out.read(written));
}

void expectAlike(const std::string& source, const std::string& packed, const std::vector<std::string>& call) {
    const std::string wanted = resultOf(source, call);
    EXPECT_FALSE(wanted.empty());
    EXPECT_TRUE(resultOf(packed, call) == wanted) << source << ": " << ::testing::PrintToString(call);
}

std::vector<std::string> exampleNames() {
    std::vector<std::string> names;
    for (const fs::path& entry : fs::directory_iterator(sourceFolder() / "examples"))
        if (entry.extension() == ".troupe" || exists(entry / "main.troupe")) names.push_back(entry.filename());
    std::sort(names.begin(), names.end());
    return names;
}

std::vector<std::string> namesOfKind(const std::string& bytes, std::string_view kind) {
    const world::Pack opened = got(world::Pack::open(bytes));
    std::vector<std::string> names;
    for (const world::PackSection& section : opened.sectionsOf(kind)) names.emplace_back(section.name);
    return names;
}

} // namespace

TEST(Packed, EveryExampleHasTheTraceSaveAndPixelsOfItsFolder) {
    for (const std::string& name : exampleNames()) {
        const Scratch out;
        const fs::path source = sourceFolder() / "examples" / name;
        const std::string packed = built(source, out);
        const fs::path replay = source / "walkthrough.replay";
        const std::string flag = exists(replay) ? "--input" : "--choose";
        const std::string answers = exists(replay) ? replay.string() : "random";
        expectAlike(source, packed, {"run", flag, answers, "--until", "300", "--trace", "--save", "OUT.save"});
        expectAlike(source, packed, {"render", flag, answers, "--at", "2", "--size", "320x180", "-o", "OUT.png"});
    }
}

TEST(Packed, EveryVerbGivesWhatItDoesForTheFolder) {
    const Scratch out;
    const std::string packed = built(smallStory(), out);
    for (const char* locale : {"en", "fr"}) {
        expectAlike(smallStory(), packed, {"run", "--choose", "1", "--locale", locale, "--trace"});
        expectAlike(smallStory(), packed, {"render", "--choose", "1", "--locale", locale, "-o", "OUT.wav"});
        expectAlike(smallStory(), packed,
                    {"render", "--choose", "1", "--locale", locale, "--sheet", "--size", "96x64", "-o", "OUT.png"});
    }
    expectAlike(smallStory(), packed, {"run", "--choose", "1", "--watch", "coins"});
    EXPECT_SAYS(runTroupe({"play", packed, "--text"}, "1\n").out, "That leaves 1.");
    EXPECT_SAYS(resultOf(packed, {"explore"}), "ending");
    EXPECT_SAYS(resultOf(packed, {"disasm"}), "coins");
    EXPECT_EQ(resultOf(packed, {"check"}), "0 errors, 0 warnings\n");
    EXPECT_SAYS(resultOf(packed, {"inspect"}), R"({"kind":"sprite","name":"art/mara",)");
    EXPECT_SAYS(runTroupe({"--version"}).out, cat("pack format ", world::packFormat));
}

TEST(Packed, AnEditIsCheckedAgainstThePackThatWasShipped) {
    const Scratch story;
    story.write("main.troupe", "goto a\nscene a { \"One.\"\n\"Two.\" }\n");
    const std::string shipped = built(story.path(), story);
    EXPECT_EQ(runTroupe({"check", story.path(), "--against", shipped}).status, 0);
    story.write("main.troupe", "print 1\n");
    EXPECT_TRUE(refused(runTroupe({"check", story.path(), "--against", shipped}), 1, "main.troupe"));
}

TEST(Packed, VerbsThatNeedTheSourceSaySo) {
    const Scratch out;
    const std::string packed = built(sourceFolder() / "examples/harbour.troupe", out);
    const std::vector<std::string> calls[] = {
        {"voice", packed}, {"lines", "tag", packed}, {"test", packed}, {"build", packed, "-o", out.path() / "again"}};
    for (const auto& call : calls) EXPECT_TRUE(refused(runTroupe(call), 1, "needs the story's own files"));
}

TEST(Packed, YarnKeepsItsNamesAndPlacesButNotItsFolder) {
    const Scratch story, out;
    story.write("talk/inn.yarn",
                "title: Start\n---\n<<declare $gold = 1>>\nHost: You have {$gold}.\n<<jump Back_Room>>\n===\n"
                "title: Back_Room\n---\nHost: {1 % ($gold - 7)} here.\n===\n");
    const std::string packed = built(story.path(), out);
    expectAlike(story.path(), packed, {"run", "--set", "gold=5", "--trace"});
    expectAlike(story.path(), packed, {"run", "--start", "Back_Room"});
    const std::string bytes = out.read("story.troupack");
    const world::MadeStory made = got(world::Pack::open(bytes)).story();
    std::set<std::string> origins;
    for (const auto& entry : made.story->program->sources.entries()) {
        EXPECT_FALSE(holds(entry.file.text, story.path().string()));
        for (const auto& [place, line] : entry.file.origins) origins.insert(place.file);
    }
    origins.erase("");
    EXPECT_EQ(origins, std::set<std::string>{"talk/inn.yarn"});
}

TEST(Packed, SceneJsonKeepsItsTranslations) {
    const Scratch story;
    const std::string scene =
        story.write("a.scene.json", replaceAll(R"({'Data':{'RootChunk':{'$type':'scnSceneResource',
        'actors':[{'actorId':{'id':0},'actorName':'A'}], 'entryPoints':[{'name':{'$value':'in'},'nodeId':{'id':1}}],
        'locStore':{'vpEntries':[{'content':'Hello'},{'content':'Konnichiwa'}], 'vdEntries':[
            {'localeId':'en_us','locstringId':{'ruid':'1'},'signature':{'val':'3'},'vpeIndex':0},
            {'localeId':'jp_jp','locstringId':{'ruid':'1'},'signature':{'val':'3'},'vpeIndex':1}]},
        'screenplayStore':{'lines':[{'itemId':{'id':1},'speaker':{'id':0},'locstringId':{'ruid':'1'}}]},
        'sceneGraph':{'HandleId':'g','Data':{'graph':[
            {'$type':'scnSectionNode','nodeId':{'id':1},'sectionDuration':{'stu':2000},
            'events':[{'$type':'scnDialogLineEvent','id':{'id':'1'},'duration':900,'screenplayLineId':{'id':1}}]}]}}}}})",
                                               "'", "\""));
    const std::string packed = built(scene, story);
    expectAlike(scene, packed, {"run", "--trace"});
    EXPECT_EQ(resultOf(packed, {"run", "--locale", "ja"}), "A: Konnichiwa\n");
}

TEST(Packed, CompressedSoundsPlayAsTheyDoFromTheFolder) {
    TROUPE_NEEDS_PROGRAM("ffmpeg", "-version");
    const Scratch story;
    const std::string tone = story.write("tone.wav", toneWav(440, Millis{400}));
    got(formats::runProgram({"ffmpeg", "-i", tone, story.path() / "a.ogg", story.path() / "b.flac", "-write_xing", "0",
                             story.path() / "c.mp3"}));
    story.write("main.troupe", R"(sound.play("a.ogg"); sound.play("b.flac"); sound.play("c.mp3"); wait(1))");
    const std::string packed = built(story.path(), story);
    EXPECT_EQ(namesOfKind(story.read("story.troupack"), pack::soundKind).size(), 3);
    expectAlike(story.path(), packed, {"render", "-o", "OUT.wav"});
}

TEST(Packed, TheBytesDoNotDependOnWhereTheStoryIsOrHowItIsNamed) {
    const StoryCopy copy;
    const std::string bytes = packOf(smallStory());
    for (const fs::path& way : {copy.path() / "main.troupe", fs::relative(copy.path()), copy.path() / "art/../"})
        EXPECT_TRUE(packOf(way) == bytes) << way;
}

TEST(Packed, OnlySoundsThatTheScriptCouldNameAreShipped) {
    const Scratch story;
    for (const char* name :
         {"Bell.WAV", "take.wav", "steps/1.wav", "steps/2.wav", "sounds/lark.wav", "door.wav", ".old/x.wav"})
        story.write(name, toneWav(440, Millis{20}));
    story.write("main.troupe", R"(let thing = "door"
        sound.play(".\\bell.wav"); sound.play("steps/" + 1 + ".wav"); sound.play(thing + ".wav"))");
    const std::string bytes = packOf(story.path());
    EXPECT_EQ(namesOfKind(bytes, pack::soundKind),
              (std::vector<std::string>{"Bell.WAV", "door.wav", "steps/1.wav", "steps/2.wav"}));
    const world::Pack opened = got(world::Pack::open(bytes));
    EXPECT_TRUE(opened.sound("steps\\..\\./bell.wav") == story.read("Bell.WAV"));
    EXPECT_EQ(opened.sound("../bell.wav"), "");
    EXPECT_EQ(got(opened.soundFormats()).at("door.wav").length(), Millis{20});

    story.write("door.wav", "not a sound");
    EXPECT_TRUE(refused(runTroupe({"build", story.path(), "-o", story.path() / "a.troupack"}), 1, "door.wav"));
}

TEST(Packed, BuildReplacesOnlyAPackAndWritesNothingForAFaultyStory) {
    const Scratch story;
    const std::string script = story.write("main.troupe", "print 1\n");
    EXPECT_TRUE(refused(runTroupe({"build", script, "-o", script}), 1, "will not be replaced"));
    EXPECT_TRUE(refused(runTroupe({"build", script, "-o", story.path()}), 1, "this is a folder"));
    EXPECT_TRUE(refused(runTroupe({"build", script, "-o", "x", "--tolerance", "33"}), 2, "from 0 to 32"));
    const std::string packed = built(script, story);
    story.write("main.troupe", "print 2\n");
    EXPECT_EQ(resultOf(built(script, story), {"run"}), "2\n");
    story.write("main.troupe", "print nothing\n");
    EXPECT_TRUE(refused(runTroupe({"build", script, "-o", packed}), 1, "main.troupe:1"));
    fs::rename(packed, story.path() / "game.dat");
    EXPECT_EQ(resultOf(story.path() / "game.dat", {"run"}), "2\n");
    EXPECT_TRUE(refused(runTroupe({"run", story.write("a.troupack", story.read("game.dat").substr(0, 60))}), 1,
                        "a.troupack: error: the pack is damaged"));
}

} // namespace troupe::testing
