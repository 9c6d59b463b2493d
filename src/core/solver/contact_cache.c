#include "core/solver/contact_cache.h"

#include "core/parallel/lanes.h"

_Static_assert(CACHED_PER_BODY == 6 && offsetof(CachedContacts, count) == 24 &&
                   offsetof(CachedContacts, stamp) == 28,
               "the head of CachedContacts is read as two records of four numbers");

/* A body that has rolled on to another corner would bring the old one's force along. */
LANES_INLINE void pass_to_the_nearer(ContactPoints *from, ContactPoints *to, int32_t lane)
{
    const Ints passes = (lanes_load(from->first_gap + lane) > 0) &
                        (lanes_load(to->first_gap + lane) < lanes_load(from->first_gap + lane));
    const Floats share = lanes_if(passes, lanes_load(from->impulse + lane));
    lanes_store(from->impulse + lane, lanes_load(from->impulse + lane) - share);
    lanes_store(to->impulse + lane, lanes_load(to->impulse + lane) + share);
}

LANES_INLINE void recall_lanes(const ContactCache *cache, ContactBatch *batch, ContactNotes *notes,
                               LeverBatch *levers, int32_t lane, float h)
{
    const CachedContacts *cached = cache->items;
    const Fields front = lanes_gather_strided(cached->keys, sizeof *cached, batch->a + lane);
    const Fields back = lanes_gather_strided(cached->keys + 4, sizeof *cached, batch->a + lane);
    const Floats keys[CACHED_PER_BODY] = {front.x, front.y, front.z, front.w, back.x, back.y};
    const Ints wanted = (Ints)lanes_load(notes->key + lane);
    Ints found = {0};
    Ints missed = ~found;
#pragma GCC unroll 6
    for (int32_t i = 0; i < CACHED_PER_BODY; i++) {
        missed &= (Ints)keys[i] != wanted;
        found -= missed;
    }
    const Ints known = (found < (Ints)back.z) & ((Ints)back.w == (int32_t)cache->stamp);

    const Ints start =
        (Ints)lanes_load(batch->a + lane) * (int32_t)(sizeof *cached / sizeof(float));
    Floats normal;
    Floats tangent;
    lanes_gather_neighbours(&cached->forces[0].normal, start + 2 * (found & known), &normal,
                            &tangent);
    lanes_store(batch->first.impulse + lane, lanes_if(known, normal * h));
    lanes_store(batch->tangent_impulse + lane, lanes_if(known, tangent * h));
    lanes_store(batch->total_impulse + lane, (Floats){0});
    lanes_store(notes->closing + lane, lanes_if(~known, lanes_load(notes->closing + lane)));
    if (levers != NULL) {
        lanes_gather_neighbours(cached->second_forces, start + (found & known), &normal, &tangent);
        lanes_store(levers->second.impulse + lane, lanes_if(known, normal * h));
        pass_to_the_nearer(&batch->first, &levers->second, lane);
        pass_to_the_nearer(&levers->second, &batch->first, lane);
    }
}

void WIDE(recall_contacts)(const ContactCache *cache, Contacts *contacts, float h)
{
    for (int32_t i = 0; i < contacts->count; i++) {
        for (int32_t lane = 0; lane < BATCH_SIZE; lane += LANES) {
            recall_lanes(cache, &contacts->items[i], &contacts->notes.items[i],
                         contacts_levers(contacts, i), lane, h);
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

void WIDE(remember_contacts)(const ContactCache *cache, const Contacts *contacts,
                             const States *states, float h, CollisionList *collisions,
                             int32_t *count)
{
    const uint32_t stamp = cache->stamp;
    const float per_h = 1 / h;
    for (int32_t i = 0; i < contacts->count; i++) {
        const ContactBatch *batch = &contacts->items[i];
        const ContactNotes *notes = &contacts->notes.items[i];
        const LeverBatch *levers = contacts_levers(contacts, i);
        const uint32_t loaded = positive_lanes(batch->total_impulse);
        FOR_EACH_BIT (lane, loaded) {
            CachedContacts *cached = &cache->items[batch->a[lane]];
            const int32_t slot =
                min_int(cached->count & -(cached->stamp == stamp), CACHED_PER_BODY - 1);
            cached->keys[slot] = notes->key[lane];
            cached->forces[slot].normal = batch->first.impulse[lane] * per_h;
            cached->forces[slot].tangent = batch->tangent_impulse[lane] * per_h;
            if (levers != NULL) {
                cached->second_forces[slot] = levers->second.impulse[lane] * per_h;
            }
            cached->count = slot + 1;
            cached->stamp = stamp;
        }
        FOR_EACH_BIT (lane, loaded & positive_lanes(notes->closing)) {
            *ARRAY_ADD(*collisions) = contacts_describe(contacts, states, i * BATCH_SIZE + lane);
        }
        *count += __builtin_popcount(loaded);
    }
}
