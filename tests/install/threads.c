/* Sixteen threads play one story, each with an engine of its own. Those with the same seed must agree. */
#include <troupe.h>

#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>

enum { THREADS = 16, SEEDS = 4 };

static const char* const source =
    "command dice { roll(sides) }\n"
    "character Mara { name: \"Mara Quill\", gender: \"female\" }\n"
    "let seen = map()\n"
    "function total() { let sum = 0; for key in keys(seen) { sum += seen[key] }; return sum }\n"
    "for let round = 0; round < 6; round += 1 {\n"
    "    async { Mara.walkTo([random() * 3, 0, round]) }\n"
    "    seen[\"a constant key\"] = dice.roll(6)\n"
    "    seen[\"round \" + round] = length(array(20000)) * random()\n"
    "    Mara \"<i>[Mara:she]</i> has [round? one=a coin|other=# coins].\" #mood:sly\n"
    "    choice { option \"Tea\" { }; option \"Rum\" { } }\n"
    "}\n";

typedef struct Player {
    const TroupeStory* story;
    uint64_t seed, hash;
} Player;

static void check(TroupeStatus status, const void* handle) {
    if (status < 0) exit((fprintf(stderr, "%s\n", troupe_error(handle)), 1));
}

static void* play(void* given) {
    Player* player = given;
    TroupeWorldDef def = {.size = sizeof def, .seed = player->seed};
    TroupeEngine* engine;
    TroupeStory* own;
    TroupeWorld* world;
    check(troupe_engine_create(&engine), NULL);
    check(troupe_world_create(engine, player->story, &def, &world), engine);
    for (int frame = 0; troupe_state(world) != TROUPE_ENDED; ++frame) {
        const TroupeEvent* event;
        const TroupeActor* actor;
        const void* bytes;
        size_t size;
        check(troupe_advance(world, 400, 0), world);
        while (troupe_poll(world, &event) == TROUPE_OK) {
            if (event->kind == TROUPE_ERROR) exit((puts(event->json), 1));
            if (event->kind == TROUPE_CHOICE) check(troupe_choose(world, 1), world);
            if (event->kind == TROUPE_COMMAND) check(troupe_finish(world, event->ticket, event->items), world);
        }
        check(troupe_actor(world, "Mara", &actor), world);
        check(troupe_call(world, "total", NULL, NULL), world);
        check(troupe_snapshot(world, &bytes, &size), world);
        check(troupe_restore(world, bytes, size), world);
        if (frame % 8 == 1) check(troupe_reload(world, player->story), world);
    }
    check(troupe_hash(world, &player->hash), world);
    check(troupe_story_create(engine, NULL, source, TROUPE_TERMINATED, &own), engine);
    troupe_engine_destroy(engine);
    return NULL;
}

int main(void) {
    TroupeEngine* engine;
    TroupeStory* story;
    Player players[THREADS];
    pthread_t threads[THREADS];
    int agreed = 0;
    check(troupe_engine_create(&engine), NULL);
    check(troupe_story_create(engine, "threads.troupe", source, TROUPE_TERMINATED, &story), engine);
    for (int i = 0; i < THREADS; ++i) {
        players[i] = (Player){story, (uint64_t)i % SEEDS, 0};
        if (pthread_create(&threads[i], NULL, play, &players[i])) return 1;
    }
    for (int i = 0; i < THREADS; ++i) pthread_join(threads[i], NULL);
    for (int i = 0; i < THREADS; ++i)
        agreed += players[i].hash == players[i % SEEDS].hash && players[i].hash != players[(i + 1) % SEEDS].hash;
    printf("%d worlds agree\n", agreed);
    troupe_engine_destroy(engine);
    return 0;
}
