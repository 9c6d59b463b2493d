#include "core/splitting.h"

#include "core/beam.h"
#include "core/profile.h"

#define SLOWEST_SHARD 0.3F    /* as a share of the fracture's speed */
#define MOST_SPLINTERED 0.25F /* of the shorter piece of a beam that snaps */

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
        body_inherit_profile(bodies, &whole, &piece);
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

static bool is_among(const Pieces *pieces, BodyId id)
{
    bool is_found = false;
    for (int32_t i = 0; i < pieces->count; i++) {
        is_found |= pieces->ids[i] == id;
    }
    return is_found;
}

/* A gear or a rack stays with its axle or rail, and a rail with its carriage. Any other end of a
 * joint stays where it is anchored. */
static BodyId holder_of(const Bodies *bodies, const Joints *joints, const Joint *joint, int32_t end,
                        Vec2 point, const Pieces *pieces)
{
    const Joint *axle =
        joint_is_gearing(joint) ? ARRAY_FIND_BY_ID(*joints, joint->axles[end]) : NULL;
    if (axle != NULL && (is_among(pieces, axle->a) || is_among(pieces, axle->b))) {
        return is_among(pieces, axle->a) ? axle->a : axle->b;
    }
    if (end == 1 && joint_type((JointKind)joint->kind)->slides) {
        const JointPose pose = joint_pose(bodies, joint);
        return pieces_nearest(pieces, bodies, joint_point(bodies, joint, &pose, 0));
    }
    return pieces_nearest(pieces, bodies, point);
}

/* Moves one end of a joint from `whole` to a piece, and leaves it as it stood. Its forces would be
 * no start for so much lighter a body. */
static void reattach(const Bodies *bodies, const Joints *joints, Joint *joint, int32_t end,
                     const Body *whole, const Pieces *pieces)
{
    Vec2 *anchor = end == 0 ? &joint->anchor_a : &joint->anchor_b;
    const Vec2 point = vec_add(whole->position, vec_rotate(*anchor, body_rotation(whole)));
    const BodyId id = holder_of(bodies, joints, joint, end, point, pieces);
    const Body *piece = bodies_at(bodies, id);
    const float turn = (float)(body_angle(whole) - body_angle(piece));
    *anchor = vec_unrotate(vec_sub(point, piece->position), body_rotation(piece));
    if (end == 0) {
        joint->a = id;
        joint->reference -= turn;
    } else {
        joint->b = id;
        joint->reference += turn;
        joint_aim(bodies, joint, vec_rotate(joint->axis, body_rotation(whole)));
    }
    memset(joint->forces, 0, sizeof joint->forces);
}

/* Gears come second, when their axles have found their pieces. */
static void hand_over(const Bodies *bodies, Joints *joints, BodyId id, const Body *whole,
                      const Pieces *pieces)
{
    for (int32_t round = 0; round < 2; round++) {
        FOR_EACH_JOINT (joint, joints) {
            if ((joint->a == id || joint->b == id) && joint_is_gearing(joint) == (round == 1)) {
                reattach(bodies, joints, joint, joint->a == id ? 0 : 1, whole, pieces);
            }
        }
    }
    *ARRAY_ADD(joints->splits) =
        (Split){.whole = id, .position = whole->position, .angle = whole->angle, .pieces = *pieces};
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
    const Body whole = *wall;
    const float longer = max_float(share, 1 - share); /* That piece stays the same body. */
    const Vec2 place = vec_mix(wall->position, wall->end, share);
    Body rest = share_of(wall, 1 - longer);
    if (share >= 0.5F) {
        wall->end = rest.position = place;
    } else {
        wall->position = wall->previous = rest.end = place;
    }
    wall->mass *= longer;
    wall->pull *= longer;
    body_inherit_profile(bodies, &whole, &rest);
    body_inherit_profile(bodies, &whole, wall);
    *pieces = (Pieces){{id, bodies_add(bodies, &rest)}, 2};
    return true;
}

