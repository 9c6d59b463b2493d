#include "editor/tray.h"

#include "editor/arranging.h"

int32_t tray_find(const Tray *tray, ThingId thing)
{
    for (int32_t i = 0; i < tray->count; i++) {
        if (selection_has(&tray->items[i].things, thing)) {
            return i;
        }
    }
    return -1;
}

static void add_if_free(const Tray *tray, TrayPart *part, ThingId thing)
{
    if (tray_find(tray, thing) < 0 && !selection_has(&part->things, thing)) {
        *ARRAY_ADD(part->things) = thing;
    }
}

/* A name may be a thing's and a group's at once. */
static void add_named(const World *world, Tray *tray, TrayPart part)
{
    ThingId thing;
    if (things_find(world, part.name.text, &thing) && isfinite(thing_place(world, thing).x) &&
        thing_kind(world, thing)->device_type != &goal_type) {
        add_if_free(tray, &part, thing);
    }
    const int32_t group = group_find(world, part.name.text);
    const bool takes_bodies = part.things.count == 0 || part.things.items[0].store == &body_store;
    FOR_EACH_BODY (id, &world->bodies) {
        if (takes_bodies && group != 0 && world_body(world, id)->group == group) {
            add_if_free(tray, &part, body_thing(id));
        }
    }
    if (part.things.count > 0) {
        *ARRAY_ADD(*tray) = part;
    }
}

static bool is_of_no_part(const World *world, const Joint *pin, BodyId body, const void *tray)
{
    return tray_find(tray, (ThingId){&joint_store, pin->id}) < 0 &&
           tray_find(tray, body_thing(body)) < 0;
}

static void add_belongings(const World *world, const Tray *tray, TrayPart *part)
{
    Selection all = {0};
    ARRAY_COPY(all, part->things);
    selection_add_pinned(world, &all, is_of_no_part, tray);
    selection_add_riders(world, &all);
    for (int32_t i = part->things.count; i < all.count; i++) {
        add_if_free(tray, part, all.items[i]);
    }
    ARRAY_FREE(all);
}

Tray tray_of(const World *world)
{
    Tray tray = {0};
    FOR_EACH_DEVICE (const Goal, goal, &world->devices, &goal_type) {
        for (const char *list = world_name(world, goal->parts);
             *list != '\0' && tray.count < MOST_PARTS;) {
            const TrayPart part = {.name = name_list_next(&list), .turn = goal->turn * DEGREE};
            if (part.name.text[0] != '\0') {
                add_named(world, &tray, part);
            }
        }
    }
    for (int32_t i = 0; i < tray.count; i++) {
        add_belongings(world, &tray, &tray.items[i]);
    }
    return tray;
}

void tray_free(Tray *tray)
{
    for (int32_t i = 0; i < tray->count; i++) {
        ARRAY_FREE(tray->items[i].things);
    }
    ARRAY_FREE(*tray);
}
