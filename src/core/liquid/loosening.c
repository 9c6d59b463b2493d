#include "core/liquid/loosening.h"

#define JOSTLING 0.6F
#define HARDEST_SQUEEZE 0.012F /* a splash is not to be made wilder */
#define CONVECTING 0.35F       /* the strength of the jostling that heat brings */
#define NOTABLE_EXPANSION 0.03F
#define SEEP_RATE 6.0F  /* 1/s, for each pair, over the sum of their viscosities */
#define SEEP_DEPTH 0.6F /* spacings */

/* Equal and opposite kicks, the harder the more the drop is pressed. */
static void jostle(const Flow *flow, int32_t drop, float strength, Random *random)
{
    const DropBlock *block = &flow->blocks[drop / MOST_LANES];
    const int32_t slot = random_int(random, 0, block->slots / 2);
    const int32_t other =
        block->slots > 0 ? block->neighbours[slot][drop % MOST_LANES] : flow->padded;
    if (other != flow->padded) {
        Shared *a = &flow->motions[drop];
        Shared *b = &flow->motions[other];
        const float unit = flow->spacing / flow->h;
        const float squeeze =
            min_float(flow->pressed[drop].pressure / a->mass / unit, HARDEST_SQUEEZE);
        const Vec2 impulse = random_in_disc(random, JOSTLING * strength * sqrtf(squeeze) * unit *
                                                        min_float(a->mass, b->mass));
        a->value = vec_along(a->value, impulse, 1 / a->mass);
        b->value = vec_along(b->value, impulse, -1 / b->mass);
    }
}

bool loosen(Liquid *liquid, const LiquidStep *step, float strength)
{
    const Flow *flow = &liquid->flow;
    const Shore *shore = &liquid->shore;
    for (int32_t i = 0; i < shore->wettings.count && strength > 0; i++) {
        const Wetting *wetting = &shore->wettings.items[i];
        if (shore->solids.items[wetting->solid].is_engulfed && wetting->distance < flow->spacing) {
            jostle(flow, wetting->drop, strength, &liquid->random);
        }
    }
    bool convects = false;
    for (int32_t i = 0; i < flow->count && flow->expands; i++) {
        const Drop *drop = &liquid->drops.items[i];
        const float warmth = temperature_of(drop->heat) - step->def->air;
        if (fabsf(step->materials->items[drop->material].expands * warmth) > NOTABLE_EXPANSION) {
            jostle(flow, i, CONVECTING, &liquid->random);
            convects = true;
        }
    }
    return convects;
}

static void trade_places(Drop *a, Drop *b)
{
    const Drop first = *a;
    const Drop second = *b;
    *a = second;
    *b = first;
    a->position = first.position;
    a->crowding = first.crowding;
    b->position = second.position;
    b->crowding = second.crowding;
}

bool seep(Liquid *liquid, const LiquidStep *step)
{
    const Flow *flow = &liquid->flow;
    Drop *drops = liquid->drops.items;
    const Vec2 down = vec_unit(flow->gravity);
    bool is_unsorted = false;
    for (int32_t i = 0; i < flow->count && flow->is_mixed; i++) {
        const DropBlock *block = &flow->blocks[i / MOST_LANES];
        for (int32_t slot = 0; slot < block->slots; slot++) {
            const int32_t k = block->neighbours[slot][i % MOST_LANES];
            if (k == flow->padded || drops[k].material == drops[i].material) {
                continue;
            }
            const Material *upper = &step->materials->items[drops[i].material];
            const Material *lower = &step->materials->items[drops[k].material];
            if (upper->density > lower->density && upper->expands == 0 && lower->expands == 0 &&
                vec_dot(vec_sub(drops[k].position, drops[i].position), down) >
                    SEEP_DEPTH * flow->spacing) {
                is_unsorted = true;
                if (random_chance(&liquid->random,
                                  SEEP_RATE * def_dt(step->def) /
                                      max_float(upper->viscosity + lower->viscosity, 2))) {
                    trade_places(&drops[i], &drops[k]);
                }
            }
        }
    }
    return is_unsorted;
}
