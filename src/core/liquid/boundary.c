#include "core/liquid/boundary.h"

#define LONGEST_SHOVE 3.0F /* spacings that a solid is assumed to push a drop in a turn */
#define EDGE_RANGE 0.2F    /* spacings within which a line of sight grazes a corner */
/* A budget keeps time and memory linear where many bodies lie in one place. A share of the bodies
 * may use MOST_BUDGET_PARTS times its part of that, since the wet ones may all be in it. */
enum { CONTACTS_PER_DROP = 16, SPARE_CONTACTS = 20000, MOST_BUDGET_PARTS = 8 };

static float top_speed_of(const Solid *solid, const Body *body)
{
    return vec_length(solid->velocity) +
           (body_is_round(body) ? 0 : fabsf(solid->spin) * solid->radius);
}

static float thickness_of(const Hull *hull)
{
    float thinnest = INFINITY;
    for (int32_t i = 0; i < hull->count; i++) {
        const Vec2 normal = hull_normal(hull, i);
        thinnest = min_float(thinnest,
                             hull_support(hull, normal) + hull_support(hull, vec_negate(normal)));
    }
    return thinnest;
}

static bool is_partition(const Solid *solid, const Hull *part, float spacing)
{
    return solid->radius > SOLID_RADIUS * spacing && part->count > 1 &&
           thickness_of(part) < (LISTED_RADIUS - 2 * CONTACT_DISTANCE) * spacing;
}

typedef struct Margins {
    float dt, slack; /* for drop_travel */
    float any_drop;  /* m that the fastest drop can move */
    float solid;     /* m: the range of a solid, plus how far solids can close in on a drop */
} Margins;

static void note_touch(Solid *solid, float drop_mass)
{
    const bool is_first = solid->touching++ == 0;
    solid->lightest_drop = is_first ? drop_mass : min_float(solid->lightest_drop, drop_mass);
    solid->heaviest_drop = is_first ? drop_mass : max_float(solid->heaviest_drop, drop_mass);
}

/* A sleeping drop meets only solids that stand still, since any other has woken it. */
static void find_contacts(ShareContacts *found, const Sph *sph, Solid *solid, const Hull *part,
                          Margins margins)
{
    Hull turned;
    hull_rotate(&turned, part, solid->rotation);
    const Bounds own = hull_bounds(&turned);
    if (solid->is_fixed && is_partition(solid, part, sph->spacing)) {
        /* Any drop counts that could list one behind it. */
        margins.solid = max_float(margins.solid, (LISTED_RADIUS - CONTACT_DISTANCE) * sph->spacing);
    }
    const Vec2 margin = {margins.solid + margins.any_drop, margins.solid + margins.any_drop};
    CellSearch search =
        cells_search(sph->cells, (Bounds){vec_sub(vec_add(solid->position, own.low), margin),
                                          vec_add(vec_add(solid->position, own.high), margin)});
    const int32_t before = found->contacts.count;
    const bool stands_still = solid->is_fixed || solid->island != 0;
    for (int32_t i = cells_next(&search); i >= 0; i = cells_next(&search)) {
        const Drop *drop = &sph->drops[i];
        const Vec2 arm = vec_sub(drop->position, solid->position);
        const float reach = drop->island != 0
                                ? LISTED_RADIUS / 2 * sph->spacing
                                : margins.solid + drop_travel(drop, margins.dt, margins.slack);
        if ((drop->island == 0 || stands_still) &&
            bounds_touch(own, bounds_round(arm, vec(reach, reach)))) {
            Vec2 normal;
            const float distance = hull_distance_and_normal(&turned, arm, &normal);
            if (distance < sph->spacing) {
                note_touch(solid, drop->mass);
            }
            if (distance < reach) {
                *ARRAY_ADD(found->contacts) =
                    (DropContact){.drop = i,
                                  .solid = found->solids.count,
                                  .part = found->parts.count,
                                  .anchor = vec_unrotate(arm, solid->rotation),
                                  .normal = vec_unrotate(normal, solid->rotation),
                                  .distance = distance};
            }
        }
    }
    if (found->contacts.count > before) {
        *ARRAY_ADD(found->parts) = (SolidPart){*part, is_partition(solid, part, sph->spacing)};
    }
}

typedef struct Search {
    Boundary *boundary;
    const Sph *sph;
    const Bodies *bodies;
    const SolidTurn *turn;
    const Interrupt *interrupt;
    Margins margins;
    float shove; /* m by which a moving solid may push a drop against a fixed one */
} Search;

