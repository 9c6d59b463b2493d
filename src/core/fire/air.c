/* Stam's stable fluids, with vorticity confinement: advect the velocity along itself, and then
 * project it to be free of divergence. */
#include "core/fire/air.h"

#include "base/memory.h"

#include <string.h>

#define DAMPING 1.1F        /* 1/s */
#define TOP_SPEED 2.0F      /* heights a second */
#define PRESSURE_KEPT 0.98F /* in each sweep; the leak makes old pressure fade */
#define TINY 1e-4F          /* keeps a flat gradient from dividing by zero */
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

static inline float bilinear(const float *corner, int32_t stride, float across, float up)
{
    return mix_float(mix_float(corner[0], corner[1], across),
                     mix_float(corner[stride], corner[stride + 1], across), up);
}

Vec2 air_at(const Air *air, float x, float y)
{
    x = clamp_float(x, 0, (float)air->columns - AIR_EDGE);
    y = clamp_float(y, 0, AIR_ROWS - AIR_EDGE);
    const int32_t node = (int32_t)y * air->columns + (int32_t)x;
    const float across = x - (float)(int32_t)x;
    const float up = y - (float)(int32_t)y;
    return vec(bilinear(air->u + node, air->columns, across, up),
               bilinear(air->v + node, air->columns, across, up));
}

/* Semi-Lagrangian advection: each node takes the velocity from the point upstream of it. Row 0 is
 * the ground, and stays still. */
static void advect(Air *air, Vec2 draught, float dt)
{
    const float nodes = dt * AIR_ROWS;
    const float kept = max_float(1 - DAMPING * dt, 0);
    for (int32_t y = 0; y < AIR_ROWS; y++) {
        for (int32_t x = 0; x < air->columns; x++) {
            const int32_t i = y * air->columns + x;
            const Vec2 upstream = air_at(air, (float)x - (air->u[i] + draught.x) * nodes,
                                         (float)y - (air->v[i] + draught.y) * nodes);
            air->scratch_u[i] = y > 0 ? clamp_float(upstream.x * kept, -TOP_SPEED, TOP_SPEED) : 0;
            air->scratch_v[i] = y > 0 ? clamp_float(upstream.y * kept, -TOP_SPEED, TOP_SPEED) : 0;
        }
    }
    memcpy(air->u, air->scratch_u, 2 * sizeof(float) * (size_t)air->columns * AIR_ROWS);
}

/* Vorticity confinement pushes the air round each eddy, which the coarse grid would smear away. */
static void confine_vorticity(Air *air, float strength)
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
            const float push = strength * curl[i] / (fabsf(inwards.x) + fabsf(inwards.y) + TINY);
            air->u[i] += push * inwards.y;
            air->v[i] -= push * inwards.x;
        }
    }
}

/* Pressure projection: solves the Poisson equation for the pressure, and subtracts its gradient.
 * The pressure changes slowly, so a few sweeps from the last step's answer are enough. */
static void project(Air *air)
{
    const int32_t stride = air->columns;
    float *divergence = air->scratch_u;
    float *p = air->pressure;
    for (int32_t y = 1; y < AIR_ROWS - 1; y++) {
        for (int32_t i = y * stride + 1; i < (y + 1) * stride - 1; i++) {
            divergence[i] =
                (air->u[i + 1] - air->u[i - 1] + air->v[i + stride] - air->v[i - stride]) / 2;
        }
    }
    /* Red-black Gauss-Seidel, in which the nodes of one sweep do not depend on each other. */
    for (int32_t sweep = 0; sweep < 2 * PRESSURE_SWEEPS; sweep++) {
        memcpy(p, p + stride, sizeof(float) * (size_t)stride);
        for (int32_t y = 1; y < AIR_ROWS - 1; y++) {
            for (int32_t i = y * stride + 1 + (y + sweep) % 2; i < (y + 1) * stride - 1; i += 2) {
                p[i] = (p[i - 1] + p[i + 1] + p[i - stride] + p[i + stride] - divergence[i]) *
                       (PRESSURE_KEPT / 4);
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
    confine_vorticity(air, swirl * dt);
    advect(air, draught, dt);
    project(air);
}
