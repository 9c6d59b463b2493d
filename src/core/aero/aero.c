/* Newton's model of drag: a panel that moves into the air at the speed u along its normal is
 * pressed by ½ · atmosphere · u². That force is held for a turn, which is true only if the turn is
 * too short for the force to change much. So the step is divided, as far as that can be afforded.
 *
 * A body that is lighter still would overshoot the air's speed. With a force F that falls by k for
 * each m/s gained, the implicit Euler method has
 *
 *     (m + k dt) Δv = (F + all other forces) dt
 *
 * which is the explicit step of a heavier body. So such a body is lent inertia for the turn, but no
 * weight. The solver then shares the whole of F with whatever is joined to the body or leans on it,
 * and every balance of forces stays exact. */
#include "core/aero/aero.h"

#include "core/solver/scale.h"

/* In a turn, the air should take no more than this share of a body's speed through it, and the body
 * should turn, or swing like a weathercock, by no more than this many radians. */
#define ACCURATE_DAMPING 0.1F
#define ACCURATE_PHASE 0.25F
/* The same two, beyond which the body is lent inertia. */
#define STABLE_DAMPING 1.0F
#define STABLE_PHASE 0.7F

#define SHORTEST_TURN (USUAL_STEP / 16) /* in the natural time of a body's radius */
#define SURVEY_TRAVEL 0.25F             /* of its radius, that a body may move between surveys */
enum {
    MOST_TURNS = 256,
    WORK_FOR_TURNS = 4096, /* turns times the bodies that move */
    DROPS_PER_BODY = 8,    /* that take as long to move */
};

/* What the air does to a body. */
typedef struct Pressing {
    Vec2 acceleration;       /* m/s^2 */
    float spin_acceleration; /* rad/s^2 */
    float damping;           /* 1/s: k / m, at most, for any way that the body can move */
    float frequency;         /* rad/s, at most, at which it swings about its heading */
} Pressing;

/* The acceleration that the solver gives a body, whatever its mass. */
static Vec2 free_acceleration(const WorldDef *def, const Body *body)
{
    const Vec2 steady = vec_add(vec_add(def_gravity(def), vec(def->wind, 0)), body->acceleration);
    return vec_along(steady, body->velocity, -def->drag);
}

static Vec2 air_at_panel(const AeroStep *step, const Panel *panel)
{
    const Vec2 open = {flow_breeze(step->def), panel->updraft};
    if (panel->blocker == NO_BODY) {
        return open;
    }
    const Body *blocker = bodies_at(step->bodies, panel->blocker);
    return vec_mix(open, panels_velocity(blocker, panel->source), panel->shelter);
}

/* A turn of some length, as one body begins it. */
typedef struct Turn {
    float dt;         /* s */
    Vec2 rotation;    /* of the body's panels, at its middle */
    Vec2 other_push;  /* m/s^2 that all but the air, joints and contacts give the body */
    Bending *bending; /* that is told of the forces; NULL if the turn is only being planned */
} Turn;

/* A body at rest in the air has no damping yet, so that is reckoned at the speed that it may gain
 * in the turn: by falling freely, but no more than its terminal speed. */
static float speed_to_gain(const WorldDef *def, const Body *body, float radius, Turn turn)
{
    const float push = vec_length(turn.other_push);
    return min_float(push * turn.dt, sqrtf(body->mass * push / (def->atmosphere * radius)));
}

static Pressing press(const Aero *aero, Skin skin, Turn turn)
{
    const AeroStep *step = &aero->step;
    const Body *body = bodies_at(step->bodies, skin.body);
    const Measures measures = shape_measures(&step->bodies->outlines, body);
    const bool can_turn = body->turns && !body_is_round(body);
    const float per_inertia = can_turn ? 1 / square(measures.gyration) : 0; /* times its mass */
    const float gain = speed_to_gain(step->def, body, measures.radius, turn);
    Vec2 force = {0, 0};
    float torque = 0;
    float damping = 0;   /* N s/m */
    float stiffness = 0; /* N m/rad */
    for (int32_t i = skin.first; i < skin.end; i++) {
        const Panel *panel = &aero->exposure.panels.items[i];
        const Vec2 arm = vec_rotate(panel->arm, turn.rotation);
        const Vec2 normal = vec_rotate(panel->normal, turn.rotation);
        const Vec2 motion = vec_sub(panels_velocity(body, arm), air_at_panel(step, panel));
        const float speed = vec_dot(motion, normal);
        const float lever = vec_cross(arm, normal);
        const float air = step->def->atmosphere * panel->length; /* kg/m */
        damping += air * max_float(speed + gain, 0) * (1 + square(lever) * per_inertia);
        if (speed > 0) {
            const Vec2 panel_force = vec_scale(normal, -air * square(speed) / 2);
            force = vec_add(force, panel_force);
            torque += vec_cross(arm, panel_force);
            if (turn.bending != NULL) {
                bending_add_impulse(turn.bending, step->bodies, skin.body,
                                    vec_scale(panel_force, turn.dt), vec_add(body->position, arm));
            }
            stiffness += air * speed * fabsf(vec_cross(motion, normal) * lever);
        }
    }
    return (Pressing){.acceleration = vec_scale(force, 1 / body->mass),
                      .spin_acceleration = torque * per_inertia / body->mass,
                      .damping = damping / body->mass,
                      .frequency = sqrtf(stiffness * per_inertia / body->mass)};
}

