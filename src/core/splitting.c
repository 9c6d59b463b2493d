#include "core/splitting.h"

#define SLOWEST_SHARD 0.3F /* as a share of the fracture's speed */

/* The parts are relative to the body's centre. */
static void list_convex_parts(const Outlines *outlines, const Body *body, Shards *parts)
{
    parts->count = 0;
    for (int32_t part = 0; part < shape_part_count(outlines, body); part++) {
        Hull hull;
        shape_part(outlines, body, part, body_rotation(body), &hull);
        shards_add_hull(parts, &hull);
    }
}

/* Lists the outlines that no shard uses any more, so that they can be reused. If there are too few,
 * the rest of the list is -1. */
static void list_spare_outlines(const Bodies *bodies, int32_t *spares, int32_t wanted)
{
    const Outlines *outlines = &bodies->outlines;
    bool *used = memory_zeroed((size_t)outlines->count + 1, sizeof *used);
    for (const Body *body = bodies->items; body < bodies->items + bodies->count; body++) {
        if (body->alive && body->shape == SHAPE_POLYGON) {
            used[body->outline] = true;
        }
    }
    int32_t number = 0;
    for (int32_t i = 0; i < wanted; i++) {
        while (number < outlines->count && (used[number] || !outlines->items[number].is_shard)) {
            number++;
        }
        spares[i] = number < outlines->count ? number++ : -1;
    }
    free(used);
}

/* Adds an outline for each shard that is not too thin. Returns how many it wrote to `numbers`. */
static int32_t add_outlines(Bodies *bodies, const Shards *shards, bool is_debris, int32_t *numbers)
{
    Outlines *outlines = &bodies->outlines;
    if (is_debris) {
        list_spare_outlines(bodies, numbers, shards->count);
    }
    int32_t count = 0;
    for (int32_t i = 0; i < shards->count; i++) {
        const Shard *shard = &shards->items[i];
        int32_t number = -1;
        if (is_debris) {
            number = outlines_add_shard(outlines, shard->corners, shard->count, numbers[count]);
        } else if (outlines_add(outlines, shard->corners, shard->count) == OUTLINE_SOUND) {
            number = outlines->count - 1;
        }
        if (number >= 0) {
            numbers[count++] = number;
        }
    }
    return count;
}

static Body share_of(const Body *whole, float share)
{
    Body piece = *whole;
    piece.mass *= share;
    piece.pull *= share;
    piece.name = piece.tag = 0;
    return piece;
}

static Body debris_of(Body body)
{
    if (body.fixed) {
        body.velocity = vec(0, 0);
        body.spin = 0;
    }
    body.fixed = body.driven = false;
    body.turns = true;
    body.acceleration = vec(0, 0);
    body.trail = body.kick = body.conveyor = body.swim = 0;
    body.glyph = 0;
    return body;
}

/* Each piece moves as that part of the rigid body did. Cutting and cracking lose a little area, so
 * the shares and the centre of mass are those of what is left. */
static bool split(Bodies *bodies, BodyId id, const Shards *shards, bool is_debris, Pieces *pieces)
{
    if (shards->count < 2 || bodies->count + shards->count > MOST_BODIES) {
        return false;
    }
    int32_t numbers[MOST_SHARDS];
    pieces->count = add_outlines(bodies, shards, is_debris, numbers);
    if (pieces->count < 2) {
        return false;
    }
    const Outline *outlines = bodies->outlines.items;
    float area = 0;
    Vec2 moment = {0, 0};
    for (int32_t i = 0; i < pieces->count; i++) {
        area += outlines[numbers[i]].area;
        moment = vec_along(moment, outlines[numbers[i]].centre, outlines[numbers[i]].area);
    }
    const Body whole = is_debris ? debris_of(*bodies_at(bodies, id)) : *bodies_at(bodies, id);
    bodies_remove(bodies, id);
    for (int32_t i = 0; i < pieces->count; i++) {
        const Outline *outline = &outlines[numbers[i]];
        Body piece = share_of(&whole, outline->area / area);
        piece.shape = SHAPE_POLYGON;
        piece.outline = numbers[i];
        piece.outline_radius = outline->radius;
        piece.position = vec_add(body_centre(&whole), outline->centre);
        piece.remainder = vec(0, 0);
        piece.radius = piece.angle = piece.angle_remainder = 0;
        piece.velocity = vec_along(
            whole.velocity, vec_left(vec_along(outline->centre, moment, -1 / area)), whole.spin);
        pieces->ids[i] = bodies_add(bodies, &piece);
    }
    return true;
}

