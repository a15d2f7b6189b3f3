#include "hosted.hpp"

#include <cstdlib>
#include <new>

namespace {

/// While it is 0 every allocation fails, and while it is negative none does.
long allocationsLeft = -1;
long allocationsHeld = 0;

void* allocateOrFail(std::size_t size) {
    if (allocationsLeft == 0) return nullptr;
    if (allocationsLeft > 0) --allocationsLeft;
    ++allocationsHeld;
    return std::malloc(size);
}

void giveBack(void* memory) {
    if (memory != nullptr) --allocationsHeld;
    std::free(memory);
}

} // namespace

// Not inlined, or GCC takes the free for a mismatch.
[[gnu::noinline]] void* operator new(std::size_t size) {
    if (void* memory = allocateOrFail(size)) return memory;
    throw std::bad_alloc();
}
[[gnu::noinline]] void* operator new(std::size_t size, const std::nothrow_t&) noexcept {
    return allocateOrFail(size);
}
[[gnu::noinline]] void operator delete(void* memory) noexcept {
    giveBack(memory);
}
[[gnu::noinline]] void operator delete(void* memory, std::size_t) noexcept {
    giveBack(memory);
}

namespace troupe::testing {
namespace {

constexpr const char* hungryStory = R"(command door { open(label) }
character Mara
struct Pair { a, b }
let kept = [map(), Pair(1, "two")]
function grow(n) { for let i = 0; i < n; i += 1 { push(kept, "item " + i); array(20000) } return kept }
async { Mara.walkTo([2, 0, 0]) }
Mara "There are [length(kept)]." #lasts:0.1
kept[0]["opened"] = door.open(kept)
choice { option "Go" { grow(8) } })";

/// Plays to the end through most of the API, and gives the first failure.
TroupeStatus playHungrily(TroupeWorld* world, const TroupeStory* story) {
    const TroupeEvent* event = nullptr;
    const TroupeValue* value = nullptr;
    const TroupeActor* actor = nullptr;
    const void* bytes = nullptr;
    std::size_t length = 0;
    TroupeStatus status = TROUPE_OK;
    const auto fine = [&](TroupeStatus given) { return (status = given) >= 0; };
    const bool started = fine(troupe_advance(world, 150, 0)) && fine(troupe_snapshot(world, &bytes, &length)) &&
                         fine(troupe_restore(world, bytes, length)) && fine(troupe_reload(world, story)) &&
                         fine(troupe_get(world, "kept", &value)) && fine(troupe_actor(world, "Mara", &actor)) &&
                         fine(troupe_call(world, "grow", api::Value::json("[2]").get(), &value));
    while (started && fine(troupe_state(world)) && status != TROUPE_ENDED && fine(troupe_advance(world, 5000, 0))) {
        while (fine(troupe_poll(world, &event)) && event != nullptr) {
            if (event->kind == TROUPE_CHOICE && !fine(troupe_choose(world, 0))) break;
            if (event->kind == TROUPE_COMMAND && !fine(troupe_finish(world, event->ticket, event->fields))) break;
        }
        if (status < 0) break;
    }
    return status < 0 ? status : TROUPE_OK;
}

TEST(NoMemory, MakingAStoryCanFailAtAnyAllocation) {
    constexpr int stride = 37;
    int failures = 0;
    const api::Story makesTheStaticTables(hungryStory);
    const long held = allocationsHeld;
    for (long allowed = 0;; allowed += allowed < stride ? 1 : stride, ++failures) {
        TroupeEngine* engine = nullptr;
        TroupeStory* story = nullptr;
        allocationsLeft = allowed;
        TroupeStatus status = troupe_engine_create(&engine);
        if (status == TROUPE_OK) status = troupe_story_create(engine, nullptr, hungryStory, TROUPE_TERMINATED, &story);
        troupe_engine_destroy(engine);
        allocationsLeft = -1;
        ASSERT_EQ(allocationsHeld, held) << "a leak after " << allowed;
        if (status == TROUPE_OK) break;
        ASSERT_EQ(status, TROUPE_NO_MEMORY) << allowed;
    }
    EXPECT_GT(failures, stride);
}

TEST(NoMemory, PlayingCanFailAtAnyAllocationAndASaveMendsTheWorld) {
    const api::Story story(hungryStory);
    api::World whole(story);
    const std::string start = whole.save();
    ASSERT_EQ(playHungrily(whole.get(), story.get()), TROUPE_OK);
    constexpr int mendedEvery = 50;
    long allowed = 0;
    for (TroupeStatus status = TROUPE_NO_MEMORY; status != TROUPE_OK; ++allowed) {
        TroupeEngine* engine = nullptr;
        TroupeWorld* world = nullptr;
        const long held = allocationsHeld;
        troupe_engine_create(&engine);
        allocationsLeft = allowed;
        status = troupe_world_create(engine, story.get(), nullptr, &world);
        if (status == TROUPE_OK) status = playHungrily(world, story.get());
        if (world != nullptr && allowed % mendedEvery == 0) {
            allocationsLeft = -1;
            ASSERT_EQ(troupe_load(world, start.data(), start.size()), TROUPE_OK);
            ASSERT_EQ(playHungrily(world, story.get()), TROUPE_OK);
            EXPECT_EQ(troupe_state(world), TROUPE_ENDED);
        }
        troupe_engine_destroy(engine);
        allocationsLeft = -1;
        ASSERT_EQ(allocationsHeld, held) << "a leak after " << allowed;
        ASSERT_TRUE(status == TROUPE_OK || status == TROUPE_NO_MEMORY) << allowed << ": " << status;
    }
    EXPECT_GT(allowed, 500);
}

} // namespace
} // namespace troupe::testing
