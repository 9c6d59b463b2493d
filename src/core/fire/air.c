/* "Stable fluids": carry the velocity along itself, then take out what would compress the air. */
#include "core/fire/air.h"

#include "base/memory.h"

#include <string.h>

#define CALMING 1.1F   /* 1/s */
#define TOP_SPEED 2.0F /* heights a second */
enum { FIELD_COUNT = 5, PRESSURE_SWEEPS = 3 };

void air_resize(Air *air, float aspect)
{
    air_free(air);
    air->columns = clamp_int(round_int(aspect * AIR_ROWS), 4, AIR_MAX_COLUMNS);
    const size_t size = (size_t)air->columns * AIR_ROWS;
    air->u = memory_zeroed(FIELD_COUNT * size, sizeof(float));
    air->v = air->u + size;
    air->scratch_u = air->v + size;
    air->scratch_v = air->scratch_u + size;
    air->pressure = air->scratch_v + size;
}

void air_copy(Air *air, const Air *from)
{
    memcpy(air->u, from->u, sizeof(float) * FIELD_COUNT * (size_t)from->columns * AIR_ROWS);
}

void air_free(Air *air)
{
    free(air->u);
    *air = (Air){0};
}

static inline float blend(const float *corner, int32_t stride, float across, float up)
{
    return mix_float(mix_float(corner[0], corner[1], across),
                     mix_float(corner[stride], corner[stride + 1], across), up);
}

Vec2 air_at(const Air *air, float x, float y)
{
    x = clamp_float(x, 0, (float)air->columns - 1.001F);
    y = clamp_float(y, 0, AIR_ROWS - 1.001F);
    const int32_t node = (int32_t)y * air->columns + (int32_t)x;
    const float across = x - (float)(int32_t)x;
    const float up = y - (float)(int32_t)y;
    return vec(blend(air->u + node, air->columns, across, up),
               blend(air->v + node, air->columns, across, up));
}

/* Each node takes the velocity from the point upstream of it. The ground holds row 0 still. */
static void carry(Air *air, Vec2 draught, float dt)
{
    const float nodes = dt * AIR_ROWS;
    const float kept = max_float(1 - CALMING * dt, 0);
    for (int32_t y = 0; y < AIR_ROWS; y++) {
        for (int32_t x = 0; x < air->columns; x++) {
            const int32_t i = y * air->columns + x;
            const Vec2 carried = air_at(air, (float)x - (air->u[i] + draught.x) * nodes,
                                        (float)y - (air->v[i] + draught.y) * nodes);
            air->scratch_u[i] = y > 0 ? clamp_float(carried.x * kept, -TOP_SPEED, TOP_SPEED) : 0;
            air->scratch_v[i] = y > 0 ? clamp_float(carried.y * kept, -TOP_SPEED, TOP_SPEED) : 0;
        }
    }
    memcpy(air->u, air->scratch_u, 2 * sizeof(float) * (size_t)air->columns * AIR_ROWS);
}

/* A coarse grid smears eddies away. This pushes the air round each one, to make up for that. */
static void spin_up(Air *air, float strength)
{
    const int32_t stride = air->columns;
    float *curl = air->scratch_u;
    memset(curl, 0, sizeof(float) * (size_t)stride * AIR_ROWS);
    for (int32_t y = 1; y < AIR_ROWS - 1; y++) {
        for (int32_t i = y * stride + 1; i < (y + 1) * stride - 1; i++) {
            curl[i] = air->v[i + 1] - air->v[i - 1] - air->u[i + stride] + air->u[i - stride];
        }
    }
    for (int32_t y = 1; y < AIR_ROWS - 1; y++) {
        for (int32_t i = y * stride + 1; i < (y + 1) * stride - 1; i++) {
            const Vec2 inwards = {fabsf(curl[i + 1]) - fabsf(curl[i - 1]),
                                  fabsf(curl[i + stride]) - fabsf(curl[i - stride])};
            const float push = strength * curl[i] / (fabsf(inwards.x) + fabsf(inwards.y) + 1e-4F);
            air->u[i] += push * inwards.y;
            air->v[i] -= push * inwards.x;
        }
    }
}

/* The pressure is the mean of its neighbours, less the outflow. It changes slowly, so a few
 * sweeps from last step's answer are enough. */
static void keep_volume(Air *air)
{
    const int32_t stride = air->columns;
    float *outflow = air->scratch_u;
    float *p = air->pressure;
    for (int32_t y = 1; y < AIR_ROWS - 1; y++) {
        for (int32_t i = y * stride + 1; i < (y + 1) * stride - 1; i++) {
            outflow[i] =
                (air->u[i + 1] - air->u[i - 1] + air->v[i + stride] - air->v[i - stride]) / 2;
        }
    }
    /* The black squares of a chessboard, then the white, so that no node waits for the last. */
    for (int32_t sweep = 0; sweep < 2 * PRESSURE_SWEEPS; sweep++) {
        memcpy(p, p + stride, sizeof(float) * (size_t)stride);
        for (int32_t y = 1; y < AIR_ROWS - 1; y++) {
            for (int32_t i = y * stride + 1 + (y + sweep) % 2; i < (y + 1) * stride - 1; i += 2) {
                p[i] = (p[i - 1] + p[i + 1] + p[i - stride] + p[i + stride] - outflow[i]) * 0.245F;
            }
        }
    }
    for (int32_t y = 1; y < AIR_ROWS - 1; y++) {
        for (int32_t i = y * stride + 1; i < (y + 1) * stride - 1; i++) {
            air->u[i] -= (p[i + 1] - p[i - 1]) / 2;
            air->v[i] -= (p[i + stride] - p[i - stride]) / 2;
        }
    }
}

void air_step(Air *air, Vec2 draught, float swirl, float dt)
{
    spin_up(air, swirl * dt);
    carry(air, draught, dt);
    keep_volume(air);
}
