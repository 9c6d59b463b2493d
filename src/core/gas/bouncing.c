#include "core/gas/bouncing.h"

#include "core/profile.h"

/* A mirror would never mix the motion along a cylinder with that across it. So, as in Maxwell's
 * model of a wall, this share of the hits is scattered by Lambert's cosine law. */
#define ROUGHNESS 0.25F
/* The share of its way to the thermal speed that a hit takes a molecule. */
#define ACCOMMODATION 0.2F

/* The share of the hits in which a molecule takes on the wall's temperature. */
#define TRADES_BY_CONDUCTANCE 0.3F /* for each unit of the wall's `conducts` */
#define MOST_TRADES 0.3F
#define GAS_CAPACITY 0.25F /* of the material's specific heat */
#define STICKING 0.3F      /* the chance that steam then stays on a very cold wall */

/* One molecule would knock a drop out of its pool, so the drops round it share the blow. */
#define SHARING_RADIUS 2.0F /* spacings */
#define SHARING_DROPS 4.0F  /* about how many those are, at a surface */

/* Returns the velocity with which it leaves a wall at rest. */
static Vec2 rebound(const GasStep *step, const Molecule *molecule, Vec2 arrival, Vec2 normal)
{
    Vec2 direction = vec_unit(vec_along(arrival, normal, -2 * vec_dot(arrival, normal)));
    /* One random number serves twice: it picks the rough hits, and then their direction. */
    const float chance = random_float(&step->gas->random, 0, 1);
    if (chance < ROUGHNESS) {
        const float sine = 2 * chance / ROUGHNESS - 1;
        direction = vec_rotate(normal, vec(sqrtf(max_float(1 - square(sine), 0)), sine));
    }
    return vec_scale(direction, mix_float(vec_length(arrival),
                                          thermal_speed(step->def, molecule->heat), ACCOMMODATION));
}

/* Returns the impulse on the wall. `inverse_mass` is the wall's, at that point. */
static Vec2 collide(const GasStep *step, Molecule *molecule, Vec2 wall_velocity, float inverse_mass,
                    Vec2 normal)
{
    const Vec2 arrival = vec_sub(molecule->velocity, wall_velocity);
    if (vec_dot(arrival, normal) >= 0) {
        return vec(0, 0);
    }
    const Vec2 change = vec_scale(vec_sub(rebound(step, molecule, arrival, normal), arrival),
                                  1 / (1 + molecule->mass * inverse_mass));
    molecule->velocity = vec_add(molecule->velocity, change);
    return vec_scale(change, -molecule->mass);
}

/* The place that a molecule has hit, as a store of heat. */
typedef struct HeatStore {
    float heat;
    float capacity; /* kg times specific heat; infinite for what keeps its temperature */
} HeatStore;

static bool trades_heat(const GasStep *step, int32_t wall_material)
{
    const float conducts = step->materials->items[wall_material].conducts;
    return random_chance(&step->gas->random,
                         min_float(TRADES_BY_CONDUCTANCE * conducts, MOST_TRADES));
}

/* The two come to one temperature. Steam may then stay on a wall that is under its dew point, which
 * gets the latent heat; this returns whether it does. */
static bool trade_heat(const GasStep *step, Molecule *molecule, HeatStore *wall)
{
    const Material *gas = &step->materials->items[molecule->material];
    const Material *liquid = &step->materials->items[gas->freezes_to];
    const float ratio = GAS_CAPACITY * molecule->mass * gas->capacity / wall->capacity;
    molecule->heat = wall->heat = mix_float(wall->heat, molecule->heat, ratio / (1 + ratio));
    const float coldness = material_dew_rate(gas, wall->heat);
    if (coldness <= 0 || liquid->state != STATE_LIQUID ||
        !random_chance(&step->gas->random, STICKING * coldness)) {
        return false;
    }
    const float latent = molecule->mass * liquid->latent / DEGREES_OF_HEAT;
    wall->heat = min_float(wall->heat + latent / wall->capacity, heat_of(gas->freezes));
    return true;
}

/* In a long body the heat goes into one slice. A body with no material keeps its temperature. */
static bool trade_heat_with_body(const GasStep *step, Molecule *molecule, Body *body, Vec2 point)
{
    Slices slices;
    body_slice(step->bodies, body, &slices);
    const int32_t slice = slice_at(&slices, point);
    const float capacity =
        slices.weight[slice] * body->mass * step->materials->items[body->material].capacity;
    const bool takes_heat = body->material != NO_MATERIAL && capacity > 0;
    HeatStore wall = {slices.heat[slice], takes_heat ? capacity : INFINITY};
    const bool sticks = trade_heat(step, molecule, &wall);
    if (wall.heat != slices.heat[slice]) {
        slices.heat[slice] = wall.heat;
        body_write_slices(step->bodies, body, &slices);
    }
    return sticks;
}

static bool trade_heat_with_drop(const GasStep *step, Molecule *molecule, Drop *drop)
{
    HeatStore wall = {drop->heat, drop->mass * step->materials->items[drop->material].capacity};
    const bool sticks = trade_heat(step, molecule, &wall);
    drop->heat = wall.heat;
    return sticks;
}

