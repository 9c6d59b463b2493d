/* Maps metres to pixels. A pixel is a column wide and half a row high, so it is square. */
#ifndef KINETTY_DRAW_CAMERA_H
#define KINETTY_DRAW_CAMERA_H

#include "core/geometry/vec.h"

/* A rectangle of cells. */
typedef struct Area {
    int32_t column, row, columns, rows;
} Area;

static inline bool area_has(Area area, int32_t column, int32_t row)
{
    return column >= area.column && column < area.column + area.columns && row >= area.row &&
           row < area.row + area.rows;
}

typedef struct Camera {
    Area area;   /* that the world covers */
    float scale; /* pixels a metre */
    Vec2 origin; /* the point at its bottom left */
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
    return (Camera){used, scale, {0, 0}};
}

/* Fills the area with the part of the world round a point, but shows no more beyond its edges than
 * it must. */
static inline Camera camera_round(Vec2 world_size, Area area, Vec2 centre, float scale)
{
    const Vec2 seen = {(float)area.columns / scale, 2 * (float)area.rows / scale};
    const Vec2 spare = vec_sub(world_size, seen);
    return (Camera){area,
                    scale,
                    {spare.x < 0 ? spare.x / 2 : clamp_float(centre.x - seen.x / 2, 0, spare.x),
                     spare.y < 0 ? 0 : clamp_float(centre.y - seen.y / 2, 0, spare.y)}};
}

/* Pixels count from the top left of the canvas. */
static inline Vec2 camera_pixel(const Camera *camera, Vec2 point)
{
    return vec((float)camera->area.column + (point.x - camera->origin.x) * camera->scale,
               2 * (float)(camera->area.row + camera->area.rows) -
                   (point.y - camera->origin.y) * camera->scale);
}

static inline Vec2 camera_point(const Camera *camera, Vec2 pixel)
{
    return vec(camera->origin.x + (pixel.x - (float)camera->area.column) / camera->scale,
               camera->origin.y +
                   (2 * (float)(camera->area.row + camera->area.rows) - pixel.y) / camera->scale);
}

/* The point at the middle of a cell. */
static inline Vec2 camera_cell_point(const Camera *camera, int32_t column, int32_t row)
{
    return camera_point(camera, vec((float)column + 0.5F, 2 * (float)row + 1));
}

#endif
