#include "editor/selection.h"

#include "core/matter/table.h"

#define SMALLEST_SIZE 0.005F /* m */
#define LARGEST_SIZE 1e4F

int32_t *thing_tag(const World *world, Ref ref)
{
    switch (ref.family) {
    case FAMILY_BODY:
        return &bodies_at(&world->bodies, ref.index)->tag;
    case FAMILY_JOINT:
        return &world->joints.items[ref.index].tag;
    case FAMILY_EMITTER:
        return &world->emitters.items[ref.index].ball.tag;
    case FAMILY_BURNER:
        return &world->burners.items[ref.index].tag;
    case FAMILY_DRAIN:
        return &world->drains.items[ref.index].tag;
    default:
        return &world->notes.items[ref.index].tag;
    }
}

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

bool pick_fitting(const World *world, Vec2 point, float range, Ref *found)
{
    bool is_found = false;
    for (Ref ref = {FAMILY_JOINT, 0}; ref.family < FAMILIES; ref = (Ref){ref.family + 1, 0}) {
        for (; ref.index < family_size(world, ref.family); ref.index++) {
            if (!thing_exists(world, ref) ||
                (ref.family == FAMILY_JOINT && world->joints.items[ref.index].hidden)) {
                continue;
            }
            const Vec2 place = thing_place(world, ref);
            const Vec2 half = {
                ref.family == FAMILY_BURNER ? world->burners.items[ref.index].width / 2 : 0, 0};
            const float distance = vec_distance(
                point, nearest_on_line(point, vec_sub(place, half), vec_add(place, half)));
            if (distance <= range) {
                range = distance;
                *found = ref;
                is_found = true;
            }
        }
    }
    return is_found;
}

void selection_set(Selection *selection, Ref ref)
{
    selection->count = 0;
    *ARRAY_ADD(*selection) = ref;
}

bool selection_has(const Selection *selection, Ref ref)
{
    for (int32_t i = 0; i < selection->count; i++) {
        if (selection->items[i].family == ref.family && selection->items[i].index == ref.index) {
            return true;
        }
    }
    return false;
}

void selection_of_all(const World *world, Selection *selection)
{
    selection->count = 0;
    for (int32_t family = 0; family < FAMILIES; family++) {
        for (int32_t i = 0; i < family_size(world, (Family)family); i++) {
            const Ref ref = {(Family)family,
                             family == FAMILY_BODY ? bodies_id(&world->bodies, i) : i};
            if (thing_exists(world, ref)) {
                *ARRAY_ADD(*selection) = ref;
            }
        }
    }
}

void selection_of_area(const World *world, Bounds area, Selection *selection)
{
    selection_of_all(world, selection);
    int32_t kept = 0;
    for (int32_t i = 0; i < selection->count; i++) {
        const Ref ref = selection->items[i];
        if (ref.family != FAMILY_JOINT &&
            bounds_touch(area, bounds_of_point(thing_place(world, ref)))) {
            selection->items[kept++] = ref;
        }
    }
    selection->count = kept;
}

void selection_tidy(const World *world, Selection *selection)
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
    return selection->count == 1 && selection->items[0].family == FAMILY_BODY
               ? selection->items[0].index
               : NO_BODY;
}

/* By body number: each selected body's id, and else NO_BODY. The caller frees it. */
static BodyId *list_bodies(const World *world, const Selection *selection)
{
    BodyId *ids = memory_zeroed((size_t)world->bodies.count + 1, sizeof *ids);
    for (int32_t number = 0; number < world->bodies.count; number++) {
        ids[number] = NO_BODY;
    }
    for (const Ref *ref = selection->items; ref < selection->items + selection->count; ref++) {
        if (ref->family == FAMILY_BODY) {
            ids[body_number(ref->index)] = ref->index;
        }
    }
    return ids;
}

static Vec2 moved(Vec2 point, Vec2 centre, Movement movement)
{
    const bool is_plain = movement.turn == 0 && movement.scale == 1;
    return vec_add(is_plain ? point
                            : vec_add(centre, vec_rotate(vec_sub(point, centre),
                                                         vec_polar(movement.scale, movement.turn))),
                   movement.way);
}

static void move_body(World *world, BodyId id, Vec2 centre, Movement movement)
{
    Body *body = world_edit(world, id);
    body->position = body->previous = moved(body->position, centre, movement);
    body->radius *= movement.scale;
    body->mass = clamp_float(body->mass * square(movement.scale), BODY_LEAST_MASS, BODY_MOST_MASS);
    body->angle += body->shape != SHAPE_WALL ? movement.turn : 0;
    if (body->shape == SHAPE_WALL) {
        body->end = moved(body->end, centre, movement);
    } else if (body->shape == SHAPE_BOX) {
        body->half = vec_scale(body->half, movement.scale);
    } else if (body->shape == SHAPE_POLYGON && movement.scale != 1) {
        shape_shrink(&world->bodies.outlines, body, square(movement.scale));
    }
}

