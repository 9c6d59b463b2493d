#include "editor/selection.h"

void selection_set(Selection *selection, ThingId thing)
{
    selection->count = 0;
    *ARRAY_ADD(*selection) = thing;
}

bool selection_has(const Selection *selection, ThingId thing)
{
    for (int32_t i = 0; i < selection->count; i++) {
        if (thing_is_same(selection->items[i], thing)) {
            return true;
        }
    }
    return false;
}

void selection_of_area(const World *world, Bounds area, Selection *selection)
{
    selection->count = 0;
    FOR_EACH_THING (walk, world) {
        if (walk.thing.store->move != NULL && bounds_hold(area, thing_place(world, walk.thing))) {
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

void selection_of_all(const World *world, Selection *selection)
{
    selection_of_area(world, bounds_round(vec(0, 0), vec(INFINITY, INFINITY)), selection);
}

/* Unlike shape_bounds, it is tight for a polygon too. */
static Bounds bounds_of_body(const World *world, const Body *body)
{
    if (body->shape != SHAPE_POLYGON && body->shape != SHAPE_ARC) {
        return shape_bounds(body);
    }
    Rim rim;
    shape_rim(&world->bodies.outlines, body, &rim);
    Bounds bounds = bounds_of_point(vec_add(rim.centre, rim.corners[0]));
    for (int32_t i = 1; i < rim.count; i++) {
        bounds = bounds_union(bounds, bounds_of_point(vec_add(rim.centre, rim.corners[i])));
    }
    return bounds_widened(bounds, rim.radius);
}

Bounds selection_bounds(const World *world, const Selection *selection, bool only_movable)
{
    Bounds bounds = NO_BOUNDS;
    for (int32_t i = 0; i < selection->count; i++) {
        const ThingId thing = selection->items[i];
        const Body *body = thing.store == &body_store ? world_body(world, thing.id) : NULL;
        if (body != NULL && !(only_movable && body->fixed)) {
            bounds = bounds_union(bounds, bounds_of_body(world, body));
        } else if (!only_movable) {
            bounds = bounds_union(bounds, bounds_of_point(thing_place(world, thing)));
        }
    }
    return bounds;
}
