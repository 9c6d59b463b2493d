#include "core/geometry/shards.h"

#include <stddef.h>

#define SLENDEREST 2.5F    /* a shard that is longer than this many widths cracks across */
#define CRACK_WOBBLE 0.45F /* the most by which chance moves a crack's unit normal */
#define CRACK_SHIFT 0.1F   /* shard lengths by which it may miss the centre */

static void measure(Shard *shard)
{
    Vec2 moment = {0, 0};
    shard->area = 0;
    for (int32_t i = 1; i + 1 < shard->count; i++) {
        const Vec2 p = vec_sub(shard->corners[i], shard->corners[0]);
        const Vec2 q = vec_sub(shard->corners[i + 1], shard->corners[0]);
        shard->area += vec_cross(p, q) / 2;
        moment = vec_along(moment, vec_add(p, q), vec_cross(p, q) / 6);
    }
    shard->centre = vec_along(shard->corners[0], moment, 1 / max_float(shard->area, 1e-20F));
}

void shards_add_hull(Shards *shards, const Hull *hull)
{
    Shard *shard = &shards->items[shards->count++];
    if (hull->count == 1) {
        shard->count = HULL_CORNERS;
        for (int32_t i = 0; i < shard->count; i++) {
            shard->corners[i] = vec_polar(hull->radius, 2 * PI * (float)i / HULL_CORNERS);
        }
    } else if (hull->count == 2) {
        shard->count = 4;
        for (int32_t i = 0; i < shard->count; i++) {
            shard->corners[i] = vec_along(hull_corner(hull, (i + 1) / 2 % 2),
                                          hull_normal(hull, i / 2), hull->radius);
        }
    } else {
        shard->count = hull->count;
        for (int32_t i = 0; i < shard->count; i++) {
            shard->corners[i] = hull_corner(hull, i);
        }
    }
    measure(shard);
}

bool shard_clip(const Shard *whole, Vec2 through, Vec2 normal, Shard *part)
{
    part->count = 0;
    for (int32_t i = 0; i < whole->count; i++) {
        const Vec2 from = whole->corners[i];
        const Vec2 to = whole->corners[(i + 1) % whole->count];
        const float before = vec_dot(vec_sub(from, through), normal);
        const float after = vec_dot(vec_sub(to, through), normal);
        if (part->count + (before > 0) + ((before > 0) != (after > 0)) > SHARD_CORNERS) {
            return false;
        }
        if (before > 0) {
            part->corners[part->count++] = from;
        }
        if ((before > 0) != (after > 0)) {
            part->corners[part->count++] = vec_mix(from, to, before / (before - after));
        }
    }
    if (part->count < 3) {
        return false;
    }
    measure(part);
    return true;
}

static Vec2 longest_span(const Shard *shard)
{
    Vec2 longest = {0, 0};
    for (int32_t i = 0; i < shard->count; i++) {
        for (int32_t k = 0; k < i; k++) {
            const Vec2 span = vec_sub(shard->corners[i], shard->corners[k]);
            if (vec_dot(span, span) > vec_dot(longest, longest)) {
                longest = span;
            }
        }
    }
    return longest;
}

/* Finds the shard to crack next: large ones and those near the origin come first. */
static Shard *weakest(Shards *shards, Vec2 origin, float least_area)
{
    Shard *found = NULL;
    float most = 0;
    for (Shard *shard = shards->items; shard < shards->items + shards->count; shard++) {
        const float strain =
            shard->area / (vec_distance(shard->centre, origin) + sqrtf(shard->area));
        if (shard->area >= 2 * least_area && strain > most) {
            most = strain;
            found = shard;
        }
    }
    return found;
}

void shards_crack(Shards *shards, Vec2 origin, int32_t wanted, float least_area, Random *random)
{
    for (int32_t tries = 2 * wanted;
         tries > 0 && shards->count < min_int(wanted, OUTLINE_MOST_POINTS); tries--) {
        Shard *shard = weakest(shards, origin, least_area);
        if (shard == NULL) {
            return;
        }
        const Vec2 span = longest_span(shard);
        const bool is_slender = vec_dot(span, span) > (SLENDEREST + 1) * shard->area;
        const Vec2 across = is_slender ? span : vec_left(vec_sub(shard->centre, origin));
        const Vec2 normal = vec_add(vec_unit(across), random_in_disc(random, CRACK_WOBBLE));
        const Vec2 through =
            vec_along(shard->centre, span, random_float(random, -CRACK_SHIFT, CRACK_SHIFT));
        Shard halves[2];
        if (shard_clip(shard, through, normal, &halves[0]) &&
            shard_clip(shard, through, vec_negate(normal), &halves[1]) &&
            max_int(halves[0].count, halves[1].count) <= HULL_CORNERS &&
            min_float(halves[0].area, halves[1].area) > least_area / 3) {
            *shard = halves[0];
            shards->items[shards->count++] = halves[1];
        }
    }
}
