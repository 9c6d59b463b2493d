#include "core/liquid/boundary.h"

#define LONGEST_SHOVE 3.0F /* spacings that a solid is assumed to push a drop in a turn */
#define EDGE_RANGE 0.2F    /* spacings within which a line of sight grazes a corner */
enum { CONTACTS_PER_DROP = 16, SPARE_CONTACTS = 20000 };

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
static void find_contacts(Boundary *boundary, const Sph *sph, Solid *solid, const Hull *part,
                          Margins margins)
{
    Hull turned;
    hull_rotate(&turned, part, solid->rotation);
    const Bounds own = hull_bounds(&turned);
    const bool separates = is_partition(solid, part, sph->spacing);
    if (separates && solid->is_fixed) { /* any drop that could list one behind it */
        margins.solid = max_float(margins.solid, (LISTED_RADIUS - CONTACT_DISTANCE) * sph->spacing);
    }
    const Vec2 margin = {margins.solid + margins.any_drop, margins.solid + margins.any_drop};
    CellSearch search =
        cells_search(sph->cells, (Bounds){vec_sub(vec_add(solid->position, own.low), margin),
                                          vec_add(vec_add(solid->position, own.high), margin)});
    const int32_t before = boundary->unsorted.count;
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
                *ARRAY_ADD(boundary->unsorted) =
                    (DropContact){.drop = i,
                                  .solid = boundary->solids.count,
                                  .part = boundary->parts.count,
                                  .anchor = vec_unrotate(arm, solid->rotation),
                                  .normal = vec_unrotate(normal, solid->rotation),
                                  .distance = distance};
            }
        }
    }
    if (boundary->unsorted.count > before) {
        *ARRAY_ADD(boundary->parts) = (SolidPart){*part, separates};
    }
}

static void sort_by_drop(Boundary *boundary, int32_t drop_count)
{
    ARRAY_RESIZE(boundary->contacts, boundary->unsorted.count);
    if (boundary->unsorted.count == 0) {
        return;
    }
    ARRAY_ZERO(boundary->starts, drop_count + 1);
    int32_t *starts = boundary->starts.items;
    for (int32_t i = 0; i < boundary->unsorted.count; i++) {
        starts[boundary->unsorted.items[i].drop + 1]++;
    }
    for (int32_t drop = 1; drop < drop_count; drop++) {
        starts[drop] += starts[drop - 1];
    }
    for (int32_t i = 0; i < boundary->unsorted.count; i++) {
        boundary->contacts.items[starts[boundary->unsorted.items[i].drop]++] =
            boundary->unsorted.items[i];
    }
}

void boundary_find_contacts(Boundary *boundary, const Sph *sph, const Bodies *bodies,
                            const SolidTurn *turn, float slack, const Interrupt *interrupt)
{
    Margins margins = {.dt = turn->dt, .slack = slack};
    for (int32_t i = 0; i < sph->count && bodies->alive_count > 0; i++) {
        margins.any_drop =
            max_float(margins.any_drop, drop_travel(&sph->drops[i], turn->dt, slack));
    }
    float shove = 0;
    for (int32_t i = 0; i < boundary->earlier.count; i++) {
        shove = max_float(shove, vec_length(boundary->earlier.items[i].velocity) * turn->dt);
    }
    boundary->solids.count = boundary->parts.count = boundary->unsorted.count = 0;
    int32_t next = 0;
    FOR_EACH_BODY (id, bodies) {
        const Body *body = bodies_at(bodies, id);
        Solid solid = solid_of(bodies, id, solids_find(&boundary->earlier, id, &next), turn);
        margins.solid = SOLID_RADIUS * sph->spacing + top_speed_of(&solid, body) * turn->dt +
                        (body->fixed ? min_float(shove, LONGEST_SHOVE * sph->spacing) : 0);
        const float reach = solid.radius + margins.solid + margins.any_drop;
        if (!bounds_touch(bounds_round(solid.position, vec(reach, reach)), sph->cells->bounds)) {
            continue;
        }
        if (interrupt_ends_loop(interrupt, id) ||
            boundary->unsorted.count > CONTACTS_PER_DROP * sph->count + SPARE_CONTACTS) {
            break;
        }
        solid.rotation = body->shape == SHAPE_BALL ? vec(1, 0) : vec_polar(1, solid.angle);
        solid.touching = 0;
        const int32_t before = boundary->unsorted.count;
        for (int32_t i = 0; i < shape_part_count(&bodies->outlines, body); i++) {
            Hull part;
            shape_part(&bodies->outlines, body, i, vec(1, 0), &part);
            find_contacts(boundary, sph, &solid, &part, margins);
        }
        if (boundary->unsorted.count > before) {
            *ARRAY_ADD(boundary->solids) = solid;
        }
    }
    sort_by_drop(boundary, sph->count);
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
    ARRAY_FREE(boundary->unsorted);
    ARRAY_FREE(boundary->starts);
}
