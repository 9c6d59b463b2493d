/* The warm-start cache. It carries each contact's forces over to the next step, where they are the
 * first guess: so a stack need not find its weight anew. */
#ifndef KINETTY_CORE_SOLVER_CONTACT_CACHE_H
#define KINETTY_CORE_SOLVER_CONTACT_CACHE_H

#include "core/solver/contacts.h"

/* The smaller body of a pair keeps it; only so many of its own size or larger fit round a ball. */
enum { CACHED_PER_BODY = 6 };

typedef struct CachedContacts {
    uint32_t keys[CACHED_PER_BODY];
    int32_t count;
    uint32_t stamp; /* of the step that left them */
    struct {
        float normal, tangent;
    } forces[CACHED_PER_BODY];
    float second_forces[CACHED_PER_BODY];
} CachedContacts;

typedef struct ContactCache {
    ARRAY(CachedContacts); /* by index */
    uint32_t stamp;        /* counts the steps */
} ContactCache;

/* Works on single numbers and on vectors of them. */
#define CONTACT_KEY(id_a, id_b) ((id_a)*0x9e3779b1U + (id_b))

DECLARE_WIDE(recall_contacts, const ContactCache *cache, Contacts *contacts, float h);
/* Also adds the contacts that are new to `collisions`, and those that bore a load to `count`. */
DECLARE_WIDE(remember_contacts, const ContactCache *cache, const Contacts *contacts,
             const States *states, float h, CollisionList *collisions, int32_t *count);

static inline void contact_cache_reserve(ContactCache *cache, int32_t count)
{
    ARRAY_RESERVE(*cache, count);
    for (; cache->count < count; cache->count++) {
        cache->items[cache->count] = (CachedContacts){0};
    }
}

/* For a body that wakes: its forces are as good as when it fell asleep. */
static inline void contact_cache_renew(const ContactCache *cache, int32_t index)
{
    if (index < cache->count) {
        cache->items[index].stamp = cache->stamp;
    }
}

#endif
