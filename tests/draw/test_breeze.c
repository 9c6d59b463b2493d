#include "draw/view_breeze.h"
#include "support/worlds.h"

enum { COLUMNS = 80, ROWS = 20 };

/* Marks the cells that have a streak in them, and returns how many do. */
static int32_t draw(const World *world, bool marks[ROWS][COLUMNS])
{
    Canvas canvas = {0};
    canvas_begin(&canvas, (Display){.columns = COLUMNS, .rows = ROWS, .depth = DEPTH_256});
    const Camera camera = camera_fit(world_size(world), (Area){0, 0, COLUMNS, ROWS});
    view_draw_breeze(&(View){.canvas = &canvas, .camera = &camera, .world = world});
    int32_t count = 0;
    for (int32_t i = 0; i < ROWS * COLUMNS; i++) {
        marks[i / COLUMNS][i % COLUMNS] = canvas.cells.items[i].glyph > GLYPH_BRAILLE;
        count += marks[i / COLUMNS][i % COLUMNS];
    }
    canvas_free(&canvas);
    return count;
}

TEST(still_air_has_no_streaks)
{
    bool marks[ROWS][COLUMNS];
    ck_assert_int_eq(draw(test_scene("atmosphere=1"), marks), 0);
    ck_assert_int_eq(draw(test_scene("breeze=9"), marks), 0);
}

/* At two columns a metre, they move eight columns in 0.4 s. */
TEST_EACH(streaks_drift_with_the_breeze, 2)
{
    const int32_t sign = i == 0 ? 1 : -1;
    World *world = test_scene("atmosphere=1 breeze=%d", 10 * sign);
    bool before[ROWS][COLUMNS];
    bool after[ROWS][COLUMNS];
    int32_t downwind = 0;
    int32_t upwind = 0;
    for (int32_t look = 0; look < 10; look++) {
        draw(world, before);
        run_seconds(world, 0.4);
        draw(world, after);
        for (int32_t cell = 0; cell < ROWS * COLUMNS; cell++) {
            const int32_t row = cell / COLUMNS;
            if (before[row][cell % COLUMNS]) {
                downwind += after[row][(cell + COLUMNS + 8 * sign) % COLUMNS];
                upwind += after[row][(cell + COLUMNS - 8 * sign) % COLUMNS];
            }
        }
    }
    ck_assert_int_gt(downwind, 3 * upwind);
    ck_assert(!world_is_still(world));
}
