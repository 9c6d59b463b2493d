#include "core/liquid/layering.h"

/* All of these are tuned. */
#define SWAP_RATE 1.1F  /* in a tick, for each pair, divided by the sum of their viscosities */
#define SWAP_DEPTH 0.6F /* spacings by which the lighter drop must be lower */
#define SWAP_RANGE 1.5F /* spacings within which it must be */
#define SWAP_SPEED 0.3F /* of pace_ripple_speed: faster drops are left to the flow */

/* What belongs to a place in the flow stays there. */
static void move_into(Drop *place, const Drop *drop)
{
    const Drop before = *place;
    *place = *drop;
    place->position = before.position;
    place->density = before.density;
    place->allowed_excess = before.allowed_excess;
}

static bool is_upside_down(const Drop *upper, const Drop *lower, const Sph *sph,
                           const Materials *materials)
{
    const Material *above = &materials->items[upper->material];
    const Material *below = &materials->items[lower->material];
    const Vec2 offset = vec_sub(lower->position, upper->position);
    return above->density > below->density && above->expands == 0 && below->expands == 0 &&
           vec_dot(offset, sph->gravity) > SWAP_DEPTH * sph->spacing * vec_length(sph->gravity) &&
           vec_length(offset) < SWAP_RANGE * sph->spacing;
}

void swap_layers(Drops *drops, const Sph *sph, const Materials *materials, const Pace *pace,
                 Random *random)
{
    const float slow = SWAP_SPEED * pace_ripple_speed(pace, sph->spacing);
    for (int32_t i = 0; i < sph->count && sph_is_mixed(sph); i++) {
        const DropBlock *block = &sph->blocks[i / MOST_LANES];
        Drop *upper = &drops->items[i];
        if (upper->island != 0 || vec_length(upper->velocity) > slow) {
            continue;
        }
        for (int32_t slot = 0; slot < block->slots; slot++) {
            const int32_t other = block->neighbours[slot][i % MOST_LANES];
            if (other == sph->padded ||
                !is_upside_down(upper, &drops->items[other], sph, materials)) {
                continue;
            }
            Drop *lower = &drops->items[other];
            const float viscosities = materials->items[upper->material].viscosity +
                                      materials->items[lower->material].viscosity;
            upper->calm_time = 0;
            if (random_chance(random, SWAP_RATE * pace->survey_age / pace->tick /
                                          max_float(viscosities, 2))) {
                const Drop risen = *lower;
                move_into(lower, upper);
                move_into(upper, &risen);
            }
        }
    }
}