static bool has_air(const WorldDef *def)
{
    return def->atmosphere > 0 && def->rules == RULES_EXACT;
}

static void survey(Aero *aero)
{
    exposure_survey(&aero->exposure, &aero->step);
    aero->staleness = 0;
    aero->awake_count = aero->step.bodies->awake_count;
}

Aero aero_begin(AeroStep step)
{
    Aero aero = {.step = step};
    if (has_air(step.def)) {
        /* What has been moved or removed may have sheltered a sleeper. */
        step.bodies->disturbances.everywhere |=
            flow_breeze(step.def) != 0 && bodies_are_disturbed(step.bodies);
        aero.exposure = exposure_begin(&step);
        survey(&aero);
    }
    return aero;
}

void aero_end(Aero *aero)
{
    exposure_free(&aero->exposure);
    ARRAY_FREE(aero->pushes);
    ARRAY_FREE(aero->true_masses);
}

static float turns_a_second(const Aero *aero, Skin skin)
{
    const WorldDef *def = aero->step.def;
    const Body *body = bodies_at(aero->step.bodies, skin.body);
    const Pressing pressing = press(aero, skin,
                                    (Turn){.dt = def_dt(def),
                                           .rotation = panels_rotation(body),
                                           .other_push = free_acceleration(def, body)});
    const float wanted =
        max_float(pressing.damping / ACCURATE_DAMPING,
                  max_float(pressing.frequency, fabsf(panels_spin(body))) / ACCURATE_PHASE);
    const float radius = shape_measures(&aero->step.bodies->outlines, body).radius;
    const Scale scale = scale_at(radius, scale_gravity(def_gravity(def)));
    return min_float(wanted, 1 / (SHORTEST_TURN * scale.time));
}

/* It is a power of two, so that it seldom changes: that would disturb what is at rest. */
int32_t aero_count_turns(const Aero *aero)
{
    const int32_t count = aero->exposure.skins.count;
    const int32_t work = count + aero->step.drops->count / DROPS_PER_BODY;
    const int32_t most = min_int(WORK_FOR_TURNS / max_int(work, 1), MOST_TURNS);
    int32_t turns = 1;
    for (int32_t i = 0; i < count && 2 * turns <= most; i++) {
        const float wanted =
            turns_a_second(aero, aero->exposure.skins.items[i]) * def_dt(aero->step.def);
        while ((float)turns < wanted && 2 * turns <= most) {
            turns *= 2;
        }
    }
    return turns;
}

static void sum_pushes(Aero *aero, const Loads *loads)
{
    ARRAY_ZERO(aero->pushes, aero->step.bodies->count);
    for (int32_t i = 0; i < loads->count; i++) {
        Vec2 *push = &aero->pushes.items[body_number(loads->items[i].body)];
        *push = vec_add(*push, loads->items[i].acceleration);
    }
}

/* Returns the body's load. With inertia on loan, that also takes back the share of its other
 * accelerations that the solver would give to the loan. */
static Load load_body(Aero *aero, Skin skin, float dt)
{
    Body *body = bodies_at(aero->step.bodies, skin.body);
    const Turn turn = {
        .dt = dt,
        .bending = aero->step.bending,
        .rotation = vec_rotate(panels_rotation(body), vec_polar(1, panels_spin(body) * dt / 2)),
        .other_push = vec_add(free_acceleration(aero->step.def, body),
                              aero->pushes.items[body_number(skin.body)])};
    const Pressing pressing = press(aero, skin, turn);
    const float heavier = max_float(max_float(pressing.damping * dt / STABLE_DAMPING, 1),
                                    square(pressing.frequency * dt / STABLE_PHASE));
    if (heavier > 1) {
        *ARRAY_ADD(aero->true_masses) = (TrueMass){skin.body, body->mass};
        body->mass *= heavier;
    }
    return (Load){.body = skin.body,
                  .acceleration = vec_along(vec_scale(pressing.acceleration, 1 / heavier),
                                            turn.other_push, 1 / heavier - 1),
                  .spin_acceleration = pressing.spin_acceleration / heavier};
}

/* In its radii a second. */
static float pace_of(const Bodies *bodies, BodyId id)
{
    const Body *body = bodies_at(bodies, id);
    return vec_length(body->velocity) / shape_measures(&bodies->outlines, body).radius +
           fabsf(panels_spin(body));
}

void aero_begin_turn(Aero *aero, float dt, Loads *loads)
{
    if (!has_air(aero->step.def)) {
        return;
    }
    if (aero->staleness >= 1 || aero->step.bodies->awake_count > aero->awake_count) {
        survey(aero);
    }
    sum_pushes(aero, loads);
    float fastest = 0;
    for (int32_t i = 0; i < aero->exposure.skins.count; i++) {
        const Skin skin = aero->exposure.skins.items[i];
        const Load load = load_body(aero, skin, dt);
        if (vec_length(load.acceleration) > 0 || load.spin_acceleration != 0) {
            *ARRAY_ADD(*loads) = load;
        }
        fastest = max_float(fastest, pace_of(aero->step.bodies, skin.body));
    }
    aero->staleness += fastest * dt / SURVEY_TRAVEL;
}

void aero_end_turn(Aero *aero)
{
    while (aero->true_masses.count > 0) {
        const TrueMass own = aero->true_masses.items[--aero->true_masses.count];
        bodies_at(aero->step.bodies, own.body)->mass = own.mass;
    }
}
