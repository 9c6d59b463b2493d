#include "core/liquid/solids.h"

#define EXTRA_MASS_GAIN 4.0F /* tuned; see extra_mass_of */
#define SMOOTHING 0.3F    /* the weight of one turn in the moving averages of load and extra mass */
#define SMALL_ANGLE 0.05F /* rad: below this, a rotation needs no sine and cosine */
#define LONGEST_SHIFT 0.4F /* body sizes that drops may move a body in a turn */
#define REST_RANGE 0.15F   /* spacings by which a solid at rest may stray */
/* The least radius of gyration, in spacings. On a smaller body a drop's lever arm is so long by
 * comparison that rounding errors would spin the body up. */
#define LEAST_GYRATION 1e-3F

/* A light cup on a table yields to its water no more than the table does, so drops must see it as
 * heavier than it is. Any change of its velocity beyond gravity and its loads came from its
 * contacts and joints. The part of the load that those carry, in its own weights, sets its extra
 * mass. */
static float extra_mass_of(const Body *body, const Solid *earlier, const SolidTurn *turn)
{
    const Vec2 free =
        vec_along(earlier->last_velocity, vec_add(turn->gravity, earlier->applied), turn->dt);
    const float held = vec_distance(body->velocity, free) / turn->dt;
    const float carried = min_float(held, vec_length(earlier->load.acceleration));
    return mix_float(earlier->extra_mass, EXTRA_MASS_GAIN * carried / turn->field, SMOOTHING);
}

Solid solid_of(const Bodies *bodies, BodyId id, const Solid *earlier, const SolidTurn *turn)
{
    if (earlier != NULL && earlier->island != 0) {
        return *earlier;
    }
    const Body *body = bodies_at(bodies, id);
    const Measures measures = shape_measures(&bodies->outlines, body);
    const float gyration = max_float(measures.gyration, LEAST_GYRATION * turn->spacing);
    const bool is_dynamic = !body->fixed && !body->driven;
    Solid solid = {.id = id,
                   .load = earlier != NULL && is_dynamic ? earlier->load : (Load){.body = id},
                   .position = body_centre(body),
                   .angle = body->angle,
                   .inverse_mass = is_dynamic ? 1 / body->mass : 0,
                   .inverse_inertia =
                       is_dynamic && body->turns ? 1 / (body->mass * square(gyration)) : 0,
                   .size = measures.size,
                   .radius = measures.radius,
                   .rest_position = earlier != NULL ? earlier->rest_position : body->position,
                   .rest_angle = earlier != NULL ? earlier->rest_angle : body->angle,
                   .rest_time = earlier != NULL ? earlier->rest_time : 0,
                   .stall_position = earlier != NULL ? earlier->stall_position : body->position,
                   .stall_time = earlier != NULL ? earlier->stall_time : 0,
                   .is_fixed = body->fixed};
    if (earlier != NULL && is_dynamic) {
        solid.density = body->mass / measures.area;
        solid.extra_mass = body->asleep ? earlier->extra_mass : extra_mass_of(body, earlier, turn);
        solid.inverse_mass /= 1 + solid.extra_mass;
        solid.inverse_inertia /= 1 + solid.extra_mass;
    }
    if (!body->fixed && !body->asleep) {
        solid.position = body->previous;
        solid.velocity = vec_scale(vec_sub(body->position, body->previous), 1 / turn->dt);
        solid.angle = earlier != NULL ? earlier->angle : body->angle - body->spin * turn->dt;
        solid.spin = (body->angle - solid.angle) / turn->dt;
    }
    return solid;
}

void solid_move(Solid *solid, float h)
{
    const float longest = LONGEST_SHIFT * solid->size;
    const Vec2 position_change =
        vec_limit(vec_along(solid->position_change, solid->velocity_change, h), longest);
    const float most_turn = longest / max_float(solid->radius, 1e-9F);
    const float angle_change =
        clamp_float(solid->angle_change + solid->spin_change * h, -most_turn, most_turn);
    const float turning = solid->spin * h + angle_change - solid->angle_change;
    solid->position = vec_add(vec_along(solid->position, solid->velocity, h),
                              vec_sub(position_change, solid->position_change));
    solid->position_change = position_change;
    solid->angle_change = angle_change;
    solid->angle += turning;
    if (turning != 0) {
        solid->rotation =
            fabsf(turning) < SMALL_ANGLE
                ? vec_unit(vec_along(solid->rotation, vec_left(solid->rotation), turning))
                : vec_rotate(solid->rotation, vec_polar(1, turning));
    }
}