static bool cut_into_polygons(Bodies *bodies, BodyId id, const Cut *cut, Pieces *pieces)
{
    const Body *whole = bodies_at(bodies, id);
    Shards parts;
    Shards halves = {.count = 0};
    list_convex_parts(&bodies->outlines, whole, &parts);
    const Vec2 left = vec_left(vec_unit(vec_sub(cut->to, cut->from)));
    for (int32_t i = 0; i < 2 * parts.count; i++) {
        const Vec2 side = i % 2 == 0 ? left : vec_negate(left);
        const Vec2 edge = vec_along(vec_sub(cut->from, whole->position), side, cut->kerf);
        if (shard_clip(&parts.items[i / 2], edge, side, &halves.items[halves.count])) {
            halves.count++;
        }
    }
    return split(bodies, id, &halves, false, pieces);
}

bool bodies_cut(Bodies *bodies, Joints *joints, BodyId id, const Cut *cut, Pieces *pieces)
{
    const Body whole = *bodies_at(bodies, id);
    const bool is_cut = whole.shape == SHAPE_WALL ? cut_wall(bodies, id, cut, pieces)
                                                  : cut_into_polygons(bodies, id, cut, pieces);
    if (is_cut) {
        hand_over(bodies, joints, id, &whole, pieces);
    }
    return is_cut;
}

/* Lists the parts of a beam on each side of a share of its length, in the body's own frame.
 *
 * Splinters take a little off each. Two halves of a span L have diagonals that are t^2 / L longer
 * than they are, so without that they would jam as an arch, and never fall. */
static bool halve(const Outlines *outlines, const Body *whole, const Beam *beam, float share,
                  Shards *halves)
{
    const Vec2 rotation = body_rotation(whole);
    const Vec2 axis = vec_unrotate(beam->axis, rotation);
    const Vec2 place = vec_along(vec_unrotate(vec_sub(beam->centre, whole->position), rotation),
                                 axis, (share - 0.5F) * beam->length);
    const float kerf = min_float(square(beam->thickness) / beam->length,
                                 MOST_SPLINTERED * min_float(share, 1 - share) * beam->length);
    Hull hull;
    shape_part(outlines, whole, 0, vec(1, 0), &hull);
    halves->count = 0;
    shards_add_hull(halves, &hull);
    const Shard uncut = halves->items[0];
    const Vec2 to_longer = share < 0.5F ? axis : vec_negate(axis);
    halves->count = 2;
    return shard_clip(&uncut, vec_along(place, to_longer, kerf), to_longer, &halves->items[0]) &&
           shard_clip(&uncut, vec_along(place, to_longer, -kerf), vec_negate(to_longer),
                      &halves->items[1]);
}

static Vec2 half_size_of(const Shard *rectangle)
{
    Bounds box = bounds_of_point(rectangle->corners[0]);
    for (int32_t i = 1; i < rectangle->count; i++) {
        box = bounds_union(box, bounds_of_point(rectangle->corners[i]));
    }
    return vec_scale(vec_sub(box.high, box.low), 0.5F);
}

/* Gives both pieces their shapes. Returns false if one would be too thin. */
static bool shape_halves(Bodies *bodies, const Shards *halves, Body *pieces)
{
    if (pieces[0].shape == SHAPE_BOX) {
        pieces[0].half = half_size_of(&halves->items[0]);
        pieces[1].half = half_size_of(&halves->items[1]);
        return min_float(pieces[1].half.x, pieces[1].half.y) >= BODY_LEAST_RADIUS;
    }
    int32_t numbers[2];
    if (add_outlines(bodies, halves, shape_is_shard(&bodies->outlines, pieces), numbers) < 2) {
        return false;
    }
    for (int32_t i = 0; i < 2; i++) {
        pieces[i].outline = numbers[i];
        pieces[i].outline_radius = bodies->outlines.items[numbers[i]].radius;
    }
    return true;
}

