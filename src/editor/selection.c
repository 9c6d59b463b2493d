#include "editor/selection.h"

#include "core/joints/tackle.h"

#define HALF_CHIP 1.5F /* pick ranges: a signal is drawn as a word, and is picked along that */

enum { THREADED_PIECES = 128 };

BodyId pick_body(const World *world, Vec2 point, float range, BodyId other_than)
{
    BodyId found = NO_BODY;
    float best = INFINITY;
    FOR_EACH_BODY (id, &world->bodies) {
        const Body *body = world_body(world, id);
        const bool is_in_hole =
            body->shape == SHAPE_RING && vec_distance(point, body->position) < body->hole;
        const float distance = min_float(shape_distance(&world->bodies.outlines, body, point),
                                         is_in_hole ? range : INFINITY);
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
    const float widest = range;
    bool is_found = false;
    FOR_EACH_THING (walk, world) {
        const ThingId thing = walk.thing;
        if (thing.store == &body_store ||
            (thing.store == &joint_store && world_joint(world, thing.id)->hidden)) {
            continue;
        }
        const Vec2 place = thing_place(world, thing);
        const Kind *kind = thing_kind(world, thing);
        const float half_chip = kind_is_signal(kind) ? HALF_CHIP * widest : 0;
        const Vec2 reach = {kind->is_strip ? thing.store->extent(world, thing.id) / 2 : half_chip,
                            0};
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

int32_t line_piece_count(const Joint *joint)
{
    return joint_is_threaded(joint) ? THREADED_PIECES : 1;
}

Capsule line_piece(const World *world, const Joint *joint, int32_t piece)
{
    const float count = (float)line_piece_count(joint);
    return (Capsule){
        .from = tackle_point(&world->joints, &world->bodies, joint, (float)piece / count),
        .to = tackle_point(&world->joints, &world->bodies, joint, (float)(piece + 1) / count)};
}

const Joint *pick_line(const World *world, Vec2 point, float range, bool only_ropes)
{
    const Joint *found = NULL;
    FOR_EACH_JOINT (joint, &world->joints) {
        const bool is_wanted =
            only_ropes ? joint->kind == JOINT_ROPE : joint_type(joint->kind)->has_length;
        for (int32_t i = 0; i < line_piece_count(joint) && is_wanted && !joint->hidden &&
                            joint_holds(&world->bodies, joint);
             i++) {
            const Capsule piece = line_piece(world, joint, i);
            const float distance =
                vec_distance(point, nearest_on_line(point, piece.from, piece.to));
            if (distance <= range) {
                range = distance;
                found = joint;
            }
        }
    }
    return found;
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
