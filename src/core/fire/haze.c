/* Forward advection: each cell's contents move downstream, and are split among the four cells round
 * where they land. Unlike the fire's semi-Lagrangian advection, this conserves mass. */
#include "core/fire/haze.h"

#include "core/fire/noise.h"

#define FLOW_SHARE 0.33F     /* of the flame's speed, at which haze moves */
#define OWN_RISE 0.1F        /* heights a second, even where a body stills the air */
#define WAVERING 0.3F        /* heights a second of sideways noise */
#define WAVER_FREQUENCY 7.0F /* noise cells in a height */
#define WAVER_OFFSET 3.0F    /* noise cells; arbitrary */
#define THINNING 0.35F       /* 1/s at which it mixes into the open air */
#define FAINTEST 1e-3F       /* kg/m^2: a thinner cell is dropped */

/* Converts to grid coordinates, in which the cells' centres are at whole numbers. */
static Vec2 in_cells(const Haze *haze, Vec2 position)
{
    return vec(position.x / haze->cell.x + 0.5F, position.y / haze->cell.y + 0.5F);
}

static bool is_inside(const Haze *haze, Vec2 place)
{
    return haze->cells.count > 0 && place.x >= 0 && place.x < (float)(haze->columns - 1) &&
           place.y >= 0 && place.y < HAZE_ROWS - 1;
}

static void deposit(const Haze *haze, Puff *cells, Vec2 place, Puff puff)
{
    if (!is_inside(haze, place)) {
        return;
    }
    const float across = place.x - (float)(int32_t)place.x;
    const float up = place.y - (float)(int32_t)place.y;
    Puff *corner = &cells[(int32_t)place.y * haze->columns + (int32_t)place.x];
    for (int32_t kind = 0; kind < HAZE_KINDS; kind++) {
        corner[0].amounts[kind] += puff.amounts[kind] * (1 - across) * (1 - up);
        corner[1].amounts[kind] += puff.amounts[kind] * across * (1 - up);
        corner[haze->columns].amounts[kind] += puff.amounts[kind] * (1 - across) * up;
        corner[haze->columns + 1].amounts[kind] += puff.amounts[kind] * across * up;
    }
}

void haze_add(Haze *haze, Fire *fire, HazeKind kind, Vec2 position, float amount)
{
    if (amount <= 0 || !fire_kindle(fire)) {
        return;
    }
    if (haze->cells.count == 0) {
        haze->columns =
            clamp_int(round_int(fire->size.x / fire->size.y * HAZE_ROWS), 4, 8 * HAZE_ROWS);
        ARRAY_ZERO(haze->cells, haze->columns * HAZE_ROWS);
    }
    haze->cell = vec(fire->size.x / (float)(haze->columns - 2), fire->size.y / (HAZE_ROWS - 2));
    Puff puff = {{0}};
    puff.amounts[kind] = amount;
    deposit(haze, haze->cells.items, in_cells(haze, position), puff);
}

float haze_take(Haze *haze, HazeKind kind, Vec2 position, float share)
{
    const Vec2 place = haze->cells.count > 0 ? in_cells(haze, position) : vec(-1, -1);
    if (!is_inside(haze, place)) {
        return 0;
    }
    float *amount =
        &haze->cells.items[round_int(place.y) * haze->columns + round_int(place.x)].amounts[kind];
    const float taken = share * *amount;
    *amount -= taken;
    return taken;
}

static Vec2 flow_at(const Fire *fire, Vec2 position)
{
    const Vec2 share = vec_scale(position, 1 / fire->size.y);
    const float drift = (float)fmod(fire->time, (double)NOISE_SIZE / NOISE_CELL);
    const float waver = noise_at(fire->noise, WAVER_FREQUENCY * share.x + WAVER_OFFSET,
                                 WAVER_FREQUENCY * share.y - drift) -
                        0.5F;
    return vec_along(
        vec_scale(vec(WAVERING * waver + (1 - FLOW_SHARE) * fire->lean, OWN_RISE), fire->size.y),
        fire_flow_at(fire, position), FLOW_SHARE);
}

void haze_step(Haze *haze, Fire *fire, float dt)
{
    if (haze->cells.count == 0 || !fire->burning) {
        haze->cells.count = 0;
        return;
    }
    ARRAY_ZERO(haze->next, haze->cells.count);
    const float kept = expf(-THINNING * dt);
    const float faintest = FAINTEST * haze->cell.x * haze->cell.y;
    bool is_clear = true;
    for (int32_t i = 0; i < haze->cells.count; i++) {
        const float *amounts = haze->cells.items[i].amounts;
        if (amounts[HAZE_SMOKE] + amounts[HAZE_STEAM] > faintest) {
            const int32_t row = i / haze->columns;
            const Vec2 at = {((float)(i % haze->columns) - 0.5F) * haze->cell.x,
                             ((float)row - 0.5F) * haze->cell.y};
            deposit(haze, haze->next.items, in_cells(haze, vec_along(at, flow_at(fire, at), dt)),
                    (Puff){{[HAZE_SMOKE] = amounts[HAZE_SMOKE] * kept,
                            [HAZE_STEAM] = amounts[HAZE_STEAM] * kept}});
            is_clear = false;
        }
    }
    ARRAY_COPY(haze->cells, haze->next);
    if (is_clear) {
        haze->cells.count = 0;
    } else {
        fire_kindle(fire); /* which keeps the air moving */
    }
}

Puff haze_at(const Haze *haze, Vec2 position)
{
    Puff puff = {{0}};
    const Vec2 place = in_cells(haze, position);
    if (!is_inside(haze, place)) {
        return puff;
    }
    const float across = place.x - (float)(int32_t)place.x;
    const Puff *below = &haze->cells.items[(int32_t)place.y * haze->columns + (int32_t)place.x];
    const Puff *above = below + haze->columns;
    for (int32_t kind = 0; kind < HAZE_KINDS; kind++) {
        puff.amounts[kind] =
            mix_float(mix_float(below[0].amounts[kind], below[1].amounts[kind], across),
                      mix_float(above[0].amounts[kind], above[1].amounts[kind], across),
                      place.y - (float)(int32_t)place.y) /
            (haze->cell.x * haze->cell.y);
    }
    return puff;
}

void haze_free(Haze *haze)
{
    ARRAY_FREE(haze->cells);
    ARRAY_FREE(haze->next);
}
