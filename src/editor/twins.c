#include "editor/twins.h"

typedef struct Placed {
    Ref ref;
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
    return across != 0 ? across : (up != 0 ? up : a->ref.index - b->ref.index);
}

/* New bodies fill the gaps that others have left, and those differ from world to world. So bodies
 * are counted by their places; other things are always added at the end. */
int32_t twins_tag_new(World *world, int32_t tags_used)
{
    Selection all = {0};
    ARRAY(Placed) bodies = {0};
    selection_of_all(world, &all);
    for (const Ref *ref = all.items; ref < all.items + all.count; ref++) {
        if (*thing_tag(world, *ref) < 0) {
            continue;
        }
        if (ref->family == FAMILY_BODY) {
            *ARRAY_ADD(bodies) = (Placed){*ref, thing_place(world, *ref)};
        } else {
            *thing_tag(world, *ref) = -++tags_used;
        }
    }
    if (bodies.count > 1) {
        qsort(bodies.items, (size_t)bodies.count, sizeof(Placed), by_place);
    }
    for (int32_t i = 0; i < bodies.count; i++) {
        *thing_tag(world, bodies.items[i].ref) = -++tags_used;
    }
    ARRAY_FREE(all);
    ARRAY_FREE(bodies);
    return tags_used;
}

void twins_forget(World *world)
{
    Selection all = {0};
    selection_of_all(world, &all);
    for (int32_t i = 0; i < all.count; i++) {
        *thing_tag(world, all.items[i]) = 0;
    }
    ARRAY_FREE(all);
}

void twins_find(const World *run, const Selection *things, const World *build, Selection *twins)
{
    Selection all = {0};
    selection_of_all(build, &all);
    int32_t tags_used = 0;
    for (int32_t i = 0; i < all.count; i++) {
        tags_used = max_int(tags_used, -*thing_tag(build, all.items[i]));
    }
    const Ref **by_tag = memory_zeroed((size_t)tags_used + 1, sizeof(const Ref *));
    for (int32_t i = 0; i < all.count; i++) {
        by_tag[max_int(-*thing_tag(build, all.items[i]), 0)] = &all.items[i];
    }
    twins->count = 0;
    for (const Ref *ref = things->items; ref < things->items + things->count; ref++) {
        const int32_t number = -*thing_tag(run, *ref);
        const Ref *twin = number > 0 && number <= tags_used ? by_tag[number] : NULL;
        /* An emitted ball has the tag of its emitter. */
        if (twin != NULL && twin->family == ref->family) {
            *ARRAY_ADD(*twins) = *twin;
        }
    }
    free(by_tag);
    ARRAY_FREE(all);
}

bool twins_stand_alike(const World *run, const Selection *things, const World *build,
                       const Selection *twins)
{
    bool are_alike = twins->count == things->count;
    for (int32_t i = 0; i < things->count && are_alike; i++) {
        const Ref thing = things->items[i];
        const Ref twin = twins->items[i];
        are_alike = vec_distance(thing_place(run, thing), thing_place(build, twin)) == 0 &&
                    (thing.family != FAMILY_BODY ||
                     world_body(run, thing.index)->angle == world_body(build, twin.index)->angle);
    }
    return are_alike;
}
