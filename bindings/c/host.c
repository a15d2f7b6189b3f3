/* A whole host in C. It rolls dice at once, takes half a second to open a door, and can save in between.
   Usage: host STORY play|save|load FILE */
#include <troupe.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void check(TroupeStatus status, const void* handle) {
    if (status < 0) exit((fprintf(stderr, "%s\n", troupe_error(handle)), 1));
}

static size_t slurp(const char* path, char* into, size_t room) {
    FILE* file = fopen(path, "rb");
    size_t size = file ? fread(into, 1, room, file) : 0;
    if (!file || fclose(file)) exit((perror(path), 1));
    return size;
}

int main(int argc, char** argv) {
    static char buffer[1 << 24];
    TroupeWorldDef def = {.size = sizeof def, .seed = 7};
    TroupeEngine* engine;
    TroupeStory* story;
    TroupeWorld* world;
    TroupeTicket door = 0;
    int frames = 0;
    if (argc != 4) return fputs("usage: host STORY play|save|load FILE\n", stderr), 2;

    check(troupe_engine_create(&engine), NULL);
    check(troupe_story_create(engine, argv[1], buffer, slurp(argv[1], buffer, sizeof buffer), &story), engine);
    check(troupe_world_create(engine, story, &def, &world), engine);
    if (!strcmp(argv[2], "load")) check(troupe_load(world, buffer, slurp(argv[3], buffer, sizeof buffer)), world);

    while (troupe_state(world) != TROUPE_ENDED) {
        const TroupeEvent* event;
        check(troupe_advance(world, 20, 0), world);
        while (troupe_poll(world, &event) == TROUPE_OK) {
            if (event->kind == TROUPE_LINE) printf("%s: %s\n", event->who, event->text);
            if (event->kind == TROUPE_PRINT || event->kind == TROUPE_ERROR) puts(event->text);
            if (event->kind == TROUPE_CHOICE) check(troupe_choose(world, (int32_t)event->count - 1), world);
            if (event->kind == TROUPE_END) printf("hash %s\n", troupe_field(event->fields, "hash")->text);
            if (event->kind != TROUPE_COMMAND) continue;
            if (!strcmp(event->text, "roll")) {
                check(troupe_finish(world, event->ticket, TROUPE_NUMBER_OF(event->items[0].number - 1)), world);
            } else {
                door = event->ticket;
                frames = event->again ? 10 : 25;
                if (!event->again) printf("(%s)\n", event->items[1].text);
            }
        }
        if (frames > 0 && --frames == 0)
            check(troupe_finish(world, door, TROUPE_JSON_OF("{\"by\": \"Zoë\", \"creaks\": [1, 2.5, true]}")), world);
        if (frames == 10 && !strcmp(argv[2], "save")) {
            const void* save;
            size_t size;
            FILE* file = fopen(argv[3], "wb");
            check(troupe_save(world, &save, &size), world);
            if (!file || fwrite(save, 1, size, file) != size || fclose(file)) return perror(argv[3]), 1;
            break;
        }
    }
    troupe_engine_destroy(engine);
    return 0;
}