/* A joint as it stood before the move. */
typedef struct Stance {
    int32_t index;
    Vec2 ends[2], axis;
    float angle;
    bool moves[2];
} Stance;

static Stance stance_of(const World *world, int32_t index, const BodyId *selected, bool is_picked)
{
    const Joint *joint = &world->joints.items[index];
    const JointPose pose = joint_pose(&world->bodies, joint);
    Stance stance = {index,
                     {joint_point(&world->bodies, joint, &pose, 0),
                      joint_point(&world->bodies, joint, &pose, 1)},
                     pose.axis,
                     pose.angle,
                     {selected[body_number(joint->a)] != NO_BODY,
                      joint->b != NO_BODY && selected[body_number(joint->b)] != NO_BODY}};
    if (joint->kind <
        JOINT_SPRING) { /* a pin goes along with its own body, and its hole in the other moves */
        stance.moves[0] = stance.moves[1] =
            stance.moves[0] || is_picked ||
            (stance.moves[1] && joint_body(&world->bodies, joint->a)->fixed);
    } else if (is_picked) {
        stance.moves[1] = true;
    }
    return stance;
}

static void anchor_anew(World *world, const Stance *stance, Vec2 centre, Movement movement)
{
    Joint *joint = &world->joints.items[stance->index];
    const Vec2 on_a = stance->moves[0] ? moved(stance->ends[0], centre, movement) : stance->ends[0];
    const Vec2 on_b = stance->moves[1] ? moved(stance->ends[1], centre, movement) : stance->ends[1];
    const Joint fresh =
        joint_between(&world->bodies, (JointKind)joint->kind, joint->a, on_a, joint->b, on_b);
    const float before = vec_distance(stance->ends[0], stance->ends[1]);
    joint->anchor_a = fresh.anchor_a;
    joint->anchor_b = fresh.anchor_b;
    joint->reference = fresh.reference - stance->angle;
    joint->length = before > 0 ? joint->length * fresh.length / before : fresh.length;
    joint_aim(&world->bodies, joint,
              vec_rotate(stance->axis, vec_polar(1, stance->moves[1] ? movement.turn : 0)));
    joint_wake(&world->bodies, joint);
}

static void move_fitting(World *world, Ref ref, Vec2 centre, Movement movement)
{
    const Vec2 place = moved(thing_place(world, ref), centre, movement);
    if (ref.family == FAMILY_EMITTER) {
        Body *ball = &world->emitters.items[ref.index].ball;
        ball->position = place;
        ball->velocity = vec_rotate(ball->velocity, vec_polar(1, movement.turn));
    } else if (ref.family == FAMILY_BURNER) {
        world->burners.items[ref.index].position = place;
        world->burners.items[ref.index].width *= movement.scale;
    } else if (ref.family == FAMILY_DRAIN) {
        world->drains.items[ref.index].position = place;
        world->drains.items[ref.index].size =
            vec_scale(world->drains.items[ref.index].size, movement.scale);
    } else if (ref.family == FAMILY_NOTE) {
        Note *note = &world->notes.items[ref.index];
        note->position = place;
        note->progress = goal_not_begun(); /* its counts were of another area */
        note->size = vec_scale(note->size, note->kind == NOTE_GOAL ? movement.scale : 1);
    }
}

static bool stays_sound(const World *world, const Selection *selection, float scale)
{
    for (const Ref *ref = selection->items; ref < selection->items + selection->count && scale != 1;
         ref++) {
        Item item = item_of_thing(world, *ref);
        const float size =
            ref->family == FAMILY_BODY
                ? shape_measures(&world->bodies.outlines, world_body(world, ref->index)).radius
                : (item_is_note(&item)
                       ? item.remark.note.size.x
                       : (item_is_joint(&item) || item.kind == SECTION_EMITTER ? 1
                                                                               : item.thing.width));
        item_free(&item);
        if (scale < 1 ? size < SMALLEST_SIZE : size > LARGEST_SIZE) {
            return false;
        }
    }
    return true;
}

