#include "core/fire/fire.h"

#include "base/memory.h"
#include "core/fire/noise.h"
#include "core/fire/row.h"

#include <string.h>

#define LEAN_PER_WIND 1.5F   /* s: a wind of 1 N/kg blows the flame along at this many m/s */
#define LEAN_TIME 0.3F       /* s that the flame takes to follow the wind */
#define CEILING_COOLING 1.5F /* heat a second, well above the ceiling */
#define BURN_OUT_TIME 5.0    /* s without fuel, after which nothing glows */
#define BED_DEPTH 0.025F     /* heights */
enum { ROW_PADDING = 16 };   /* room for a whole vector past the last column */

/* These shape the flame, and are tuned by eye. */
#define TOP_LEAN 2.0F             /* heights a second */
#define GROUND_LEAN 0.4F          /* the share of the wind that is felt at the ground */
#define LEAN_GRADIENT 2.0F        /* the share that it gains in one height, until it is whole */
#define SLOWEST_RISE 0.1F         /* heights a second; it bounds the shear of the noise */
#define CEILING_DEPTH 0.15F       /* heights over which the ceiling's cooling sets in */
#define COLD_UPDRAUGHT 0.4F       /* the share of the rise that carries things in cold air */
#define HEAT_UPDRAUGHT 0.6F       /* and the share that full heat adds */
#define GUST_FREQUENCY 0.17F      /* noise cells from one node of the air to the next */
#define GUST_SCROLL 0.8F          /* noise cells a second */
#define GUST_SCROLL_PER_RISE 3.5F /* more noise cells for each height that the flame rises */
#define DISC_FALLOFF 0.3F         /* the share by which a heated disc is cooler at its rim */
#define SMALLEST_DISC 0.75F       /* cells: over half a diagonal, so a disc holds a cell's centre */
#define ROUND_UP 0.49F            /* makes round_int round up, unless the excess is under 0.01 */

enum { ROWS_PER_SHARE = 24 }; /* the fewest that are worth handing to a thread */
enum { COVERING_ROWS = 112, MOST_COVERING_COLUMNS = 1024, FEWEST_COVERING = 8 };

/* Two layers of noise that slide over each other, so that the pattern keeps changing. */
static const struct {
    float scale, rise, drift;
} layers[NOISE_LAYERS] = {{.scale = 1, .rise = 0.62F, .drift = 0.03F},
                          {.scale = 0.61F, .rise = 1.05F, .drift = -0.04F}};

FireDef fire_defaults(void)
{
    return (FireDef){.bed_width = 2,
                     .rise = 0.7F,
                     .buoyancy = 1.3F,
                     .gusts = 2.2F,
                     .swirl = 4.5F,
                     .cooling = 0.3F,
                     .patchiness = 3.0F,
                     .fading = 1.0F,
                     .ceiling = 1,
                     .noise_frequency = {21, 5.5F},
                     .lift = 6};
}

void fire_init(Fire *fire, uint64_t seed)
{
    *fire = (Fire){.def = fire_defaults(), .size = {1, 1}, .seed = seed};
}

static void free_cells(Fire *fire)
{
    free(fire->heat);
    free(fire->next_heat);
    free(fire->flow_u);
    free(fire->flow_v);
}

void fire_free(Fire *fire)
{
    free_cells(fire);
    free(fire->noise);
    air_free(&fire->air);
}

void fire_resize(Fire *fire, int32_t columns, int32_t rows, Vec2 size)
{
    fire->size = size;
    if (columns == fire->columns && rows == fire->rows) {
        return;
    }
    Fire old = *fire;
    fire->columns = columns;
    fire->rows = rows;
    fire->stride = columns + ROW_PADDING;
    const size_t stride = (size_t)fire->stride;
    fire->heat = memory_zeroed(stride * (size_t)(rows + 1), sizeof(float));
    fire->next_heat = memory_zeroed(stride * (size_t)(rows + 1), sizeof(float));
    fire->flow_u = memory_zeroed(stride * AIR_ROWS, sizeof(float));
    fire->flow_v = memory_zeroed(stride * AIR_ROWS, sizeof(float));
    for (int32_t y = 0; y < rows && old.burning; y++) {
        for (int32_t x = 0; x < columns; x++) {
            fire_row(fire, y)[x] = fire_row(&old, y * old.rows / rows)[x * old.columns / columns];
        }
    }
    free_cells(&old);
    air_resize(&fire->air, (float)columns / (float)rows);
}

