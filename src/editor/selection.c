#include "editor/selection.h"

BodyId pick_body(const World *world, Vec2 point, float range, BodyId other_than)
{
    BodyId found = NO_BODY;
    float best = INFINITY;
    FOR_EACH_BODY (id, &world->bodies) {
        const Body *body = world_body(world, id);
        const float distance = shape_distance(&world->bodies.outlines, body, point);
        const float rank = max_float(distance, 0) + (body->fixed ? range / 2 : 0);
        if (id != other_than && distance <= range && rank <= best) {
            found = id;
            best = rank;
        }
    }
    return found;
}

bool pick_joint_or_device(const World *world, Vec2 point, float range, ThingId *found)
{
    bool is_found = false;
    FOR_EACH_THING (walk, world) {
        const ThingId thing = walk.thing;
        if (thing.store == &body_store ||
            (thing.store == &joint_store && world_joint(world, thing.id)->hidden)) {
            continue;
        }
        const Vec2 place = thing_place(world, thing);
        const Vec2 reach = {
            thing_kind(world, thing)->is_strip ? thing.store->extent(world, thing.id) / 2 : 0, 0};
        const float distance = vec_distance(
            point, nearest_on_line(point, vec_sub(place, reach), vec_add(place, reach)));
        if (distance <= range) {
            range = distance;
            *found = thing;
            is_found = true;
        }
    }
    return is_found;
}

void selection_set(Selection *selection, ThingId thing)
{
    selection->count = 0;
    *ARRAY_ADD(*selection) = thing;
}

bool selection_has(const Selection *selection, ThingId thing)
{
    for (int32_t i = 0; i < selection->count; i++) {
        if (selection->items[i].store == thing.store && selection->items[i].id == thing.id) {
            return true;
        }
    }
    return false;
}

void selection_of_area(const World *world, Bounds area, Selection *selection)
{
    selection->count = 0;
    FOR_EACH_THING (walk, world) {
        if (walk.thing.store->move != NULL &&
            bounds_touch(area, bounds_of_point(thing_place(world, walk.thing)))) {
            *ARRAY_ADD(*selection) = walk.thing;
        }
    }
}

void selection_prune(const World *world, Selection *selection)
{
    int32_t kept = 0;
    for (int32_t i = 0; i < selection->count; i++) {
        if (thing_exists(world, selection->items[i])) {
            selection->items[kept++] = selection->items[i];
        }
    }
    selection->count = kept;
}

Vec2 selection_centre(const World *world, const Selection *selection)
{
    Bounds bounds =
        bounds_of_point(selection->count > 0 ? thing_place(world, selection->items[0]) : vec(0, 0));
    for (int32_t i = 1; i < selection->count; i++) {
        bounds = bounds_union(bounds, bounds_of_point(thing_place(world, selection->items[i])));
    }
    return vec_mix(bounds.low, bounds.high, 0.5F);
}

BodyId selection_body(const Selection *selection)
{
    return selection->count == 1 && selection->items[0].store == &body_store
               ? selection->items[0].id
               : NO_BODY;
}
