#include "core/liquid/loosening.h"

#include "core/shapes.h"

#define KICK 0.7F /* of sqrt(pressure / density), in a tick */
/* A body that takes longer than the first of these to move a spacing is stuck. One that jostling
 * has not moved by the second lies on the bottom, or is wedged. */
#define STUCK_TICKS 3.0F
#define SETTLED_TICKS 30.0F
#define SUBMERGED_SHARE 0.9F  /* of a body's outline that drops must cover */
#define NOTABLE_DENSITY 0.04F /* the share by which it must differ from all of those drops */
#define SUPPORTED 0.05F /* the extra mass from which a contact or a joint counts as holding it */

static bool is_submerged(const Solid *solid, const Bodies *bodies, float spacing)
{
    Rim rim;
    shape_rim(&bodies->outlines, bodies_at(bodies, solid->id), &rim);
    return (float)solid->touching * spacing >= SUBMERGED_SHARE * rim.length;
}

static bool hangs(const Solid *solid, const Bodies *bodies, float spacing, float tick)
{
    const float as_a_drop = solid->density * square(spacing);
    const bool differs = as_a_drop > (1 + NOTABLE_DENSITY) * solid->heaviest_drop ||
                         as_a_drop < (1 - NOTABLE_DENSITY) * solid->lightest_drop;
    return solid->density > 0 && differs && solid->island == 0 && solid->extra_mass < SUPPORTED &&
           solid->stall_time > STUCK_TICKS * tick && solid->stall_time < SETTLED_TICKS * tick &&
           is_submerged(solid, bodies, spacing);
}

/* The drop and a random neighbour get equal and opposite impulses, so momentum is conserved. */
static void kick_pair(Drops *drops, const Sph *sph, int32_t index, float strength, Random *random)
{
    const DropBlock *block = &sph->blocks[index / MOST_LANES];
    if (block->slots == 0) {
        return;
    }
    const int32_t slot = random_int(random, 0, block->slots - 1);
    const int32_t other = block->neighbours[slot][index % MOST_LANES];
    if (other == sph->padded) {
        return;
    }
    Drop *a = &drops->items[index];
    Drop *b = &drops->items[other];
    const float speed =
        strength * sph->sound_speed * sqrtf(clamp_float(drop_compression(a), 0, MOST_COMPRESSION));
    const Vec2 impulse = random_in_disc(random, speed * sph->tally.lightest);
    a->velocity = vec_along(a->velocity, impulse, 1 / sph->motions[index].mass);
    b->velocity = vec_along(b->velocity, impulse, -1 / sph->motions[other].mass);
    a->calm_time = 0;
}

void loosen_round_bodies(Drops *drops, const Sph *sph, const Boundary *boundary,
                         const Bodies *bodies, const Pace *pace, float dt, Random *random)
{
    const float strength = KICK * sqrtf(dt / pace->tick); /* random kicks add up as the root */
    for (int32_t i = 0; i < boundary->contacts.count && pace->field > 0; i++) {
        const DropContact *contact = &boundary->contacts.items[i];
        if (contact->distance < sph->spacing &&
            hangs(&boundary->solids.items[contact->solid], bodies, sph->spacing, pace->tick)) {
            kick_pair(drops, sph, contact->drop, strength, random);
        }
    }
}