bool selection_move(World *world, const Selection *selection, Movement movement)
{
    if (!stays_sound(world, selection, movement.scale)) {
        return false;
    }
    const Vec2 centre = selection_centre(world, selection);
    BodyId *selected = list_bodies(world, selection);
    ARRAY(Stance) stances = {0};
    for (Ref ref = {FAMILY_JOINT, 0}; ref.index < world->joints.count; ref.index++) {
        if (thing_exists(world, ref)) {
            *ARRAY_ADD(stances) = stance_of(world, ref.index, selected,
                                            selection->count == 1 && selection_has(selection, ref));
        }
    }
    for (const Ref *ref = selection->items; ref < selection->items + selection->count; ref++) {
        if (ref->family == FAMILY_BODY) {
            move_body(world, ref->index, centre, movement);
        } else if (ref->family != FAMILY_JOINT) {
            move_fitting(world, *ref, centre, movement);
        }
    }
    for (const Stance *stance = stances.items; stance < stances.items + stances.count; stance++) {
        const Joint *joint = &world->joints.items[stance->index];
        if (stance->moves[0] || stance->moves[1] ||
            (joint->b != NO_BODY && selected[body_number(joint->b)] != NO_BODY)) {
            anchor_anew(world, stance, centre, movement);
        }
    }
    ARRAY_FREE(stances);
    free(selected);
    return true;
}

/* From the last, so that no removal moves one that is still to go. */
void selection_delete(World *world, Selection *selection)
{
    while (selection->count > 0) {
        thing_remove(world, selection->items[--selection->count]);
    }
}

/* Rows differ from world to world, so it goes by name. */
static int32_t material_like(const World *world, const World *from, int32_t material)
{
    const Material *own = world_material(from, material);
    const int32_t row = materials_find(&world->matter.materials, own->name);
    return world_material(world, row)->state == own->state ? row : NO_MATERIAL;
}

static Body copy_of(World *world, const World *from, Body body)
{
    body.name = body.tag = 0;
    body.group = group_named(world, world_name(from, body.group));
    body.material = (uint8_t)material_like(world, from, body.material);
    if (body.shape == SHAPE_POLYGON) {
        const Outline *outline = &from->bodies.outlines.items[body.outline];
        const bool is_sound =
            outlines_add(&world->bodies.outlines,
                         from->bodies.outlines.points.items + outline->first_point,
                         outline->point_count) == OUTLINE_SOUND;
        body.outline = world->bodies.outlines.count - 1;
        body.shape = is_sound ? SHAPE_POLYGON : SHAPE_BALL;
        body.radius = is_sound ? body.radius : outline->radius;
    }
    return body;
}

static int32_t paste_thing(World *world, const World *from, Ref ref)
{
    if (ref.family == FAMILY_BODY) {
        const Body body = copy_of(world, from, *world_body(from, ref.index));
        return world_add(world, &body);
    }
    if (ref.family == FAMILY_EMITTER) {
        Emitter emitter = from->emitters.items[ref.index];
        emitter.ball = copy_of(world, from, emitter.ball);
        if (emitter.emits == EMIT_LIQUID && emitter.ball.material == NO_MATERIAL) {
            emitter.ball.material = MATERIAL_WATER;
        }
        *ARRAY_ADD(world->emitters) = emitter;
    } else if (ref.family == FAMILY_BURNER) {
        *ARRAY_ADD(world->burners) = from->burners.items[ref.index];
    } else if (ref.family == FAMILY_DRAIN) {
        *ARRAY_ADD(world->drains) = from->drains.items[ref.index];
    } else if (ref.family == FAMILY_JOINT) {
        return NO_BODY; /* it comes with its bodies */
    } else {
        const Item item = item_of_thing(from, ref);
        item_store_note(world, &item); /* even if what it names is not in this world */
    }
    const Ref added = {ref.family, family_size(world, ref.family) - 1};
    *thing_name(world, added) = *thing_tag(world, added) = 0;
    return added.index;
}

void selection_paste(World *world, Selection *selection, const World *from, const Selection *copied,
                     Vec2 centre)
{
    BodyId *copies = list_bodies(from, &(Selection){0});
    selection->count = 0;
    for (const Ref *ref = copied->items; ref < copied->items + copied->count; ref++) {
        const int32_t index = paste_thing(world, from, *ref);
        copies[ref->family == FAMILY_BODY ? body_number(ref->index) : from->bodies.count] = index;
        if (index != NO_BODY) {
            *ARRAY_ADD(*selection) = (Ref){ref->family, index};
        }
    }
    const Vec2 way = vec_sub(centre, selection_centre(from, copied));
    selection_move(world, selection, (Movement){.way = way, .scale = 1});
    for (Ref ref = {FAMILY_JOINT, 0}; ref.index < from->joints.count; ref.index++) {
        Joint joint = from->joints.items[ref.index];
        if (thing_exists(from, ref) && copies[body_number(joint.a)] != NO_BODY &&
            (joint.b == NO_BODY || copies[body_number(joint.b)] != NO_BODY)) {
            joint.a = copies[body_number(joint.a)];
            joint.anchor_b = joint.b == NO_BODY ? vec_add(joint.anchor_b, way) : joint.anchor_b;
            joint.b = joint.b == NO_BODY ? NO_BODY : copies[body_number(joint.b)];
            joint.name = joint.tag = 0;
            joint.material = material_like(world, from, joint.material);
            world_add_joint(world, &joint);
        }
    }
    free(copies);
}