void fire_copy(Fire *fire, const Fire *from)
{
    fire_init(fire, from->seed);
    fire->def = from->def;
    fire->size = from->size;
    if (from->columns > 0) {
        fire_resize(fire, from->columns, from->rows, from->size);
        air_copy(&fire->air, &from->air);
    }
    if (from->burning) {
        memcpy(fire->heat, from->heat, sizeof(float) * (size_t)from->stride * (size_t)from->rows);
    }
    fire->burning = from->burning;
    fire->time = from->time;
    fire->unfed_time = from->unfed_time;
    fire->lean = from->lean;
}

void fire_cover(Fire *fire, Vec2 size)
{
    const float cell = max_float(size.y / COVERING_ROWS, size.x / MOST_COVERING_COLUMNS);
    const int32_t columns = max_int(round_int(size.x / cell + ROUND_UP), FEWEST_COVERING);
    const int32_t rows = max_int(round_int(size.y / cell + ROUND_UP), FEWEST_COVERING);
    fire_resize(fire, columns, rows, vec((float)columns * cell, (float)rows * cell));
}

void fire_put_out(Fire *fire)
{
    if (fire->burning) {
        memset(fire->heat, 0, sizeof(float) * (size_t)fire->stride * (size_t)fire->rows);
    }
    fire->burning = false;
}

/* The noise is made on first use, because most copies of a world are never stepped. */
void fire_make_noise(Fire *fire)
{
    if (fire->noise == NULL) {
        fire->noise = noise_create(fire->seed);
    }
}

float fire_noise_at(const Fire *fire, float x, float y)
{
    return noise_at(fire->noise, x, y);
}

bool fire_kindle(Fire *fire)
{
    fire->burning = fire->columns > 0;
    if (fire->burning) {
        fire_make_noise(fire);
    }
    fire->unfed_time = 0;
    return fire->burning;
}

/* How far the noise has scrolled at `speed` noise cells a second, wrapped to the tile. */
static float scrolled(const Fire *fire, float speed)
{
    return (float)fmod(fire->time * (double)speed, (double)NOISE_SIZE / NOISE_CELL);
}

float fire_heat_at(const Fire *fire, Vec2 position)
{
    const Vec2 share = fire_share(fire, position);
    if (!fire->burning || share.x < 0 || share.x >= 1 || share.y >= 1) {
        return 0;
    }
    const int32_t row = clamp_int(floor_int(share.y * (float)fire->rows), 0, fire->rows - 1);
    return fire_row(fire,
                    row)[min_int((int32_t)(share.x * (float)fire->columns), fire->columns - 1)];
}

Vec2 fire_flow_at(const Fire *fire, Vec2 position)
{
    if (!fire->burning) {
        return vec(0, 0);
    }
    const Vec2 share = fire_share(fire, position);
    const Vec2 air =
        air_at(&fire->air, share.x * (float)(fire->air.columns - 1), share.y * (AIR_ROWS - 1));
    const float rise =
        air.y + fire->def.rise * (COLD_UPDRAUGHT + HEAT_UPDRAUGHT * fire_heat_at(fire, position));
    return vec_scale(vec(air.x + fire->lean, fire->def.falls ? -rise : rise), fire->size.y);
}

static Vec2 in_cells(const Fire *fire, Vec2 position)
{
    const Vec2 share = fire_share(fire, position);
    return vec(share.x * (float)fire->columns, share.y * (float)fire->rows);
}