/* Adds the molecule to `*dew`, which is counted with the air until there is enough for a drop. */
static void condense(const GasStep *step, Molecule *molecule, const MoleculeHit *hit,
                     Vec2 wall_velocity, float *dew)
{
    const Material *gas = &step->materials->items[molecule->material];
    double *airborne = &step->airborne[molecule->material];
    *airborne += (double)molecule->mass;
    *dew += molecule->mass;
    molecule->mass = 0;

    const Vec2 aside =
        vec_along(hit->position, hit->normal, DROP_RADIUS * drops_spacing(step->drops, step->def));
    Drop drop = drop_of(step->drops, step->def, step->materials, gas->freezes_to, aside);
    drop.heat = heat_of(gas->freezes);
    drop.velocity = wall_velocity;
    if (*dew >= drop.mass && *airborne >= (double)drop.mass &&
        barriers_cast_far(&step->gas->barriers, hit->position, aside, MEETS_ALL).target ==
            HIT_NOTHING &&
        drops_add(step->drops, step->def, &drop)) {
        *dew -= drop.mass;
        *airborne -= (double)drop.mass;
    }
}

/* Returns the impulse on a wall that it stays on. */
static Vec2 adhere(const Molecule *molecule, Vec2 wall_velocity, float inverse_mass)
{
    return vec_scale(vec_sub(molecule->velocity, wall_velocity),
                     molecule->mass / (1 + molecule->mass * inverse_mass));
}

static void bounce_off_body(const GasStep *step, Molecule *molecule, const MoleculeHit *hit,
                            float share_done)
{
    Gas *gas = step->gas;
    const Barrier *barrier = &gas->barriers.items[hit->index];
    Body *wall = bodies_at(step->bodies, barrier->id);
    GasSurface *surface = surfaces_touch(&gas->surfaces, step->bodies, barrier->id);
    const Blow blow = {.point = hit->position, .normal = hit->normal};
    const Vec2 velocity = surface_velocity(surface, wall, blow.point, share_done);
    const float lever = vec_distance(blow.point, barrier->centre);
    const float inverse_mass = surface->inverse_mass + square(lever) * surface->inverse_inertia;
    Vec2 impulse;
    if (trades_heat(step, wall->material) &&
        trade_heat_with_body(step, molecule, wall, blow.point)) {
        impulse = adhere(molecule, velocity, inverse_mass);
        condense(step, molecule, hit, body_actual_velocity(wall), &surface->dew);
    } else {
        impulse = collide(step, molecule, velocity, inverse_mass, blow.normal);
    }
    surfaces_strike(&gas->surfaces, surface, wall, blow, impulse);
    if (bending_gauge(step->bending, barrier->id) != NULL) {
        bending_add_impulse(step->bending, step->bodies, barrier->id, impulse, blow.point);
    }
}

static void bounce_off_drop(const GasStep *step, Molecule *molecule, const MoleculeHit *hit)
{
    Drop *drop = &step->drops->items[hit->index];
    Vec2 *push = &step->gas->drop_pushes.items[hit->index];
    const float inverse_mass = 1 / (SHARING_DROPS * drop->mass);
    const Vec2 velocity = vec_along(drop->velocity, *push, inverse_mass);
    if (trades_heat(step, drop->material) && trade_heat_with_drop(step, molecule, drop)) {
        *push = vec_add(*push, adhere(molecule, velocity, inverse_mass));
        condense(step, molecule, hit, drop->velocity, &step->gas->dew);
    } else {
        *push = vec_add(*push, collide(step, molecule, velocity, inverse_mass, hit->normal));
    }
}

void bounce_molecule(const GasStep *step, Molecule *molecule, const MoleculeHit *hit,
                     float share_done)
{
    if (hit->target == HIT_BODY) {
        bounce_off_body(step, molecule, hit, share_done);
    } else if (hit->target == HIT_DROP) {
        bounce_off_drop(step, molecule, hit);
    } else {
        collide(step, molecule, vec(0, 0), 0, hit->normal);
    }
}

static void share_push(const GasStep *step, Vec2 centre, Vec2 push)
{
    enum { MOST_SHARING = 32 };
    const float radius = SHARING_RADIUS * step->drops->spacing;
    Drop *sharing[MOST_SHARING];
    int32_t count = 0;
    float mass = 0;
    DropSearch search =
        barriers_search_drops(&step->gas->barriers, bounds_round(centre, vec(radius, radius)));
    for (int32_t i = barriers_next_drop(&search); i != NO_ENTRY && count < MOST_SHARING;
         i = barriers_next_drop(&search)) {
        Drop *drop = &step->drops->items[i];
        if (vec_distance(drop->position, centre) < radius) {
            sharing[count++] = drop;
            mass += drop->mass;
        }
    }
    for (int32_t i = 0; i < count; i++) {
        sharing[i]->velocity = vec_along(sharing[i]->velocity, push, 1 / mass);
        drops_wake(step->drops, sharing[i]->island);
    }
}

void push_drops(const GasStep *step)
{
    for (int32_t i = 0; i < step->gas->drop_pushes.count; i++) {
        const Vec2 push = step->gas->drop_pushes.items[i];
        if (push.x != 0 || push.y != 0) {
            share_push(step, step->drops->items[i].position, push);
        }
    }
}
