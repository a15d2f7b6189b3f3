#include "troupe.h"

// src/*.js read and write these structs by their offsets, so a change to one must fail the build.
static_assert(sizeof(TroupeValue) == 32 && offsetof(TroupeValue, number) == 8 && offsetof(TroupeValue, text) == 16 &&
              offsetof(TroupeValue, length) == 20 && offsetof(TroupeValue, items) == 24 &&
              offsetof(TroupeValue, key) == 28);
static_assert(sizeof(TroupeSource) == 12);
static_assert(offsetof(TroupeWorldDef, seed) == 8 && offsetof(TroupeWorldDef, locale) == 16 &&
              offsetof(TroupeWorldDef, heap_bytes) == 24 && offsetof(TroupeWorldDef, call_depth) == 36);
static_assert(offsetof(TroupeEvent, time) == 8 && offsetof(TroupeEvent, ticket) == 16 &&
              offsetof(TroupeEvent, name) == 24 && offsetof(TroupeEvent, text) == 32 &&
              offsetof(TroupeEvent, items) == 40 && offsetof(TroupeEvent, fields) == 48);
static_assert(offsetof(TroupeActor, name) == 8 && offsetof(TroupeActor, gesture) == 24 &&
              offsetof(TroupeActor, x) == 32 && offsetof(TroupeActor, blink) == 88 &&
              offsetof(TroupeActor, speaking) == 104);
static_assert(offsetof(TroupePose, names) == 8 && offsetof(TroupePose, unit) == 24);
static_assert(TROUPE_END == 15 && TROUPE_ENDED == 4 && TROUPE_UNSUPPORTED == -9 && TROUPE_CLICK_TO_ADVANCE == 8);
