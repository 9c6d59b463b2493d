/* Worlds from the text of a scene file, for tests. */
#ifndef KINETTY_TESTS_FORMAT_SCENE_TEXTS_H
#define KINETTY_TESTS_FORMAT_SCENE_TEXTS_H

#include "support/worlds.h"

/* The test's one world, afresh. The text must load. */
World *world_from(const char *text);
/* Why it does not load, as "w:LINE: cause"; good until the next call. */
const char *refusal_of(const char *text);
/* Saves the test's world, and gives it as it loads from that. */
World *saved_and_loaded(const World *world);
/* As the property sheet does. The value must be accepted. */
void set_key(World *world, ThingId thing, const char *key, const char *value);

#endif
