#include "scenes/games/artillery/land.h"

#include "scenes/games/arcade.h"

#define BEDROCK 0.5F    /* m */
#define FLAT_WIDTH 3.6F /* m */

static void set_height(Body *column, float height)
{
    column->position.y = column->half.y = max_float(height, BEDROCK) / 2;
}

void land_build(Land *land, World *world, float hill, const float *flats, int32_t flat_count)
{
    const Vec2 phases = random_in_box(&world->random, vec(0, 0), vec(2 * PI, 2 * PI));
    for (int32_t i = 0; i < LAND_COLUMNS; i++) {
        const float across = ((float)i + 0.5F) / LAND_COLUMNS;
        float x = across;
        for (int32_t k = 0; k < flat_count; k++) {
            if (fabsf(across - flats[k]) * world->def.width < FLAT_WIDTH / 2) {
                x = flats[k];
            }
        }
        const float height = 0.24F + hill * expf(-square(8 * x - 4)) +
                             0.05F * sinf(9 * x + phases.x) + 0.02F * sinf(23 * x + phases.y);
        Body column =
            body_upright_box(vec(across * world->def.width, 0), world->def.width / LAND_COLUMNS, 1);
        set_height(&column, height * world->def.height);
        column.fixed = true;
        column.glyph = GLYPH_HIDDEN;
        land->columns[i] = world_add(world, &column);
    }
}

float land_height(const Land *land, const World *world, float x)
{
    const int32_t column =
        clamp_int(floor_int(x / world->def.width * LAND_COLUMNS), 0, LAND_COLUMNS - 1);
    return 2 * world_body(world, land->columns[column])->half.y;
}

void land_dig(const Land *land, World *world, Vec2 centre, float radius)
{
    for (int32_t i = 0; i < LAND_COLUMNS; i++) {
        const float inside =
            square(radius) - square(world_body(world, land->columns[i])->position.x - centre.x);
        if (inside > 0) {
            Body *column = world_edit(world, land->columns[i]);
            const float height = 2 * column->half.y;
            set_height(column, height - clamp_float(height - centre.y + sqrtf(inside), 0,
                                                    2 * sqrtf(inside)));
            world_place(world, land->columns[i], column->position);
        }
    }
}

void land_draw(const Land *land, const View *view)
{
    static const Rgb earth[] = {0x5faf00, 0x875f00, 0x5f5f00};
    const Area area = view->camera->area;
    for (int32_t x = 0; x < area.columns; x++) {
        arcade_draw_ground(view, area.column + x,
                           land_height(land, view->world, ((float)x + 0.5F) / view->camera->scale),
                           earth);
    }
}

void land_add_hut(const Land *land, World *world, float x, int32_t material)
{
    static const Vec2 gable[] = {{-1.7F, 0}, {1.7F, 0}, {0, 1.2F}};
    const float ground = land_height(land, world, x);
    Body parts[] = {
        body_box(vec(x - 1, ground + 0.8F), 0.6F, 1.6F),
        body_box(vec(x + 1, ground + 0.8F), 0.6F, 1.6F),
        body_of_points(&world->bodies.outlines, gable, COUNT_OF(gable), vec(x, ground + 1.6F))};
    for (int32_t i = 0; i < COUNT_OF(parts); i++) {
        world_make_of(world, &parts[i], material);
        parts[i].color = parts[i].shape == SHAPE_POLYGON ? 0xd75f5f : 0xd7af87;
        world_add(world, &parts[i]);
    }
}