/* A quick test, for a movable body that met no drop in the last turn. */
static bool stays_dry(const Search *search, const Body *body)
{
    const Vec2 start = body->asleep ? body->position : body->previous;
    const float swing = body_is_round(body) ? 0 : fabsf(body->spin) * search->margins.dt;
    const float reach = shape_reach(body) * (1 + swing) + vec_distance(body->position, start) +
                        SOLID_RADIUS * search->sph->spacing + search->margins.any_drop;
    CellSearch cells = cells_search(search->sph->cells, bounds_round(start, vec(reach, reach)));
    return cells_next(&cells) < 0;
}

static void search_body(const Search *search, BodyId id, const Solid *earlier, ShareContacts *found)
{
    const Sph *sph = search->sph;
    const Bodies *bodies = search->bodies;
    const Body *body = bodies_at(bodies, id);
    if (earlier == NULL && !body->fixed && stays_dry(search, body)) {
        return;
    }
    Solid solid = solid_of(bodies, id, earlier, search->turn);
    Margins margins = search->margins;
    margins.solid = SOLID_RADIUS * sph->spacing + top_speed_of(&solid, body) * margins.dt +
                    (body->fixed ? search->shove : 0);
    const float reach = solid.radius + margins.solid + margins.any_drop;
    if (!bounds_touch(bounds_round(solid.position, vec(reach, reach)), sph->cells->bounds)) {
        return;
    }
    solid.rotation = body->shape == SHAPE_BALL ? vec(1, 0) : vec_polar(1, solid.angle);
    solid.touching = 0;
    const int32_t before = found->contacts.count;
    for (int32_t i = 0; i < shape_part_count(&bodies->outlines, body); i++) {
        Hull part;
        shape_part(&bodies->outlines, body, i, vec(1, 0), &part);
        find_contacts(found, sph, &solid, &part, margins);
    }
    if (found->contacts.count > before) {
        *ARRAY_ADD(found->solids) = solid;
    }
}

/* The share counts bodies by number, not by index, so that the solids come out sorted. */
static void search_share(void *context, Share share)
{
    const Search *search = context;
    const Bodies *bodies = search->bodies;
    const float part =
        (float)(MOST_BUDGET_PARTS * (share.end - share.first)) / (float)bodies->count;
    const int32_t budget = floor_int(
        min_float(part, 1) * (float)(CONTACTS_PER_DROP * search->sph->count + SPARE_CONTACTS));
    /* A copy, or the threads would all write to the same few cache lines. */
    ShareContacts found = search->boundary->by_share.items[share.number];
    found.solids.count = found.parts.count = found.contacts.count = 0;
    int32_t next = solids_count_before(&search->boundary->earlier, share.first);
    for (int32_t number = share.first; number < share.end && found.contacts.count <= budget &&
                                       !interrupt_ends_loop(search->interrupt, number);
         number++) {
        const BodyId id = bodies_id(bodies, number);
        if (bodies_at(bodies, id)->alive) {
            search_body(search, id, solids_find(&search->boundary->earlier, id, &next), &found);
        }
    }
    search->boundary->by_share.items[share.number] = found;
}

/* Merges what the shares have found, with a counting sort of the contacts by drop. */
static void merge_contacts(Boundary *boundary, int32_t shares, int32_t drop_count)
{
    const ShareContacts *const end = boundary->by_share.items + shares;
    int32_t count = 0;
    for (const ShareContacts *found = boundary->by_share.items; found < end; found++) {
        count += found->contacts.count;
    }
    boundary->solids.count = boundary->parts.count = 0;
    ARRAY_RESIZE(boundary->contacts, count);
    if (count == 0) {
        return;
    }
    ARRAY_ZERO(boundary->starts, drop_count + 2);
    int32_t *starts = boundary->starts.items;
    for (const ShareContacts *found = boundary->by_share.items; found < end; found++) {
        for (int32_t i = 0; i < found->contacts.count; i++) {
            starts[found->contacts.items[i].drop + 2]++;
        }
    }
    for (int32_t drop = 0, sum = 0; drop < drop_count; drop++) {
        starts[drop + 2] = sum += starts[drop + 2];
    }
    for (const ShareContacts *found = boundary->by_share.items; found < end; found++) {
        for (int32_t i = 0; i < found->contacts.count; i++) {
            DropContact *contact =
                &boundary->contacts.items[starts[found->contacts.items[i].drop + 1]++];
            *contact = found->contacts.items[i];
            contact->solid += boundary->solids.count;
            contact->part += boundary->parts.count;
        }
        ARRAY_APPEND(boundary->solids, found->solids);
        ARRAY_APPEND(boundary->parts, found->parts);
    }
}

