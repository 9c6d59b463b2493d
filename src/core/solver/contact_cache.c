#include "core/solver/contact_cache.h"

#include "core/parallel/lanes.h"

_Static_assert(CACHED_PER_BODY == 6 && offsetof(CachedContacts, count) == 24 &&
                   offsetof(CachedContacts, stamp) == 28,
               "the head of CachedContacts is read as two records of four numbers");

/* The cache knows a manifold's points only by their order. When a body tips onto another corner,
 * this moves the impulse from a point that has lifted off to the one that is nearer. */
LANES_INLINE void move_impulse_to_nearer(ContactPoints *from, ContactPoints *to, int32_t lane)
{
    const Ints moves = (lanes_load(from->base_gap + lane) > 0) &
                       (lanes_load(to->base_gap + lane) < lanes_load(from->base_gap + lane));
    const Floats share = lanes_if(moves, lanes_load(from->impulse + lane));
    lanes_store(from->impulse + lane, lanes_load(from->impulse + lane) - share);
    lanes_store(to->impulse + lane, lanes_load(to->impulse + lane) + share);
}

LANES_INLINE void restore_lanes(const ContactCache *cache, ContactBatch *batch, ContactInfo *info,
                                AngularBatch *angular, int32_t lane, float h)
{
    const CachedContacts *cached = cache->items;
    const Fields front = lanes_gather_strided(cached->keys, sizeof *cached, batch->a + lane);
    const NAMED_FIELDS(key_4, key_5, count, stamp)
        back = {lanes_gather_strided(cached->keys + 4, sizeof *cached, batch->a + lane)};
    const Floats keys[CACHED_PER_BODY] = {front.x, front.y,    front.z,
                                          front.w, back.key_4, back.key_5};
    const Ints wanted = (Ints)lanes_load(info->key + lane);
    Ints found = {0}; /* the slot that matches, by counting the misses before it */
    Ints missed = ~found;
#pragma GCC unroll 6
    for (int32_t i = 0; i < CACHED_PER_BODY; i++) {
        missed &= (Ints)keys[i] != wanted;
        found -= missed;
    }
    const Ints known = (found < (Ints)back.count) & ((Ints)back.stamp == (int32_t)cache->stamp);

    const Ints start =
        (Ints)lanes_load(batch->a + lane) * (int32_t)(sizeof *cached / sizeof(float));
    Floats normal;
    Floats tangent;
    lanes_gather_neighbours(&cached->forces[0].normal, start + 2 * (found & known), &normal,
                            &tangent);
    lanes_store(batch->first.impulse + lane, lanes_if(known, normal * h));
    lanes_store(batch->tangent_impulse + lane, lanes_if(known, tangent * h));
    lanes_store(batch->total_impulse + lane, (Floats){0});
    lanes_store(info->closing + lane, lanes_if(~known, lanes_load(info->closing + lane)));
    if (angular != NULL) {
        lanes_gather_neighbours(cached->second_forces, start + (found & known), &normal, &tangent);
        lanes_store(angular->second.impulse + lane, lanes_if(known, normal * h));
        move_impulse_to_nearer(&batch->first, &angular->second, lane);
        move_impulse_to_nearer(&angular->second, &batch->first, lane);
    }
}

void WIDE(restore_impulses)(const ContactCache *cache, Contacts *contacts, float h)
{
    for (int32_t i = 0; i < contacts->count; i++) {
        for (int32_t lane = 0; lane < BATCH_SIZE; lane += LANES) {
            restore_lanes(cache, &contacts->items[i], &contacts->info.items[i],
                          contacts_angular(contacts, i), lane, h);
        }
    }
}

/* A bit for each of a batch's values that is above zero. */
LANES_INLINE uint32_t positive_lanes(const float *values)
{
    uint32_t lanes = 0;
    for (int32_t lane = 0; lane < BATCH_SIZE; lane += LANES) {
        lanes |= lanes_bits(lanes_load(values + lane) > 0) << lane;
    }
    return lanes;
}

void WIDE(cache_impulses)(const ContactCache *cache, const Contacts *contacts, const States *states,
                          float h, CollisionList *collisions, int32_t *count)
{
    const uint32_t stamp = cache->stamp;
    const float inverse_h = 1 / h;
    for (int32_t i = 0; i < contacts->count; i++) {
        const ContactBatch *batch = &contacts->items[i];
        const ContactInfo *info = &contacts->info.items[i];
        const AngularBatch *angular = contacts_angular(contacts, i);
        const uint32_t active = positive_lanes(batch->total_impulse);
        FOR_EACH_BIT (lane, active) {
            CachedContacts *cached = &cache->items[batch->a[lane]];
            const int32_t slot =
                min_int(cached->count & -(cached->stamp == stamp), CACHED_PER_BODY - 1);
            cached->keys[slot] = info->key[lane];
            cached->forces[slot].normal = batch->first.impulse[lane] * inverse_h;
            cached->forces[slot].tangent = batch->tangent_impulse[lane] * inverse_h;
            if (angular != NULL) {
                cached->second_forces[slot] = angular->second.impulse[lane] * inverse_h;
            }
            cached->count = slot + 1;
            cached->stamp = stamp;
        }
        FOR_EACH_BIT (lane, active & positive_lanes(info->closing)) {
            *ARRAY_ADD(*collisions) = contacts_describe(contacts, states, i * BATCH_SIZE + lane);
        }
        *count += __builtin_popcount(active);
    }
}
