#include "core/gas/sources.h"

#include "core/gas/casting.h"
#include "core/gas/coarsening.h"

/* Each molecule's blow shakes what it hits, so it should have little energy. This much, in units of
 * g * density * height^3, is 0.8 J on the usual stage. */
#define USUAL_ENERGY 1e-5F
#define GOLDEN_ANGLE 2.39996323F         /* rad: directions this far apart spread evenly */
#define PLASTIC_NUMBER 1.324717957244746 /* whose powers spread points evenly over a square */
#define VENT_LENGTH 0.4F /* world heights, within which vapour must see the open air to join it */
#define PUFF_RADIUS 0.1F /* world heights */
#define VENT_ANGLE 0.25F /* rad between the ways in which it looks */
enum {
    FEWEST_IN_A_FILL = 4000,
    MOST_TRIES = 8 * MOST_MOLECULES, /* at finding free places in an area */
    FEWEST_IN_A_PUFF = 2,
    FEWEST_IN_A_BLAST = 16,
    MOST_IN_A_BLAST = 2000,
    MOST_AT_ONCE = MOST_MOLECULES / 5, /* from all that boils in one step */
    WALL_RAYS = 5,                     /* from its left, over its top, to its right */
    VENT_RAYS = 5,
    FEWEST_VENTS = 2,
};

static int32_t molecules_for(const WorldDef *def, float energy, int32_t fewest, int32_t most)
{
    const float usual =
        USUAL_ENERGY * EARTH_GRAVITY * BODY_DENSITY * def->height * square(def->height);
    return max_int(round_int(min_float(energy / usual, (float)most)), fewest);
}

/* The point with this number in Roberts' sequence, which covers an area with no clumps. */
static Vec2 spread_point(Bounds area, int32_t number)
{
    const float across = (float)fmod(0.5 + number / PLASTIC_NUMBER, 1);
    const float up = (float)fmod(0.5 + number / (PLASTIC_NUMBER * PLASTIC_NUMBER), 1);
    return vec(mix_float(area.low.x, area.high.x, across), mix_float(area.low.y, area.high.y, up));
}

static bool is_free(const Barriers *barriers, Vec2 point)
{
    return !barriers_have_body_at(barriers, point) && !barriers_have_liquid_at(barriers, point);
}

static float free_share_of(const Barriers *barriers, Bounds area)
{
    int32_t found = 0;
    for (int32_t i = 0; i < FEWEST_IN_A_FILL; i++) {
        found += is_free(barriers, spread_point(area, i));
    }
    return (float)max_int(found, 1) / FEWEST_IN_A_FILL;
}

void gas_fill(const GasStep *step, Bounds area, float pressure, Molecule like)
{
    Gas *gas = step->gas;
    const Bounds limits = def_limits(step->def);
    area = (Bounds){vec_clamp(area.low, limits.low, limits.high),
                    vec_clamp(area.high, limits.low, limits.high)};
    const float energy = pressure * (area.high.x - area.low.x) * (area.high.y - area.low.y);
    if (energy <= 0) {
        return;
    }
    gas_survey(step, area, NULL);
    const float free_share = free_share_of(&gas->barriers, area);
    /* A small world moves them several times in a step, and so can afford fewer. */
    const int32_t most = round_int(MOST_MOLECULES / max_float(flight_in_a_step(step->def), 1));
    const int32_t wanted = molecules_for(step->def, free_share * energy, FEWEST_IN_A_FILL, most);
    const int32_t tries = round_int(min_float((float)wanted / free_share, MOST_TRIES));
    const float speed = thermal_speed(step->def, like.heat);
    like.mass = 2 * energy / square(speed) / (float)tries;
    like.range = JET_RANGE * step->def->height;
    for (int32_t i = 0, found = 0; i < tries && !interrupt_ends_loop(step->interrupt, i); i++) {
        like.position = spread_point(area, i);
        if (is_free(&gas->barriers, like.position)) {
            /* They fly off in opposite pairs, so that the gas has no momentum. */
            like.velocity = found++ % 2 == 0 ? random_direction(&gas->random, speed)
                                             : vec_negate(like.velocity);
            *ARRAY_ADD(gas->molecules) = like;
        }
    }
    gas_coarsen(step);
}

/* The molecules keep the lump's momentum, since they fly apart in opposite pairs. */
static void break_into_molecules(Gas *gas, Molecule lump, float speed, int32_t count)
{
    const int32_t pairs = (count + 1) / 2;
    const float first = random_float(&gas->random, 0, 2 * PI);
    for (int32_t i = 0; i < 2 * pairs; i++) {
        const int32_t pair = i / 2;
        const Vec2 own = vec_polar(i % 2 == 0 ? speed : -speed, first + GOLDEN_ANGLE * (float)pair);
        Molecule *molecule = ARRAY_ADD(gas->molecules);
        *molecule = lump;
        molecule->mass /= (float)(2 * pairs);
        molecule->velocity = vec_add(lump.velocity, own);
    }
}

