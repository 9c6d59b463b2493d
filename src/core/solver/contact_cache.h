/* The cache for warm starting. It carries each contact's forces over to the next step, where they
 * are the solver's first guess. Forces are stored, not impulses, since the substep may change. */
#ifndef KINETTY_CORE_SOLVER_CONTACT_CACHE_H
#define KINETTY_CORE_SOLVER_CONTACT_CACHE_H

#include "core/solver/contacts.h"

/* A contact is cached with its smaller body. At most six balls as large or larger can touch one. */
enum { CACHED_PER_BODY = 6 };

typedef struct CachedContacts {
    uint32_t keys[CACHED_PER_BODY];
    int32_t count;
    uint32_t stamp; /* of the step that stored them */
    struct {
        float normal, tangent;
    } forces[CACHED_PER_BODY];
    float second_forces[CACHED_PER_BODY];
} CachedContacts;

typedef struct ContactCache {
    ARRAY(CachedContacts); /* by index */
    uint32_t stamp;        /* counts the steps */
} ContactCache;

/* A multiplicative hash of two ids, or of two vectors of ids. The factor is a prime near 2^32 / the
 * golden ratio. */
#define CONTACT_KEY(id_a, id_b) ((id_a)*0x9e3779b1U + (id_b))

DECLARE_WIDE(restore_impulses, const ContactCache *cache, Contacts *contacts, float h);
/* Also adds the new contacts to `collisions`, and the number of those that pushed to `count`. */
DECLARE_WIDE(cache_impulses, const ContactCache *cache, const Contacts *contacts,
             const States *states, float h, CollisionList *collisions, int32_t *count);

static inline void contact_cache_reserve(ContactCache *cache, int32_t count)
{
    ARRAY_RESERVE(*cache, count);
    for (; cache->count < count; cache->count++) {
        cache->items[cache->count] = (CachedContacts){0};
    }
}

/* Call this for a body that wakes: the forces from when it fell asleep are still valid. */
static inline void contact_cache_renew(const ContactCache *cache, int32_t index)
{
    if (index < cache->count) {
        cache->items[index].stamp = cache->stamp;
    }
}

#endif
