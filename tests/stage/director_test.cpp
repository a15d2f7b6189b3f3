#include "base/random.hpp"
#include "base/text.hpp"
#include "stage/director.hpp"
#include "stage/played.hpp"
#include "stage/sight.hpp"

#include <algorithm>

namespace troupe::testing {
namespace {

using ShotKind = stage::Shot::Kind;
constexpr Millis lineLength{2000};

std::string talkAmong(const std::vector<int>& speakers) {
    std::string text;
    for (const int speaker : speakers) text += cat("\"Speaker ", speaker, "\" \"Words.\" #lasts:2\n");
    return text + "wait 10";
}

std::vector<int> turnsAtRandom(int people, std::uint64_t seed) {
    Random random{seed};
    std::vector<int> speakers(60);
    for (int& speaker : speakers) speaker = static_cast<int>(random.below(people));
    return speakers;
}

const stage::Figure& figureNamed(const stage::Tableau& tableau, int speaker) {
    const auto found = std::find_if(tableau.figures.begin(), tableau.figures.end(), [&](const stage::Figure& figure) {
        return figure.name == cat("Speaker ", speaker);
    });
    return tableau.figures.at(found - tableau.figures.begin());
}

stage::Vector faceOf(const stage::Figure& figure) {
    return figure.at + stage::Vector{0, figure.height * 0.85, 0};
}

TEST(Director, OpensWideOnBothSpeakersAndThenCutsBetweenThem) {
    Played story(talkAmong({0, 1, 0, 1, 0, 1, 0, 1, 0, 1}));
    EXPECT_EQ(story.tableau().figures.size(), 2U);
    std::vector<ShotKind> shots;
    for (int line = 0; line < 10; ++line, story.advance(lineLength)) {
        shots.push_back(shotOnScreen(story.stage()));
        const stage::Tableau tableau = story.tableau();
        const stage::Projection projection(tableau.camera, {});
        EXPECT_LT(projection.toCameraSpace(faceOf(figureNamed(tableau, 0))).x,
                  projection.toCameraSpace(faceOf(figureNamed(tableau, 1))).x)
            << "the camera crossed the line at " << line;
    }
    EXPECT_EQ(shots.front(), ShotKind::Wide);
    for (const ShotKind kind : {ShotKind::OverShoulder, ShotKind::Two, ShotKind::Single, ShotKind::Close}) {
        EXPECT_NE(std::find(shots.begin(), shots.end(), kind), shots.end());
    }
    story.advance(Millis{3000});
    EXPECT_EQ(shotOnScreen(story.stage()), ShotKind::Wide);
}

TEST(Director, AlwaysShowsTheSpeakersFaceAboveTheTextHoweverManyComeAndGo) {
    for (const int people : {1, 2, 3, 4, 5, 6, 8, 14}) {
        const std::vector<int> speakers = turnsAtRandom(people, people);
        Played story(talkAmong(speakers));
        int closeShots = 0;
        for (const int speaker : speakers) {
            story.advance(lineLength / 2);
            const stage::Tableau tableau = story.tableau();
            const stage::Figure& figure = figureNamed(tableau, speaker);
            const auto face =
                stage::Projection(tableau.camera, {}).project(faceOf(figure)).value_or(stage::Projected{});
            SCOPED_TRACE(cat(people, " people at ", story.world().now().count()));
            EXPECT_LE(tableau.figures.size(), stage::largestCompany);
            EXPECT_NEAR(face.x, 640, 560);
            EXPECT_NEAR(face.y, 250, 150);
            EXPECT_EQ(hitTest(tableau, {}, static_cast<int>(face.x), static_cast<int>(face.y)).actor, figure.id);
            closeShots += shotOnScreen(story.stage()) != ShotKind::Wide ? 1 : 0;
            story.advance(lineLength / 2);
        }
        EXPECT_GE(closeShots, people > 8 ? 10 : 30) << people;
    }
}

TEST(Director, GoesWideAndKeepsAWalkerInThePicture) {
    Played story(R"(
        character Mara { speed: 2 }
        character Otto
        Mara "One." #lasts:2
        Otto "Two." #lasts:2
        Mara.walkTo([-12, 0, 3]))");
    story.advance(lineLength);
    EXPECT_EQ(shotOnScreen(story.stage()), ShotKind::OverShoulder);
    story.advance(lineLength);
    while (!story.world().ended()) {
        const stage::Tableau tableau = story.tableau();
        for (const stage::Figure& figure : tableau.figures)
            EXPECT_TRUE(isVisible(tableau, {tableau.camera, {}}, figure));
        story.advance(Millis{200});
    }
}

TEST(Director, StagingItselfSchedulesNothing) {
    Played story(talkAmong(turnsAtRandom(5, 1)));
    for (int line = 1; line <= 60; ++line, story.advance(lineLength)) {
        ASSERT_EQ(story.stage().runtime.nextDue(), line * lineLength);
    }
}

} // namespace
} // namespace troupe::testing