/* Let loose at one point, a whole drop of steam would go off like a cracker. So its molecules start
 * as they would be a moment later: some way up, and scattered over the room that there is. */
static void release_gently(const GasStep *step, Molecule vapour, int32_t most)
{
    Gas *gas = step->gas;
    const float radius = PUFF_RADIUS * step->def->height;
    const Vec2 above = vec_along(vapour.position, gas_up(step), 2 * radius);
    const Vec2 centre = vec_mix(
        vapour.position,
        barriers_cast_far(&gas->barriers, vapour.position, above, MEETS_ALL).position, 0.5F);
    const float speed = thermal_speed(step->def, vapour.heat);
    const int32_t first = gas->molecules.count;
    break_into_molecules(
        gas, vapour, speed,
        molecules_for(step->def, vapour.mass * square(speed) / 2, FEWEST_IN_A_PUFF, most));
    for (int32_t i = first; i < gas->molecules.count; i++) {
        const Vec2 edge = vec_add(centre, random_direction(&gas->random, radius));
        gas->molecules.items[i].position =
            vec_mix(centre, barriers_cast_far(&gas->barriers, centre, edge, MEETS_ALL).position,
                    sqrtf(random_float(&gas->random, 0, 1)));
    }
}

static bool is_under_open_sky(const GasStep *step, Vec2 point)
{
    const Barriers *barriers = &step->gas->barriers;
    int32_t vents = 0;
    for (int32_t i = -VENT_RAYS / 2; i <= VENT_RAYS / 2; i++) {
        const Vec2 way = vec_rotate(
            gas_up(step), vec_polar(VENT_LENGTH * step->def->height, VENT_ANGLE * (float)i));
        const MoleculeHit hit =
            barriers_cast_far(barriers, point, vec_add(point, way), MEETS_SOLIDS);
        vents += barriers_cell_at(barriers, hit.position)->openness != CONFINED;
    }
    return vents >= FEWEST_VENTS || barriers_cell_at(barriers, point)->openness != CONFINED;
}

/* Steam finds its way out of a heap of loose things, unless a wall is over it or beside it. */
static bool is_far_from_walls(const GasStep *step, Vec2 point)
{
    for (int32_t i = 0; i < WALL_RAYS; i++) {
        const float angle = PI * ((float)i / (WALL_RAYS - 1) - 0.5F);
        const Vec2 way =
            vec_rotate(gas_up(step), vec_polar(VENT_LENGTH * step->def->height, angle));
        if (barriers_cast_far(&step->gas->barriers, point, vec_add(point, way), MEETS_WALLS)
                .target == HIT_BODY) {
            return false;
        }
    }
    return true;
}

void gas_free_vapours(const GasStep *step)
{
    Gas *gas = step->gas;
    Molecules *vapours = &gas->vapours;
    if (vapours->count == 0) {
        return;
    }
    gas_survey(step, molecules_bounds(vapours), NULL);
    const int32_t most_each = MOST_AT_ONCE / vapours->count;
    for (int32_t i = 0; i < vapours->count; i++) {
        Molecule *vapour = &vapours->items[i];
        vapour->position = barriers_let_rise(&gas->barriers, vapour->position, gas_up(step));
        vapour->range = JET_RANGE * step->def->height;
        if (is_under_open_sky(step, vapour->position) ||
            is_far_from_walls(step, vapour->position)) {
            gas_let_go(step, vapour);
        } else {
            release_gently(step, *vapour, most_each);
        }
    }
    vapours->count = 0;
    gas_coarsen(step);
}

void gas_explode(const GasStep *step, Molecule fumes, float speed)
{
    const int32_t first = step->gas->molecules.count;
    /* The fuller the world is, the fewer each further charge gets. */
    const int32_t room = (MOST_MOLECULES - step->gas->molecules.count) / 8;
    break_into_molecules(step->gas, fumes, speed,
                         molecules_for(step->def, fumes.mass * square(speed) / 2, FEWEST_IN_A_BLAST,
                                       min_int(room, MOST_IN_A_BLAST)));
    /* The air stops them one by one, so that the blast fades out towards its reach. */
    for (int32_t i = first; i < step->gas->molecules.count; i += 2) {
        Molecule *pair = &step->gas->molecules.items[i];
        pair[0].range = pair[1].range = random_float(&step->gas->random, 0, fumes.range);
    }
    gas_coarsen(step);
}
