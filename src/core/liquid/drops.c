#include "core/liquid/drops.h"

#include "core/random.h"

#define DEFAULT_CAPACITY 7200.0F /* drops that would fill the world, at the default spacing */
#define FINEST 5e-5F /* of the world's size: floats cannot resolve the gaps of closer drops */
/* These are in spacings. */
#define JITTER 0.002F        /* a perfect lattice would stand like a brick wall */
#define BODY_CLEARANCE 0.4F  /* between a new drop's centre and a body */
#define DROP_CLEARANCE 0.72F /* from an older drop; just over half the diagonal of a cell */
#define NARROWEST_PITCH 0.7F /* keeps the rows of a very narrow pool from spreading too far */

float drops_spacing(const Drops *drops, const WorldDef *def)
{
    if (drops->spacing > 0) {
        return drops->spacing;
    }
    const float wanted =
        def->drop > 0 ? def->drop : sqrtf(def->width * def->height / DEFAULT_CAPACITY);
    return max_float(wanted, FINEST * max_float(def->width, def->height));
}

Drop drop_of(const Drops *drops, const WorldDef *def, const Materials *materials, int32_t material,
             Vec2 position)
{
    const Material *row = &materials->items[material];
    return (Drop){.position = position,
                  .mass = row->density * BODY_DENSITY * square(drops_spacing(drops, def)),
                  .heat = material_first_heat(row, def->air),
                  .material = material};
}

bool drops_add(Drops *drops, const WorldDef *def, const Drop *drop)
{
    if (drops->count >= MOST_DROPS) {
        return false;
    }
    drops->spacing = drops_spacing(drops, def);
    drops->changed = true;
    Drop *added = ARRAY_ADD(*drops);
    *added = *drop;
    added->island = 0;
    added->serial = drops->next_serial;
    drops->next_serial = drops->next_serial < INT32_MAX ? drops->next_serial + 1 : 0;
    return true;
}

void drops_wake(Drops *drops, int32_t island)
{
    for (int32_t i = 0; i < drops->count && island != 0; i++) {
        Drop *drop = &drops->items[i];
        if (drop->island == island) {
            drop->island = 0;
            drop->calm_time = 0;
            drops->asleep_count--;
        }
    }
}

void drops_tidy(Drops *drops)
{
    int32_t kept = 0;
    for (int32_t i = 0; i < drops->count; i++) {
        if (drops->items[i].mass > 0) {
            drops->items[kept++] = drops->items[i];
        }
    }
    drops->count = kept;
}

/* The points at which a pool's drops start. The columns fill the pool's width exactly, and the rows
 * are spaced so that each drop gets an area of spacing^2. */
typedef struct Lattice {
    Vec2 corner, pitch;
    int32_t columns, rows;
    bool *taken;
} Lattice;

static Lattice lattice_of(const Pool *pool, const WorldDef *def, float spacing)
{
    const Bounds limits = def_limits(def);
    const Bounds area = bounds_round(pool->like.position, vec_scale(pool->size, 0.5F));
    const Vec2 low = vec_clamp(area.low, limits.low, limits.high);
    const Vec2 size = vec_sub(vec_clamp(area.high, limits.low, limits.high), low);
    if (size.x <= 0 || size.y <= 0) {
        return (Lattice){.pitch = {1, 1}};
    }
    const int32_t columns = max_int(round_int(size.x / spacing), 1);
    const float across = size.x / (float)columns;
    const float up = square(spacing) / max_float(across, NARROWEST_PITCH * spacing);
    return (Lattice){.corner = low,
                     .pitch = {across, up},
                     .columns = columns,
                     .rows = max_int(round_int(size.y / up), 1)};
}

double pool_capacity(const Pool *pool, const WorldDef *def, float spacing)
{
    const Lattice lattice = lattice_of(pool, def, spacing);
    return (double)lattice.columns * lattice.rows;
}

static Vec2 lattice_point(const Lattice *lattice, int32_t column, int32_t row)
{
    return vec_add(lattice->corner, vec(((float)column + 0.5F) * lattice->pitch.x,
                                        ((float)row + 0.5F) * lattice->pitch.y));
}

static void mark_taken(const Lattice *lattice, const Outlines *outlines, const Body *body,
                       float clearance)
{
    const Bounds bounds = bounds_round(vec_sub(body_centre(body), lattice->corner),
                                       vec_add(shape_extent(body), vec(clearance, clearance)));
    const int32_t right =
        min_int(floor_int(bounds.high.x / lattice->pitch.x), lattice->columns - 1);
    const int32_t top = min_int(floor_int(bounds.high.y / lattice->pitch.y), lattice->rows - 1);
    for (int32_t row = max_int(floor_int(bounds.low.y / lattice->pitch.y), 0); row <= top; row++) {
        for (int32_t column = max_int(floor_int(bounds.low.x / lattice->pitch.x), 0);
             column <= right; column++) {
            bool *taken = &lattice->taken[row * lattice->columns + column];
            *taken = *taken || shape_distance(outlines, body, lattice_point(lattice, column, row)) <
                                   clearance;
        }
    }
}

void drops_fill(Drops *drops, const WorldDef *def, const Bodies *bodies, const Pool *pool)
{
    const float spacing = drops_spacing(drops, def);
    if (pool_capacity(pool, def, spacing) > MOST_DROPS) {
        return;
    }
    Lattice lattice = lattice_of(pool, def, spacing);
    lattice.taken = memory_zeroed((size_t)lattice.columns * (size_t)lattice.rows + 1, sizeof(bool));
    FOR_EACH_BODY (id, bodies) {
        mark_taken(&lattice, &bodies->outlines, bodies_at(bodies, id), BODY_CLEARANCE * spacing);
    }
    Body disc = body_ball(vec(0, 0), DROP_CLEARANCE * spacing);
    for (int32_t i = 0; i < drops->count; i++) {
        disc.position = drops->items[i].position;
        mark_taken(&lattice, NULL, &disc, 0);
    }
    Random random = {(uint64_t)drops->next_serial};
    for (int32_t i = 0; i < lattice.columns * lattice.rows; i++) {
        const Vec2 point = lattice_point(&lattice, i % lattice.columns, i / lattice.columns);
        if (!lattice.taken[i] &&
            (!pool->round || 2 * vec_distance(point, pool->like.position) <= pool->size.x)) {
            Drop drop = pool->like;
            drop.position = vec_add(point, random_in_disc(&random, JITTER * spacing));
            drop.settling = vec_length(drop.velocity) == 0 ? 1 : 0;
            drops_add(drops, def, &drop);
        }
    }
    free(lattice.taken);
}