void boundary_find_contacts(Boundary *boundary, const Sph *sph, const Bodies *bodies,
                            const SolidTurn *turn, float slack, Execution execution)
{
    float shove = 0;
    for (int32_t i = 0; i < boundary->earlier.count; i++) {
        shove = max_float(shove, vec_length(boundary->earlier.items[i].velocity) * turn->dt);
    }
    Search search = {
        .boundary = boundary,
        .sph = sph,
        .bodies = bodies,
        .turn = turn,
        .interrupt = execution.interrupt,
        .margins = {.dt = turn->dt,
                    .slack = slack,
                    .any_drop = sqrtf(sph->tally.top_squared_speed) * turn->dt + slack},
        .shove = min_float(shove, LONGEST_SHOVE * sph->spacing)};
    if (boundary->by_share.count == 0) {
        ARRAY_ZERO(boundary->by_share, MOST_SHARES);
    }
    const int32_t shares =
        workers_share(execution.workers, search_share, &search, bodies->count, BODIES_PER_SHARE);
    merge_contacts(boundary, shares, sph->padded);
}

static void unlist(const Sph *sph, int32_t drop, int32_t neighbour)
{
    DropBlock *block = &sph->blocks[drop / MOST_LANES];
    for (int32_t slot = 0; slot < block->slots; slot++) {
        if (block->neighbours[slot][drop % MOST_LANES] == neighbour) {
            block->neighbours[slot][drop % MOST_LANES] = sph->padded;
        }
    }
}

static bool grazes_a_corner(const Hull *part, Vec2 from, Vec2 to, float spacing)
{
    for (int32_t i = 0; i < part->count; i++) {
        const Vec2 corner = hull_corner(part, i);
        if (vec_distance(corner, nearest_on_line(corner, from, to)) <
            part->radius + EDGE_RANGE * spacing) {
            return true;
        }
    }
    return false;
}

static void separate(const Sph *sph, const DropContact *contact, const Solid *solid,
                     const Hull *part)
{
    const int32_t drop = contact->drop;
    DropBlock *block = &sph->blocks[drop / MOST_LANES];
    for (int32_t slot = 0; slot < block->slots; slot++) {
        const int32_t other = block->neighbours[slot][drop % MOST_LANES];
        const Vec2 offset = vec_unrotate(
            vec_sub(sph->states[other].position, sph->states[drop].position), solid->rotation);
        if (other == sph->padded || vec_dot(offset, contact->normal) > -contact->distance) {
            continue;
        }
        if (grazes_a_corner(part, contact->anchor, vec_add(contact->anchor, offset),
                            sph->spacing)) {
            block->is_at_edge[drop % MOST_LANES] = -1;
            sph->blocks[other / MOST_LANES].is_at_edge[other % MOST_LANES] = -1;
        }
        const Ray sight = {
            .origin = contact->anchor, .direction = vec_unit(offset), .length = vec_length(offset)};
        Vec2 normal;
        if (hull_cast_ray(part, sight, &normal) < INFINITY) {
            unlist(sph, other, drop);
            block->neighbours[slot][drop % MOST_LANES] = sph->padded;
        }
    }
}

void boundary_separate(const Boundary *boundary, const Sph *sph)
{
    for (int32_t i = 0; i < boundary->contacts.count; i++) {
        const DropContact *contact = &boundary->contacts.items[i];
        const SolidPart *part = &boundary->parts.items[contact->part];
        if (part->is_partition && contact->distance < LISTED_RADIUS * sph->spacing) {
            separate(sph, contact, &boundary->solids.items[contact->solid], &part->hull);
        }
    }
}

void boundary_free(Boundary *boundary)
{
    ARRAY_FREE(boundary->solids);
    ARRAY_FREE(boundary->earlier);
    ARRAY_FREE(boundary->parts);
    ARRAY_FREE(boundary->contacts);
    for (int32_t i = 0; i < boundary->by_share.count; i++) {
        ARRAY_FREE(boundary->by_share.items[i].solids);
        ARRAY_FREE(boundary->by_share.items[i].parts);
        ARRAY_FREE(boundary->by_share.items[i].contacts);
    }
    ARRAY_FREE(boundary->by_share);
    ARRAY_FREE(boundary->starts);
}