void solid_hold(Solid *solid, int32_t island)
{
    if (island != 0) {
        solid->island = island;
        solid->velocity = solid->velocity_change = solid->position_change = vec(0, 0);
        solid->spin = solid->spin_change = solid->angle_change = 0;
    }
}

bool solid_has_left_rest(const Solid *solid, const Body *body, float spacing)
{
    return vec_distance(body->position, solid->rest_position) +
               fabsf(body->angle - solid->rest_angle) * solid->radius >
           REST_RANGE * spacing;
}

int32_t solids_count_before(const Solids *solids, int32_t number)
{
    int32_t low = 0;
    for (int32_t high = solids->count; low < high;) {
        const int32_t middle = (low + high) / 2;
        if (body_number(solids->items[middle].id) < number) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

const Solid *solids_find(const Solids *solids, BodyId id, int32_t *next)
{
    while (*next < solids->count && body_number(solids->items[*next].id) < body_number(id)) {
        ++*next;
    }
    return *next < solids->count && solids->items[*next].id == id ? &solids->items[*next] : NULL;
}

static void hand_back(Solid *solid, Body *body, float dt)
{
    const float most_spin = BODY_MAX_SPEED / solid->radius;
    solid->velocity_change = vec_limit(solid->velocity_change, BODY_MAX_SPEED);
    solid->spin_change = clamp_float(solid->spin_change, -most_spin, most_spin);
    body->position = vec_add(body->position, solid->position_change);
    body->velocity = vec_limit(vec_add(body->velocity, solid->velocity_change), BODY_MAX_SPEED);
    body->angle += solid->angle_change;
    body->spin += solid->spin_change;
    const float rate = SMOOTHING * sqrtf(1 + solid->extra_mass) / dt;
    solid->load.acceleration = vec_along(solid->load.acceleration, solid->velocity_change, rate);
    solid->load.spin_acceleration += solid->spin_change * rate;
}

void solids_finish(Solids *solids, Bodies *bodies, const SolidTurn *turn)
{
    for (Solid *solid = solids->items; solid < solids->items + solids->count; solid++) {
        if (solid->island != 0) {
            continue;
        }
        if (solid->inverse_mass > 0 &&
            (solid->is_pushed || vec_length(solid->velocity_change) > 0)) {
            hand_back(solid, bodies_edit(bodies, solid->id), turn->dt);
        }
        if (!solid->is_pushed) {
            solid->load = (Load){.body = solid->id};
        }
        const Body *body = bodies_at(bodies, solid->id);
        solid->angle = body->angle;
        solid->last_velocity = body->velocity;
        solid->rest_time += turn->dt;
        if (solid_has_left_rest(solid, body, turn->spacing)) {
            solid->rest_position = body->position;
            solid->rest_angle = body->angle;
            solid->rest_time = 0;
        }
        solid->stall_time += turn->dt;
        if (vec_distance(body->position, solid->stall_position) > turn->spacing) {
            solid->stall_position = body->position;
            solid->stall_time = 0;
        }
    }
}

void solids_list_loads(const Solids *solids, const Bodies *bodies, Loads *loads)
{
    for (const Solid *solid = solids->items; solid < solids->items + solids->count; solid++) {
        if (bodies_has(bodies, solid->id) && vec_length(solid->load.acceleration) > 0) {
            *ARRAY_ADD(*loads) = solid->load;
        }
    }
}

void solids_note_loads(Solids *solids, const Loads *loads)
{
    for (int32_t i = 0; i < solids->count; i++) {
        solids->items[i].applied = vec(0, 0);
    }
    for (int32_t i = 0, next = 0; solids->count > 0 && i < loads->count; i++) {
        /* The solids' own loads come in their order, and so need no search. */
        const BodyId id = loads->items[i].body;
        if (next >= solids->count || solids->items[next].id != id) {
            next = solids_count_before(solids, body_number(id));
        }
        if (next < solids->count && body_number(solids->items[next].id) == body_number(id)) {
            Solid *solid = &solids->items[next++];
            solid->applied = vec_add(solid->applied, loads->items[i].acceleration);
        }
    }
}