/* The pieces keep the body's angle, and each moves as its part of the body did. */
static bool snap_in_two(Bodies *bodies, BodyId id, const Beam *beam, float share, Pieces *pieces)
{
    const Body whole = *bodies_at(bodies, id);
    Shards halves;
    if (bodies->count >= MOST_BODIES || !halve(&bodies->outlines, &whole, beam, share, &halves)) {
        return false;
    }
    const Shard *parts = halves.items;
    const float area = parts[0].area + parts[1].area;
    const Vec2 centre = vec_mix(parts[0].centre, parts[1].centre, parts[1].area / area);
    Body made[] = {share_of(&whole, parts[0].area / area), share_of(&whole, parts[1].area / area)};
    if (!shape_halves(bodies, &halves, made)) {
        return false;
    }
    for (int32_t i = 0; i < COUNT_OF(made); i++) {
        const Vec2 arm = vec_rotate(vec_sub(parts[i].centre, centre), body_rotation(&whole));
        made[i].position =
            vec_add(whole.position, vec_rotate(parts[i].centre, body_rotation(&whole)));
        made[i].velocity = vec_along(whole.velocity, vec_left(arm), whole.spin);
        body_inherit_profile(bodies, &whole, &made[i]);
    }
    /* The pieces have the splinters' mass, and so they get their heat and progress too. */
    const float second = parts[1].area / area;
    const float heat = whole.heat - mix_float(made[0].heat, made[1].heat, second);
    const float progress = whole.progress - mix_float(made[0].progress, made[1].progress, second);
    for (int32_t i = 0; i < COUNT_OF(made); i++) {
        body_warm_at(bodies, &made[i], beam_point(beam, share), heat);
        made[i].progress += progress;
    }
    made[0].name = whole.name;
    made[0].tag = whole.tag;
    bodies_replace(bodies, id, &made[0]);
    *pieces = (Pieces){{id, bodies_add(bodies, &made[1])}, 2};
    return true;
}

bool bodies_snap(Bodies *bodies, Joints *joints, BodyId id, float share, Pieces *pieces)
{
    const Body whole = *bodies_at(bodies, id);
    Beam beam;
    if (!beam_of(&bodies->outlines, &whole, &beam) || !(share > 0 && share < 1)) {
        return false;
    }
    if (whole.pull != 0 && bodies_count_attractors(bodies) >= MOST_ATTRACTORS) {
        return false;
    }
    if (whole.shape == SHAPE_WALL) {
        const Vec2 place = beam_point(&beam, share);
        const Cut cut = {.from = place, .to = vec_along(place, vec_left(beam.axis), beam.length)};
        return bodies_cut(bodies, joints, id, &cut, pieces);
    }
    if (!snap_in_two(bodies, id, &beam, share, pieces)) {
        return false;
    }
    hand_over(bodies, joints, id, &whole, pieces);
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

bool bodies_shatter(Bodies *bodies, Joints *joints, BodyId id, const Fracture *fracture,
                    Random *random)
{
    const Body whole = *bodies_at(bodies, id);
    if (shape_measures(&bodies->outlines, &whole).area < 2 * fracture->least_area) {
        return false;
    }
    Shards shards;
    list_convex_parts(&bodies->outlines, &whole, &shards);
    shards_crack(&shards, vec_sub(fracture->origin, body_centre(&whole)), fracture->pieces,
                 fracture->least_area, random);
    if (whole.pull != 0 && bodies_count_attractors(bodies) - 1 + shards.count > MOST_ATTRACTORS) {
        return false;
    }
    Pieces pieces;
    if (!split(bodies, id, &shards, true, &pieces)) {
        return false;
    }
    scatter(bodies, &pieces, fracture, random);
    hand_over(bodies, joints, id, &whole, &pieces);
    return true;
}