void fire_heat_disc(Fire *fire, Vec2 centre, float radius, float heat)
{
    if (!fire_kindle(fire)) {
        return;
    }
    const Vec2 middle = in_cells(fire, centre);
    const float reach = max_float(radius * (float)fire->rows / fire->size.y, SMALLEST_DISC);
    const int32_t top = min_int(floor_int(middle.y + reach), fire->rows - 1);
    const int32_t right = min_int(floor_int(middle.x + reach), fire->columns - 1);
    for (int32_t y = max_int(floor_int(middle.y - reach), 0); y <= top; y++) {
        for (int32_t x = max_int(floor_int(middle.x - reach), 0); x <= right; x++) {
            const Vec2 off = vec_sub(vec((float)x + 0.5F, (float)y + 0.5F), middle);
            const float out = vec_dot(off, off) / square(reach);
            if (out <= 1) {
                fire_row(fire, y)[x] =
                    max_float(fire_row(fire, y)[x], heat * (1 - DISC_FALLOFF * out));
            }
        }
    }
}

void fire_feed_strip(Fire *fire, Vec2 centre, float width, float heat)
{
    if (heat <= 0 || width <= 0 || !fire_kindle(fire)) {
        return;
    }
    const Vec2 middle = in_cells(fire, centre);
    const float half = max_float(width / 2 * (float)fire->columns / fire->size.x, 1);
    const int32_t bottom = max_int(floor_int(middle.y), 0);
    const int32_t top =
        min_int(floor_int(middle.y + BED_DEPTH * (float)fire->rows), fire->rows - 1);
    const int32_t right = min_int(floor_int(middle.x + half), fire->columns - 1);
    /* The flicker is a broad, slow noise plus a fine, quick one, with a mean near 1. The outer half
     * of the strip tapers. All of these numbers are tuned by eye. */
    const float slow = scrolled(fire, 0.7F);
    const float quick = scrolled(fire, 4);
    for (int32_t x = max_int(floor_int(middle.x - half), 0); x <= right; x++) {
        const float along = (float)x / (float)fire->rows * fire->def.noise_frequency.x;
        const float flicker = 0.55F * noise_at(fire->noise, 0.4F * along, slow) +
                              0.4F * noise_at(fire->noise, along + 9, quick) + 0.45F;
        const float off = fabsf((float)x + 0.5F - middle.x) / half;
        const float fed = heat * flicker * (1 - square(smooth_step(0.5F, 1.1F, off)));
        for (int32_t y = bottom; y <= top; y++) {
            fire_row(fire, y)[x] =
                y == 0 && fire->def.fuel > 0 ? fed : max_float(fire_row(fire, y)[x], fed);
        }
    }
}

/* Buoyancy lifts warm air, and gusts of noise push it sideways. */
static void push_air(Fire *fire, float dt)
{
    Air *air = &fire->air;
    const float gust_phase = scrolled(fire, GUST_SCROLL_PER_RISE * fire->def.rise + GUST_SCROLL);
    for (int32_t y = 1; y < AIR_ROWS - 1; y++) {
        const float *heats = fire_row(fire, y * (fire->rows - 1) / (AIR_ROWS - 1));
        for (int32_t x = 1; x < air->columns - 1; x++) {
            const float heat = min_float(heats[x * (fire->columns - 1) / (air->columns - 1)], 1);
            if (heat > 0) {
                const float gust = noise_at(fire->noise, GUST_FREQUENCY * (float)x,
                                            GUST_FREQUENCY * (float)y - gust_phase);
                air->u[y * air->columns + x] += (2 * gust - 1) * fire->def.gusts * dt;
                air->v[y * air->columns + x] += heat * fire->def.buoyancy * dt;
            }
        }
    }
}

static void resample_air(Fire *fire)
{
    const Air *air = &fire->air;
    const float step = ((float)air->columns - AIR_EDGE) / (float)max_int(fire->columns - 1, 1);
    for (int32_t x = 0; x < fire->columns; x++) {
        const int32_t left = (int32_t)((float)x * step);
        const float across = (float)x * step - (float)left;
        for (int32_t y = 0; y < AIR_ROWS; y++) {
            const int32_t node = y * air->columns + left;
            fire->flow_u[y * fire->stride + x] = mix_float(air->u[node], air->u[node + 1], across);
            fire->flow_v[y * fire->stride + x] = mix_float(air->v[node], air->v[node + 1], across);
        }
    }
}

