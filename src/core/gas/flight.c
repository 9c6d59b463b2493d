#include "core/gas/flight.h"

#include "core/gas/bouncing.h"

#define UNWEDGING 0.5F       /* molecule radii by which a stuck one is moved */
#define NO_HEADWAY 1e-2F     /* molecule radii */
#define NEARLY_PARALLEL 0.1F /* the sine of the angle between two surfaces */
#define LEAST_SLANT 0.01F    /* rad at which a molecule leaves a surface */
#define SHORTEST_LEG 0.002F  /* turns; this only keeps an absurd speed from taking for ever */
/* Molecules take their turns in a shuffled order. If all those on one side of a light piston went
 * first, the others would always have the last word. A prime stride reaches each just once. */
enum { SHUFFLING_PRIME = 1000003 };
enum {
    MOST_HITS = 48,  /* in a turn; in a very narrow gap, a molecule then waits for the next */
    MOST_STALLS = 3, /* hits in a row with no headway, after which it counts as stuck */
};

/* Returns how far the corner between two surfaces moves in a turn. */
static Vec2 shift_of_corner(const MoleculeHit *a, const MoleculeHit *b)
{
    const float sine = vec_cross(a->normal, b->normal);
    if (fabsf(sine) < NEARLY_PARALLEL) {
        return vec_mix(a->shift, b->shift, 0.5F);
    }
    const float lead = vec_dot(vec_sub(b->shift, a->shift), b->normal);
    return vec_along(a->shift, vec_left(a->normal), lead / sine);
}

/* Caught between two solids, it goes along with them, and backs out of their wedge or slips along
 * their crack. */
static void come_unstuck(const GasStep *step, Molecule *molecule, const MoleculeHit *hit,
                         const MoleculeHit *before, float time_left)
{
    const Vec2 crack = vec_left(hit->normal);
    const Vec2 way_out = vec_along(vec_add(hit->normal, before->normal), crack,
                                   copysignf(NEARLY_PARALLEL, vec_dot(crack, molecule->velocity)));
    molecule->position =
        vec_along(vec_along(molecule->position, shift_of_corner(hit, before), time_left),
                  vec_unit(way_out), UNWEDGING * step->gas->barriers.radius);
}

/* A course is the way of a whole turn. The bodies get their push only in the next, so
 * a molecule may still be heading into one that it has set moving. It then slides along that. */
static Vec2 course_after(Vec2 course, const MoleculeHit *hit)
{
    const Vec2 relative = vec_sub(course, hit->shift);
    const float shortfall = LEAST_SLANT * vec_length(relative) - vec_dot(relative, hit->normal);
    return vec_along(course, hit->normal, max_float(shortfall, 0));
}

/* Fumes leave explosives where they are, so that a trail of powder burns before it scatters. */
static bool is_fume(const GasStep *step, const Molecule *molecule)
{
    return molecule->material != NO_MATERIAL &&
           !material_condenses(&step->materials->items[molecule->material]);
}

static bool sees_the_open(const Barriers *barriers, Vec2 from, Vec2 offset)
{
    const Leg look = {.from = from,
                      .to = vec_add(from, offset),
                      .start = 1,
                      .end = 1,
                      .ignores_explosives = true};
    return barriers_cell_at(barriers, look.to)->openness != CONFINED &&
           barriers_cast(barriers, &look).target == HIT_NOTHING;
}

/* A room that is divided holds compressed air in, but still takes steam and fumes away. Fumes also
 * look to each side, or those that skim the ground would carry a blast far past its reach. */
static bool is_in_the_open(const GasStep *step, const Molecule *molecule)
{
    const Barriers *barriers = &step->gas->barriers;
    const Openness openness = barriers_cell_at(barriers, molecule->position)->openness;
    if (openness != CONFINED || !is_fume(step, molecule)) {
        return openness == OPEN_AIR || (openness == OPEN_ROOM && molecule->material != NO_MATERIAL);
    }
    const Vec2 aside = vec_scale(vec_left(vec_unit(molecule->velocity)), barriers->stride);
    return sees_the_open(barriers, molecule->position, aside) ||
           sees_the_open(barriers, molecule->position, vec_negate(aside));
}

/* It is left somewhere on its last stretch, so that a plume begins at its nozzle. */
static void join_the_air(const GasStep *step, Molecule *molecule)
{
    const float stretch = step->gas->barriers.stride + JET_RANGE * step->def->height;
    molecule->position = vec_along(molecule->position, vec_unit(molecule->velocity),
                                   -random_float(&step->gas->random, 0, stretch));
    gas_let_go(step, molecule);
}

/* A molecule on its way through a turn. */
typedef struct Flight {
    Molecule *molecule;
    Vec2 course;
    float time;       /* the share of the turn that has passed */
    float share_done; /* of all molecules that have had their turn */
    MoleculeHit last_hit;
    int32_t hits, stalls;
    bool is_bubble; /* a liquid has closed round it, and carries it for the rest of the turn */
} Flight;

