/* Maps metres to pixels. A pixel is a column wide and half a row high, so it is square. */
#ifndef KINETTY_DRAW_CAMERA_H
#define KINETTY_DRAW_CAMERA_H

#include "core/geometry/vec.h"

/* A rectangle of cells. */
typedef struct Area {
    int32_t column, row, columns, rows;
} Area;

typedef struct Camera {
    Area area;   /* that the world covers */
    float scale; /* pixels a metre */
} Camera;

/* Shows the whole world as large as fits, in the middle of the area and on its bottom edge. */
static inline Camera camera_fit(Vec2 world_size, Area area)
{
    const float scale =
        min_float((float)area.columns / world_size.x, 2 * (float)area.rows / world_size.y);
    const int32_t columns = clamp_int(round_int(world_size.x * scale), 1, area.columns);
    const int32_t rows = clamp_int(floor_int(world_size.y * scale / 2 + 0.99F), 1, area.rows);
    const Area used = {area.column + (area.columns - columns) / 2,
                       area.row + (area.rows - rows + 1) / 2, columns, rows};
    return (Camera){used, scale};
}

/* Pixels count from the top left of the canvas. */
static inline Vec2 camera_pixel(const Camera *camera, Vec2 point)
{
    return vec((float)camera->area.column + point.x * camera->scale,
               2 * (float)(camera->area.row + camera->area.rows) - point.y * camera->scale);
}

static inline Vec2 camera_point(const Camera *camera, Vec2 pixel)
{
    return vec((pixel.x - (float)camera->area.column) / camera->scale,
               (2 * (float)(camera->area.row + camera->area.rows) - pixel.y) / camera->scale);
}

/* The point at the middle of a cell. */
static inline Vec2 camera_cell_point(const Camera *camera, int32_t column, int32_t row)
{
    return camera_point(camera, vec((float)column + 0.5F, 2 * (float)row + 1));
}

#endif
