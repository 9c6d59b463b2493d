#include "core/liquid/unjamming.h"

/* All of these are tuned. */
#define KICK_SPEED 0.6F           /* spacings a substep, times the square root of the pressure */
#define HIGHEST_PRESSURE 0.012F   /* spacings a substep, so that kicks add little to a splash */
#define CONVECTION_STRENGTH 0.35F /* of the kicks that heat brings */
#define NOTABLE_EXPANSION 0.03F   /* the change of weight from which heat brings them */
#define SWAP_RATE 6.0F            /* 1/s for each pair, divided by the sum of their viscosities */
#define SWAP_DEPTH 0.6F           /* spacings by which the lighter drop must be lower */

/* Kicks the drop and a random neighbour equally and oppositely, harder under more pressure. */
static void kick_pair(const Sph *sph, int32_t drop, float strength, Random *random)
{
    const DropBlock *block = &sph->blocks[drop / MOST_LANES];
    const int32_t slot = random_int(random, 0, block->slots / 2);
    const int32_t other =
        block->slots > 0 ? block->neighbours[slot][drop % MOST_LANES] : sph->padded;
    if (other != sph->padded) {
        Diffused *a = &sph->motions[drop];
        Diffused *b = &sph->motions[other];
        const float unit = sph->spacing / sph->h;
        const float pressure =
            min_float(sph->start_states[drop].pressure / a->mass / unit, HIGHEST_PRESSURE);
        const Vec2 impulse = random_in_disc(random, KICK_SPEED * strength * sqrtf(pressure) * unit *
                                                        min_float(a->mass, b->mass));
        a->value = vec_along(a->value, impulse, 1 / a->mass);
        b->value = vec_along(b->value, impulse, -1 / b->mass);
    }
}

bool agitate(Liquid *liquid, const LiquidStep *step, float strength)
{
    const Sph *sph = &liquid->sph;
    const Boundary *boundary = &liquid->boundary;
    for (int32_t i = 0; i < boundary->contacts.count && strength > 0; i++) {
        const DropContact *contact = &boundary->contacts.items[i];
        if (boundary->solids.items[contact->solid].is_submerged &&
            contact->distance < sph->spacing) {
            kick_pair(sph, contact->drop, strength, &liquid->random);
        }
    }
    bool convects = false;
    for (int32_t i = 0; i < sph->count && sph->expands; i++) {
        const Drop *drop = &liquid->drops.items[i];
        const float warmth = temperature_of(drop->heat) - step->def->air;
        if (fabsf(step->materials->items[drop->material].expands * warmth) > NOTABLE_EXPANSION) {
            kick_pair(sph, i, CONVECTION_STRENGTH, &liquid->random);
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
    a->density = first.density;
    b->position = second.position;
    b->density = second.density;
}

bool swap_layers(Liquid *liquid, const LiquidStep *step)
{
    const Sph *sph = &liquid->sph;
    Drop *drops = liquid->drops.items;
    const Vec2 down = vec_unit(sph->gravity);
    bool found = false;
    for (int32_t i = 0; i < sph->count && sph->is_mixed; i++) {
        const DropBlock *block = &sph->blocks[i / MOST_LANES];
        for (int32_t slot = 0; slot < block->slots; slot++) {
            const int32_t k = block->neighbours[slot][i % MOST_LANES];
            if (k == sph->padded || drops[k].material == drops[i].material) {
                continue;
            }
            const Material *upper = &step->materials->items[drops[i].material];
            const Material *lower = &step->materials->items[drops[k].material];
            if (upper->density > lower->density && upper->expands == 0 && lower->expands == 0 &&
                vec_dot(vec_sub(drops[k].position, drops[i].position), down) >
                    SWAP_DEPTH * sph->spacing) {
                found = true;
                if (random_chance(&liquid->random,
                                  SWAP_RATE * def_dt(step->def) /
                                      max_float(upper->viscosity + lower->viscosity, 2))) {
                    trade_places(&drops[i], &drops[k]);
                }
            }
        }
    }
    return found;
}
