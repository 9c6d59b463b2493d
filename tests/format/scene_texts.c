#include "format/scene_texts.h"

#include "format/scene_text.h"
#include "support/stages.h"

static bool read_text(const char *text, World *world, Message *error)
{
    char *copy = strdup(text);
    FILE *file = fmemopen(copy, strlen(copy), "r");
    const bool is_loaded = scene_read(file, "w", &(Overrides){0}, 1, world, error);
    fclose(file);
    free(copy);
    return is_loaded;
}

World *world_from(const char *text)
{
    World *world = test_room(0);
    world_free(world);
    Message error = {""};
    ck_assert_msg(read_text(text, world, &error), "%s, in:\n%.2000s", error.text, text);
    return world;
}

const char *refusal_of(const char *text)
{
    static Message error;
    World world;
    ck_assert_msg(!read_text(text, &world, &error), "this loads:\n%.2000s", text);
    return error.text;
}

World *saved_and_loaded(const World *world)
{
    char *text = saved_text(world);
    World *loaded = world_from(text);
    free(text);
    return loaded;
}

void set_key(World *world, ThingId thing, const char *key, const char *value)
{
    Message error = {""};
    ck_assert_msg(
        thing_set(world, thing, kind_key(thing_kind(world, thing), key, NULL), value, &error), "%s",
        error.text);
}
