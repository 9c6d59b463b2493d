#include "core/gas/coarsening.h"

#include "core/gas/casting.h"

/* Of the bound, that is freed beyond the need, so that this is seldom done. */
#define SPARE_SHARE 0.1F
enum { MOST_PASSES = 8, CELLS_ACROSS = 1 << 15 };

/* The key puts the molecules of one material and one cell together, the lightest first. */
typedef struct Place {
    int64_t key;
    float mass;
    int32_t index;
} Place;

static int compare_places(const void *first, const void *second)
{
    const Place *a = first;
    const Place *b = second;
    if (a->key != b->key) {
        return a->key < b->key ? -1 : 1;
    }
    return a->mass != b->mass ? (a->mass < b->mass ? -1 : 1) : a->index - b->index;
}

static int64_t key_of(const Molecule *molecule, Vec2 corner, float cell)
{
    const Vec2 place = vec_clamp(vec_scale(vec_sub(molecule->position, corner), 1 / cell),
                                 vec(0, 0), vec(CELLS_ACROSS - 1, CELLS_ACROSS - 1));
    return ((int64_t)molecule->material * CELLS_ACROSS + (int64_t)place.y) * CELLS_ACROSS +
           (int64_t)place.x;
}

/* The two fly apart from the common velocity, at the root mean square of the three's own. */
static void merge(Molecule *const three[3], Random *random)
{
    float mass = 0;
    float heat = 0;
    Vec2 momentum = {0, 0};
    for (int32_t i = 0; i < 3; i++) {
        mass += three[i]->mass;
        heat += three[i]->mass * three[i]->heat;
        momentum = vec_along(momentum, three[i]->velocity, three[i]->mass);
    }
    const Vec2 common = vec_scale(momentum, 1 / mass);
    float variance = 0;
    for (int32_t i = 0; i < 3; i++) {
        variance += three[i]->mass / mass * square(vec_distance(three[i]->velocity, common));
    }
    const Vec2 own = random_direction(random, sqrtf(variance));
    three[0]->mass = 0;
    three[1]->mass = three[2]->mass = mass / 2;
    three[1]->heat = three[2]->heat = heat / mass;
    three[1]->velocity = vec_add(common, own);
    three[2]->velocity = vec_sub(common, own);
}

static bool see_each_other(const Barriers *barriers, const Molecule *a, const Molecule *b)
{
    return barriers_cast_far(barriers, a->position, b->position, MEETS_ALL).target == HIT_NOTHING;
}

/* No mass may cross a wall, so the three must see each other. */
static void merge_in_cells(Gas *gas, float cell, int32_t surplus)
{
    Molecules *molecules = &gas->molecules;
    Place *places = memory_zeroed((size_t)molecules->count, sizeof *places);
    for (int32_t i = 0; i < molecules->count; i++) {
        const Molecule *molecule = &molecules->items[i];
        places[i] = (Place){key_of(molecule, gas->barriers.corner, cell), molecule->mass, i};
    }
    qsort(places, (size_t)molecules->count, sizeof *places, compare_places);
    /* Each cell loses the same share, from its lightest on. */
    const float share = (float)surplus / (float)molecules->count;
    float owed = 0;
    for (int32_t first = 0, end = 0; first < molecules->count; first = end) {
        while (end < molecules->count && places[end].key == places[first].key) {
            end++;
        }
        owed += share * (float)(end - first);
        for (int32_t i = first; i + 2 < end && owed > 0; i++) {
            Molecule *const three[] = {&molecules->items[places[i].index],
                                       &molecules->items[places[i + 1].index],
                                       &molecules->items[places[i + 2].index]};
            if (see_each_other(&gas->barriers, three[0], three[1]) &&
                see_each_other(&gas->barriers, three[0], three[2])) {
                merge(three, &gas->random);
                owed--;
                i += 2;
            }
        }
    }
    free(places);
    molecules_tidy(molecules);
}

void gas_coarsen(const GasStep *step)
{
    Molecules *molecules = &step->gas->molecules;
    if (molecules->count <= MOST_MOLECULES) {
        return;
    }
    gas_survey(step, molecules_bounds(molecules), NULL);
    const int32_t goal = MOST_MOLECULES - round_int(SPARE_SHARE * MOST_MOLECULES);
    for (int32_t pass = 1; pass <= MOST_PASSES && molecules->count > MOST_MOLECULES; pass++) {
        merge_in_cells(step->gas, step->gas->barriers.cell * (float)pass, molecules->count - goal);
    }
    while (molecules->count > MOST_MOLECULES) { /* These are all alone, in thousands of vessels. */
        gas_let_go(step, &molecules->items[--molecules->count]);
    }
}
