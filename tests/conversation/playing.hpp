#pragma once

#include "base/text.hpp"
#include "formats/sound/sound_file.hpp"
#include "formats/story/load.hpp"
#include "support/places.hpp"
#include "talk/faces.hpp"
#include "world/world.hpp"

#include <gtest/gtest.h>

namespace troupe::talk {

using namespace std::chrono_literals;
using Texts = std::vector<std::string>;

/// A story in a folder of its own, played in real time as a window would play it.
class Playing : public ::testing::Test {
protected:
    void giveVoice(const std::string& name, Millis length) const {
        folder.write(cat("voice/", name, ".wav"),
                     formats::encodeWav(std::vector<std::int16_t>(length.count() * 8), 8000, 1));
    }

    /// Penny and Otto are declared unless the script does that.
    void play(const std::string& script, world::Settings settings = {}) {
        std::string cast;
        for (const char* name : {"character Penny", "character Otto"})
            if (script.find(name) == std::string::npos) cast += cat(std::string_view(name), '\n');
        folder.write("main.troupe", cast + script);
        loaded = formats::loadStory(folder.path());
        for (const Diagnostic& diagnostic : loaded.diagnostics) ADD_FAILURE() << describe(diagnostic);
        if (!loaded.story) throw std::runtime_error("the story did not load");
        settings.eagerCollection = true;
        world = std::make_unique<world::World>(*loaded.story, settings);
        EXPECT_TRUE(world->start());
        pass(0ms);
    }

    void pass(Millis time) {
        for (world::Progress progress = world->advance(time); progress == world::Progress::Busy;)
            progress = world->advance(0ms);
        for (world::Event& event : world->takeEvents()) events.push_back(std::move(event));
    }
    void give(const world::Input& input) {
        EXPECT_TRUE(world->give(input));
        pass(0ms);
    }
    void key(const std::string& name) { give(world::Input::key(name)); }
    void choose(int number) { give(world::Input::choose(number)); }
    void click(double x = 640, double y = 200) { give({.kind = world::Input::Kind::Click, .x = x, .y = y}); }

    [[nodiscard]] Talk& talk() const { return world->systems().talk; }
    [[nodiscard]] CloseUpView view() const { return closeUpViewOf(talk(), heardNow(talk()), nullptr); }
    [[nodiscard]] Face face() const { return view().portraits.at(0).face; }
    [[nodiscard]] Texts heard() const {
        Texts texts;
        for (const Heard& each : heardNow(talk())) texts.push_back(each.line.text);
        return texts;
    }
    [[nodiscard]] std::string subtitle() const {
        const std::optional<std::size_t> index = view().subtitle;
        return index ? heard()[*index] : "";
    }
    /// One field of each event of that name so far.
    [[nodiscard]] Texts logged(std::string_view event, std::string_view field = "text") const {
        Texts texts;
        for (const world::Event& each : events)
            if (each.name == event)
                texts.push_back(each.fields[field].isText() ? each.fields[field].text() : toJson(each.fields[field]));
        return texts;
    }

    testing::Scratch folder;
    formats::LoadedStory loaded;
    std::unique_ptr<world::World> world;
    std::vector<world::Event> events;
};

} // namespace troupe::talk
