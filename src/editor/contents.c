#include "editor/contents.h"

/* So many rays take about a tenth of a second. A selection that would need more is far more likely
 * a heap than a vessel. */
#define MOST_RAYS 5e6
/* Drops are copied one by one if the two worlds space them alike, to within this share. */
#define SAME_SPACING 0.02F

static bool is_screened(const World *world, const Selection *selection, Ray ray)
{
    for (const ThingId *thing = selection->items; thing < selection->items + selection->count;
         thing++) {
        Vec2 normal;
        if (thing->store == &body_store &&
            shape_cast_ray(&world->bodies.outlines, world_body(world, thing->id), ray, &normal) <
                ray.length) {
            return true;
        }
    }
    return false;
}

static bool holds(const World *world, const Selection *selection, Bounds bounds, Vec2 point)
{
    static const Vec2 ways[] = {{0, -1}, {-1, 0}, {1, 0}};
    bool is_held = bounds_hold(bounds, point);
    for (int32_t i = 0; i < COUNT_OF(ways) && is_held; i++) {
        is_held = is_screened(world, selection,
                              (Ray){point, ways[i], vec_distance(bounds.low, bounds.high), 0});
    }
    return is_held;
}

Contents contents_of(const World *world, const Selection *selection)
{
    const Drops *drops = &world->liquid.drops;
    const Molecules *molecules = &world->gas.molecules;
    Contents contents = {0};
    if ((double)selection->count * (drops->count + molecules->count) > MOST_RAYS) {
        return contents;
    }
    const Bounds bounds = selection_bounds(world, selection, false);
    for (int32_t i = 0; i < drops->count; i++) {
        if (drops->items[i].mass > 0 && holds(world, selection, bounds, drops->items[i].position)) {
            *ARRAY_ADD(contents.drops) = i;
        }
    }
    for (int32_t i = 0; i < molecules->count; i++) {
        if (holds(world, selection, bounds, molecules->items[i].position)) {
            *ARRAY_ADD(contents.molecules) = i;
        }
    }
    return contents;
}

Contents contents_of_world(const World *world)
{
    Contents contents = {0};
    for (int32_t i = 0; i < world->liquid.drops.count; i++) {
        if (world->liquid.drops.items[i].mass > 0) {
            *ARRAY_ADD(contents.drops) = i;
        }
    }
    for (int32_t i = 0; i < world->gas.molecules.count; i++) {
        *ARRAY_ADD(contents.molecules) = i;
    }
    return contents;
}

void contents_free(Contents *contents)
{
    ARRAY_FREE(contents->drops);
    ARRAY_FREE(contents->molecules);
}

void contents_move(World *world, const Contents *contents, const Movement *movement)
{
    Drops *drops = &world->liquid.drops;
    for (int32_t i = 0; i < contents->drops.count; i++) {
        Drop *drop = &drops->items[contents->drops.items[i]];
        drops_wake(drops, drop->island);
        drop->position = moved_by(drop->position, movement);
        drops->changed = true;
    }
    for (int32_t i = 0; i < contents->molecules.count; i++) {
        Molecule *molecule = &world->gas.molecules.items[contents->molecules.items[i]];
        molecule->position = moved_by(molecule->position, movement);
    }
}

void contents_remove(World *world, const Contents *contents)
{
    Drops *drops = &world->liquid.drops;
    for (int32_t i = 0; i < contents->drops.count; i++) {
        drops_remove(drops, &drops->items[contents->drops.items[i]]);
    }
    for (int32_t i = 0; i < contents->molecules.count; i++) {
        world->gas.molecules.items[contents->molecules.items[i]].mass = 0;
    }
}

void contents_tidy(World *world)
{
    drops_tidy(&world->liquid.drops);
    molecules_tidy(&world->gas.molecules);
}

/* A drop of the new size, at one of the places of a square grid. */
typedef struct Site {
    int32_t column, row;
    const Drop *like;
} Site;

static int by_place(const void *first, const void *second)
{
    const Site *a = first;
    const Site *b = second;
    if (a->row != b->row || a->column != b->column) {
        return a->row != b->row ? a->row - b->row : a->column - b->column;
    }
    return (a->like > b->like) - (a->like < b->like);
}

static void add_like(World *world, const World *from, const Drop *like, Vec2 position, float share)
{
    Drop drop = world_drop(world, material_like(world, from, like->material), position);
    drop.velocity = like->velocity;
    drop.heat = like->heat;
    drop.progress = like->progress;
    drop.mass = like->mass * share;
    if (drop.material != NO_MATERIAL) {
        drops_add(&world->liquid.drops, &world->def, &drop);
    }
}

/* Each old drop stands for a square, and claims the places of the new grid that lie in that. So the
 * liquid keeps its shape and its volume. */
static void resample_drops(World *world, const World *from, const Contents *contents, Vec2 shift)
{
    const float spacing = world_drop_spacing(world);
    const float ratio = world_drop_spacing(from) / spacing;
    const Drop *drops = from->liquid.drops.items;
    const Vec2 origin = drops[contents->drops.items[0]].position;
    ARRAY(Site) sites = {0};
    for (int32_t i = 0; i < contents->drops.count && sites.count < MOST_DROPS; i++) {
        const Drop *like = &drops[contents->drops.items[i]];
        const Vec2 low = vec_along(vec_scale(vec_sub(like->position, origin), 1 / spacing),
                                   vec(1, 1), -ratio / 2);
        const Vec2 high = vec_along(low, vec(1, 1), ratio);
        for (int32_t row = floor_int(low.y) + 1; (float)row <= high.y && sites.count < MOST_DROPS;
             row++) {
            for (int32_t column = floor_int(low.x) + 1;
                 (float)column <= high.x && sites.count < MOST_DROPS; column++) {
                *ARRAY_ADD(sites) = (Site){column, row, like};
            }
        }
    }
    if (sites.count > 1) {
        qsort(sites.items, (size_t)sites.count, sizeof(Site), by_place);
    }
    for (const Site *site = sites.items; site < sites.items + sites.count; site++) {
        if (site == sites.items || site[-1].row != site->row || site[-1].column != site->column) {
            const Vec2 place =
                vec_along(origin, vec((float)site->column, (float)site->row), spacing);
            add_like(world, from, site->like, vec_add(place, shift), 1 / square(ratio));
        }
    }
    ARRAY_FREE(sites);
}

void contents_paste(World *world, const World *from, const Contents *contents, Vec2 shift)
{
    const float ratio = world_drop_spacing(from) / world_drop_spacing(world);
    if (contents->drops.count > 0 && fabsf(ratio - 1) > SAME_SPACING) {
        resample_drops(world, from, contents, shift);
    } else {
        for (int32_t i = 0; i < contents->drops.count; i++) {
            const Drop *like = &from->liquid.drops.items[contents->drops.items[i]];
            add_like(world, from, like, vec_add(like->position, shift), 1);
        }
    }
    for (int32_t i = 0;
         i < contents->molecules.count && world->gas.molecules.count < MOST_MOLECULES; i++) {
        Molecule molecule = from->gas.molecules.items[contents->molecules.items[i]];
        molecule.position = vec_add(molecule.position, shift);
        molecule.material = material_like(world, from, molecule.material);
        *ARRAY_ADD(world->gas.molecules) = molecule;
    }
}