/* `scroll` is how far the layer has moved, in noise cells. The wind shears it like the flame. */
static NoiseLayer place_layer(const Fire *fire, int32_t layer, Vec2 scroll, float height)
{
    const Vec2 frequency = vec_scale(fire->def.noise_frequency, layers[layer].scale);
    const float shear = fire->lean / max_float(fire->def.rise, SLOWEST_RISE) * height * frequency.x;
    const float x = (scroll.x - shear) * NOISE_CELL;
    const float y = (height * frequency.y - scroll.y) * NOISE_CELL;
    return (NoiseLayer){.below = &fire->noise[(floor_int(y) & (NOISE_SIZE - 1)) * NOISE_STRIDE],
                        .up = y - floorf(y),
                        .start = x - floorf(x / NOISE_SIZE) * NOISE_SIZE,
                        .step = frequency.x * NOISE_CELL / (float)fire->rows};
}

typedef struct Burning {
    const Fire *fire;
    VectorWidth width;
    float dt;
} Burning;

static void burn_rows(void *context, Share rows)
{
    const Burning *burning = context;
    const Fire *fire = burning->fire;
    const float dt = burning->dt;
    const FireDef *def = &fire->def;
    FireRow row = {.heat = fire->heat,
                   .columns = fire->columns,
                   .rows = fire->rows,
                   .stride = fire->stride,
                   .cells_per_flow = dt * (float)fire->rows,
                   .rise = def->rise,
                   .kept = expf(-def->fading * dt)};
    Vec2 scrolls[NOISE_LAYERS];
    for (int32_t i = 0; i < NOISE_LAYERS; i++) {
        scrolls[i] = vec(
            scrolled(fire, layers[i].drift * def->noise_frequency.x),
            scrolled(fire, layers[i].rise * layers[i].scale * def->rise * def->noise_frequency.y));
    }
    for (int32_t y = rows.first; y < rows.end; y++) {
        const float height = (float)y / (float)fire->rows;
        const int32_t air_row = (int32_t)(height * (AIR_ROWS - 1));
        row.y = (float)y;
        row.result = &fire->next_heat[y * fire->stride];
        row.flow_u = &fire->flow_u[air_row * fire->stride];
        row.flow_v = &fire->flow_v[air_row * fire->stride];
        row.flow_up = height * (AIR_ROWS - 1) - (float)air_row;
        row.lean = fire->lean * min_float(GROUND_LEAN + LEAN_GRADIENT * height, 1);
        row.cooling = dt * (def->cooling +
                            CEILING_COOLING * smooth_step(0, CEILING_DEPTH, height - def->ceiling));
        row.patchiness = dt * def->patchiness;
        for (int32_t i = 0; i < NOISE_LAYERS; i++) {
            row.layers[i] = place_layer(fire, i, scrolls[i], height);
        }
        FOR_WIDTH(burning->width, burn_row)(&row);
    }
}

void fire_step(Fire *fire, Execution execution, float wind, float breeze, float dt)
{
    const Vec2 bed = {fire->size.x / 2, fire->def.falls ? fire->size.y : 0};
    fire_feed_strip(fire, bed, fire->def.bed_width * fire->size.x, fire->def.fuel);
    if (!fire->burning) {
        return;
    }
    fire_make_noise(fire);
    const float lean =
        clamp_float((wind * LEAN_PER_WIND + breeze) / fire->size.y, -TOP_LEAN, TOP_LEAN);
    fire->lean = mix_float(fire->lean, lean, min_float(dt / LEAN_TIME, 1));
    push_air(fire, dt);
    air_step(&fire->air, vec(fire->lean, EDDY_RISE * fire->def.rise), fire->def.swirl, dt);
    resample_air(fire);
    workers_share(execution.workers, burn_rows, &(Burning){fire, execution.width, dt}, fire->rows,
                  ROWS_PER_SHARE);
    float *const finished = fire->next_heat;
    fire->next_heat = fire->heat;
    fire->heat = finished;
    fire->time += (double)dt;
    fire->unfed_time += (double)dt;
    if (fire->unfed_time > BURN_OUT_TIME) {
        fire_put_out(fire);
    }
}
