#include "editor/twins.h"

typedef struct Placed {
    ThingId thing;
    Vec2 place;
} Placed;

static int compare_floats(float a, float b)
{
    return (a > b) - (a < b);
}

static int by_place(const void *first, const void *second)
{
    const Placed *a = first;
    const Placed *b = second;
    const int across = compare_floats(a->place.x, b->place.x);
    const int up = compare_floats(a->place.y, b->place.y);
    return across != 0 ? across : (up != 0 ? up : a->thing.id - b->thing.id);
}

static int32_t *tag_of(const World *world, ThingId thing)
{
    return thing_identity(world, thing).tag;
}

/* A new body reuses the number of a removed one, and those differ from world to world. So bodies
 * are tagged in the order of their positions. Other things are always added at the end. */
int32_t twins_tag_new(World *world, int32_t tags_used)
{
    ARRAY(Placed) bodies = {0};
    FOR_EACH_THING (walk, world) {
        int32_t *tag = tag_of(world, walk.thing);
        if (*tag >= 0 && walk.thing.store == &body_store) {
            *ARRAY_ADD(bodies) = (Placed){walk.thing, thing_place(world, walk.thing)};
        } else if (*tag >= 0) {
            *tag = -++tags_used;
        }
    }
    if (bodies.count > 1) {
        qsort(bodies.items, (size_t)bodies.count, sizeof(Placed), by_place);
    }
    for (int32_t i = 0; i < bodies.count; i++) {
        *tag_of(world, bodies.items[i].thing) = -++tags_used;
    }
    ARRAY_FREE(bodies);
    return tags_used;
}

void twins_forget(World *world)
{
    FOR_EACH_THING (walk, world) {
        *tag_of(world, walk.thing) = 0;
    }
}

void twins_find(const World *run, const Selection *things, const World *build, Selection *twins)
{
    int32_t tags_used = 0;
    FOR_EACH_THING (walk, build) {
        tags_used = max_int(tags_used, -*tag_of(build, walk.thing));
    }
    ThingId *by_tag = memory_zeroed((size_t)tags_used + 1, sizeof *by_tag);
    FOR_EACH_THING (walk, build) {
        by_tag[max_int(-*tag_of(build, walk.thing), 0)] = walk.thing;
    }
    twins->count = 0;
    for (int32_t i = 0; i < things->count; i++) {
        ThingId twin = things->items[i]; /* Settings and materials have the same ids in both. */
        if (twin.store->identity != NULL) {
            const int32_t number = -*tag_of(run, twin);
            twin = number > 0 && number <= tags_used ? by_tag[number] : (ThingId){0};
        }
        if (twin.store != NULL && thing_exists(build, twin)) {
            *ARRAY_ADD(*twins) = twin;
        }
    }
    free(by_tag);
}

bool twins_are_unmoved(const World *run, const Selection *things, const World *build,
                       const Selection *twins)
{
    bool are_alike = twins->count == things->count;
    for (int32_t i = 0; i < things->count && are_alike; i++) {
        const ThingId thing = things->items[i];
        const ThingId twin = twins->items[i];
        are_alike = vec_distance(thing_place(run, thing), thing_place(build, twin)) == 0 &&
                    (thing.store != &body_store ||
                     world_body(run, thing.id)->angle == world_body(build, twin.id)->angle);
    }
    return are_alike;
}