BodyId pieces_nearest(const Pieces *pieces, const Bodies *bodies, Vec2 point)
{
    BodyId nearest = pieces->ids[0];
    float least = INFINITY;
    for (int32_t i = 0; i < pieces->count; i++) {
        const float distance =
            shape_distance(&bodies->outlines, bodies_at(bodies, pieces->ids[i]), point);
        if (distance < least) {
            least = distance;
            nearest = pieces->ids[i];
        }
    }
    return nearest;
}

/* Moves one end of a joint from `whole` to the nearest piece, whose angle is 0. */
static void reattach(const Bodies *bodies, const Body *whole, const Pieces *pieces, BodyId *end,
                     Vec2 *anchor)
{
    const Vec2 point = vec_add(whole->position, vec_rotate(*anchor, body_rotation(whole)));
    *end = pieces_nearest(pieces, bodies, point);
    *anchor = vec_sub(point, bodies_at(bodies, *end)->position);
}

static bool cut_wall(Bodies *bodies, BodyId id, const Cut *cut, Pieces *pieces)
{
    Body *wall = bodies_edit(bodies, id);
    const Vec2 line = vec_sub(cut->to, cut->from);
    const float start_side = vec_cross(line, vec_sub(wall->position, cut->from));
    const float end_side = vec_cross(line, vec_sub(wall->end, cut->from));
    if (start_side * end_side >= 0 || bodies->count >= MOST_BODIES) {
        return false;
    }
    const float share = start_side / (start_side - end_side);
    Body rest = share_of(wall, 1 - share);
    wall->end = rest.position = vec_mix(wall->position, wall->end, share);
    wall->mass *= share;
    wall->pull *= share;
    *pieces = (Pieces){{id, bodies_add(bodies, &rest)}, 2};
    return true;
}

bool bodies_cut(Bodies *bodies, Joints *joints, BodyId id, const Cut *cut, Pieces *pieces)
{
    const Body whole = *bodies_at(bodies, id);
    if (whole.shape == SHAPE_WALL) {
        return cut_wall(bodies, id, cut, pieces);
    }
    Shards parts;
    Shards halves = {.count = 0};
    list_convex_parts(&bodies->outlines, &whole, &parts);
    const Vec2 left = vec_left(vec_unit(vec_sub(cut->to, cut->from)));
    for (int32_t i = 0; i < 2 * parts.count; i++) {
        const Vec2 side = i % 2 == 0 ? left : vec_negate(left);
        const Vec2 edge = vec_along(vec_sub(cut->from, whole.position), side, cut->kerf);
        if (shard_clip(&parts.items[i / 2], edge, side, &halves.items[halves.count])) {
            halves.count++;
        }
    }
    if (!split(bodies, id, &halves, false, pieces)) {
        return false;
    }
    FOR_EACH_JOINT (joint, joints) {
        if (joint->a == id) {
            reattach(bodies, &whole, pieces, &joint->a, &joint->anchor_a);
            joint->reference -= whole.angle;
        } else if (joint->b == id) {
            reattach(bodies, &whole, pieces, &joint->b, &joint->anchor_b);
            joint->reference += whole.angle;
            joint->axis = vec_rotate(joint->axis, body_rotation(&whole));
        }
    }
    return true;
}

/* The mean of the added velocities is taken off again, which conserves momentum. */
static void scatter(Bodies *bodies, const Pieces *pieces, const Fracture *fracture, Random *random)
{
    float mass = 0;
    Vec2 momentum = {0, 0};
    for (int32_t i = 0; i < pieces->count; i++) {
        Body *piece = bodies_at(bodies, pieces->ids[i]);
        const Vec2 added = vec_scale(vec_unit(vec_sub(piece->position, fracture->origin)),
                                     fracture->speed * random_float(random, SLOWEST_SHARD, 1));
        piece->velocity = vec_add(piece->velocity, added);
        mass += piece->mass;
        momentum = vec_along(momentum, added, piece->mass);
    }
    for (int32_t i = 0; i < pieces->count; i++) {
        Body *piece = bodies_at(bodies, pieces->ids[i]);
        piece->velocity = vec_along(piece->velocity, momentum, -1 / mass);
    }
}

bool bodies_shatter(Bodies *bodies, BodyId id, const Fracture *fracture, Random *random)
{
    const Body *whole = bodies_at(bodies, id);
    if (shape_measures(&bodies->outlines, whole).area < 2 * fracture->least_area) {
        return false;
    }
    Shards shards;
    list_convex_parts(&bodies->outlines, whole, &shards);
    shards_crack(&shards, vec_sub(fracture->origin, body_centre(whole)), fracture->pieces,
                 fracture->least_area, random);
    if (whole->pull != 0 && bodies_count_attractors(bodies) - 1 + shards.count > MOST_ATTRACTORS) {
        return false;
    }
    Pieces pieces;
    if (!split(bodies, id, &shards, true, &pieces)) {
        return false;
    }
    scatter(bodies, &pieces, fracture, random);
    return true;
}
