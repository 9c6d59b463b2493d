#include "editor/picking.h"

#include "core/joints/tackle.h"

#define MARK_RANGE 1.2F /* pixels, for a joint or a device */
#define HALF_CHIP 1.5F  /* pick ranges: a signal is drawn as a word, and is picked along that */

enum { THREADED_PIECES = 128 };

/* The lower, the likelier it is meant. It is infinite for a body that is out of range. */
static float rank_at(const World *world, const Body *body, Vec2 point, float range)
{
    const bool is_in_hole =
        body->shape == SHAPE_RING && vec_distance(point, body->position) < body->hole;
    const float distance = min_float(shape_distance(&world->bodies.outlines, body, point),
                                     is_in_hole ? range : INFINITY);
    return distance <= range ? max_float(distance, 0) + (body->fixed ? range / 2 : 0) : INFINITY;
}

void pile_add(Pile *pile, ThingId thing)
{
    if (pile->count < DEEPEST_PILE && pile_index(pile, thing) < 0) {
        pile->items[pile->count++] = thing;
    }
}

int32_t pile_index(const Pile *pile, ThingId thing)
{
    for (int32_t i = 0; i < pile->count; i++) {
        if (thing_is_same(pile->items[i], thing)) {
            return i;
        }
    }
    return -1;
}

/* An insertion sort, in which the last falls off the end. */
Pile pick_bodies(const World *world, Vec2 point, float range)
{
    Pile pile = {.count = 0};
    float ranks[DEEPEST_PILE];
    FOR_EACH_BODY (id, &world->bodies) {
        const float rank = rank_at(world, world_body(world, id), point, range);
        if (isinf(rank) || (pile.count == DEEPEST_PILE && rank > ranks[DEEPEST_PILE - 1])) {
            continue;
        }
        int32_t place = min_int(pile.count, DEEPEST_PILE - 1);
        pile.count = place + 1;
        for (; place > 0 && rank <= ranks[place - 1]; place--) {
            pile.items[place] = pile.items[place - 1];
            ranks[place] = ranks[place - 1];
        }
        pile.items[place] = body_thing(id);
        ranks[place] = rank;
    }
    return pile;
}

BodyId pick_body(const World *world, Vec2 point, float range, BodyId other_than)
{
    const Pile pile = pick_bodies(world, point, range);
    const int32_t first = pile.count > 0 && pile.items[0].id == other_than;
    return first < pile.count ? pile.items[first].id : NO_BODY;
}

/* To the pin, chip or the like by which a joint or a device is picked. A body has none. */
static float distance_to_mark(const World *world, ThingId thing, Vec2 point, float range)
{
    if (thing.store == &body_store ||
        (thing.store == &joint_store && world_joint(world, thing.id)->hidden)) {
        return INFINITY;
    }
    const Vec2 place = thing_place(world, thing);
    const Kind *kind = thing_kind(world, thing);
    const float half_chip = kind_is_signal(kind) ? HALF_CHIP * range : 0;
    const Vec2 reach = {kind->is_strip ? thing.store->extent(world, thing.id) / 2 : half_chip, 0};
    return vec_distance(point,
                        nearest_on_line(point, vec_sub(place, reach), vec_add(place, reach)));
}

bool pick_joint_or_device(const World *world, Vec2 point, float range, ThingId *found)
{
    float least = range;
    bool is_found = false;
    FOR_EACH_THING (walk, world) {
        const float distance = distance_to_mark(world, walk.thing, point, range);
        if (distance <= least) {
            least = distance;
            *found = walk.thing;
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

Pile pick_things(const World *world, Vec2 point, float pixel)
{
    Pile pile = {.count = 0};
    ThingId nearest;
    if (pick_joint_or_device(world, point, MARK_RANGE * pixel, &nearest)) {
        pile_add(&pile, nearest);
    }
    const Pile bodies = pick_bodies(world, point, pixel);
    for (int32_t i = 0; i < bodies.count; i++) {
        pile_add(&pile, bodies.items[i]);
    }
    FOR_EACH_THING (walk, world) {
        if (distance_to_mark(world, walk.thing, point, MARK_RANGE * pixel) <= MARK_RANGE * pixel) {
            pile_add(&pile, walk.thing);
        }
    }
    const Joint *line = pick_line(world, point, pixel, false);
    if (line != NULL && line->kind != JOINT_GRAB) {
        pile_add(&pile, (ThingId){&joint_store, line->id});
    }
    for (int32_t i = 0; i < world->devices.count; i++) {
        const Device *device = &world->devices.items[i].device;
        const Bounds area = device_area(device);
        const ThingId thing = {&device_store, device->id};
        if (device->size.y > 0 && thing_exists(world, thing) &&
            bounds_hold(bounds_widened(area, pixel), point) &&
            !bounds_hold(bounds_widened(area, -pixel), point)) {
            pile_add(&pile, thing);
        }
    }
    return pile;
}