static void get_stuck(const GasStep *step, Flight *flight, const MoleculeHit *hit)
{
    const MoleculeHit *wet = hit->target == HIT_DROP ? hit : &flight->last_hit;
    if (wet->target == HIT_DROP && !flight->is_bubble) {
        flight->is_bubble = true;
        flight->course = vec_scale(step->drops->items[wet->index].velocity, step->dt);
        flight->hits = flight->stalls = 0;
    } else {
        come_unstuck(step, flight->molecule, hit, &flight->last_hit, 1 - flight->time);
        flight->time = 1;
    }
}

static void take_hit(const GasStep *step, Flight *flight, const MoleculeHit *hit, float flown)
{
    flight->stalls = flown < NO_HEADWAY * step->gas->barriers.radius ? flight->stalls + 1 : 0;
    if (flight->stalls == MOST_STALLS || ++flight->hits == MOST_HITS) {
        get_stuck(step, flight, hit);
    } else if (flight->is_bubble) {
        flight->course = course_after(flight->course, hit);
    } else {
        bounce_molecule(step, flight->molecule, hit, flight->share_done);
        flight->course = course_after(vec_scale(flight->molecule->velocity, step->dt), hit);
    }
    flight->last_hit = *hit;
}

static void fly_leg(const GasStep *step, Flight *flight)
{
    const Barriers *barriers = &step->gas->barriers;
    Molecule *molecule = flight->molecule;
    const float length = vec_length(flight->course);
    const float start = flight->time;
    const float end = min_float(start + max_float(barriers->stride / length, SHORTEST_LEG), 1);
    const Leg leg = {.from = molecule->position,
                     .to = vec_along(molecule->position, flight->course, end - start),
                     .start = start,
                     .end = end,
                     .meets = flight->is_bubble ? MEETS_SOLIDS : MEETS_ALL,
                     .ignores_explosives = is_fume(step, molecule)};
    const MoleculeHit hit = barriers_cast(barriers, &leg);
    const float flown = hit.share * (end - start) * length;
    molecule->position = hit.position;
    flight->time = hit.target == HIT_NOTHING ? end : mix_float(start, end, hit.share);
    if (is_in_the_open(step, molecule)) {
        molecule->range -= flown;
    } else if (hit.target != HIT_NOTHING) {
        molecule->range = max_float(molecule->range, JET_RANGE * step->def->height);
    }
    if (molecule->range < 0) {
        join_the_air(step, molecule);
    } else if (hit.target != HIT_NOTHING) {
        take_hit(step, flight, &hit, flown);
    }
}

/* A bubble rises at once. One from a blast first spends its range on making room. */
static void fly(const GasStep *step, Molecule *molecule, float share_done)
{
    Flight flight = {.molecule = molecule,
                     .course = vec_scale(molecule->velocity, step->dt),
                     .share_done = share_done};
    while (flight.time < 1 && molecule->mass > 0) {
        fly_leg(step, &flight);
    }
    if (flight.is_bubble && molecule->mass > 0) {
        molecule->range = max_float(molecule->range - vec_length(molecule->velocity) * step->dt, 0);
        if (molecule->range <= JET_RANGE * step->def->height) {
            molecule->position =
                barriers_let_rise(&step->gas->barriers, molecule->position, gas_up(step));
        }
    }
}

/* Most molecules just go on. This moves those, and lists the rest. */
static void fly_unhindered(const GasStep *step)
{
    Gas *gas = step->gas;
    const Barriers *barriers = &gas->barriers;
    gas->hindered.count = 0;
    for (int32_t i = 0; i < gas->molecules.count; i++) {
        Molecule *molecule = &gas->molecules.items[i];
        const Vec2 course = vec_scale(molecule->velocity, step->dt);
        const Vec2 end = vec_add(molecule->position, course);
        const BarrierCell *cell = barriers_cell_at(barriers, molecule->position);
        if (vec_dot(course, course) < square(barriers->stride) && cell->openness == CONFINED &&
            !is_fume(step, molecule) && cell_lets_pass(cell, molecule->position, end)) {
            molecule->position = end;
        } else {
            *ARRAY_ADD(gas->hindered) = i;
        }
    }
}

void gas_fly(const GasStep *step)
{
    Gas *gas = step->gas;
    Molecules *molecules = &gas->molecules;
    ARRAY_ZERO(gas->drop_pushes, step->drops->count);
    fly_unhindered(step);
    const int32_t count = gas->hindered.count;
    for (int32_t i = 0; i < count && !interrupt_ends_loop(step->interrupt, i); i++) {
        const int32_t index = gas->hindered.items[(int64_t)i * SHUFFLING_PRIME % count];
        fly(step, &molecules->items[index], (float)i / (float)count);
    }
    push_drops(step);
}
