/* Fine edges, measured by how much of each cell the chosen block covers. */
#include "draw/heaps.h"
#include "draw/lettering.h"
#include "draw/solids.h"
#include "kinds/picture.h"
#include "support/stages.h"
#include "support/worlds.h"

#include <wchar.h>

static Canvas canvas;

static Coverage filled_part(Cell cell)
{
    const Coverage glyph = block_coverage(cell.glyph);
    const Coverage front = cell.fg & INK_REVERSED ? ~glyph : glyph;
    return cell.bg != INK_DEFAULT ? COVERS_ALL : front;
}

/* In colour and without: the two need reverse video for different reasons. */
TEST_EACH(a_straight_edge_is_right_to_an_eighth_on_every_side, 8)
{
    const Display display = {3, 3, i < 4 ? DEPTH_256 : DEPTH_NONE, false, false, false};
    for (int32_t eighths = 1; eighths < SAMPLES; eighths++) {
        const float x = 1 + (float)eighths / SAMPLES;
        const float y = 2 * x;
        const Bounds boxes[] = {
            {{0, 0}, {x, 6}}, {{x, 0}, {3, 6}}, {{0, 0}, {3, y}}, {{0, y}, {3, 6}}};
        const Bounds box = boxes[i % 4];
        canvas_begin(&canvas, display);
        solid_polygon(
            &canvas,
            (const Vec2[]){box.low, {box.high.x, box.low.y}, box.high, {box.low.x, box.high.y}}, 4,
            RGB_GOOD);
        canvas_finish(&canvas);
        const Coverage filled = filled_part(canvas_row(&canvas, 1)[1]);
        ck_assert_int_eq(coverage_count(filled),
                         SAMPLES * (i % 2 == 0 ? eighths : SAMPLES - eighths));
        ck_assert_int_eq(filled & 1, i % 2 == 0); /* the top left sample */
    }
}

static void draw_pebbles(Canvas *on)
{
    solid_disc(on, vec(20.3F, 20.6F), 9, RGB_GOOD);
    solid_bar(on, vec(5, 8.2F), vec(50, 31), 1.3F, RGB_BAD);
    canvas_pixel(on, 40, 10, canvas_ink(on, RGB_GOLD));
    canvas_pixel(on, 42, 11, canvas_ink(on, RGB_GOLD));
}

TEST(an_overlay_looks_as_if_it_were_drawn_in_place)
{
    Canvas layer = {0};
    Canvas overlaid = {0};
    canvas_begin(&layer, USUAL_DISPLAY);
    canvas_begin(&canvas, USUAL_DISPLAY);
    solid_disc(&canvas, vec(35, 20), 16, RGB_INFO);
    canvas_copy(&overlaid, &canvas);
    draw_pebbles(&canvas);
    draw_pebbles(&layer);
    ck_assert(!canvas_has_characters(&layer));
    canvas_overlay(&overlaid, &layer);
    for (int32_t y = 0; y < 2 * canvas.display.rows; y++) {
        for (int32_t x = 0; x < canvas.display.columns; x++) {
            require(canvas_pixel_at(&overlaid, x, y) == canvas_pixel_at(&canvas, x, y));
        }
    }
    canvas_dot(&layer, 0, 0, INK_TEXT);
    ck_assert(canvas_has_characters(&layer));
    canvas_free(&layer);
    canvas_free(&overlaid);
}

TEST(specks_are_solid_in_a_heap_and_dots_on_their_own)
{
    enum { SIDE = 10 };
    Speck specks[SIDE * SIDE + 1] = {{{40.2F, 30.2F}, 0.45F, RGB_BAD}};
    for (int32_t k = 0; k < SIDE * SIDE; k++) {
        const int32_t row = k / SIDE;
        specks[k + 1] = (Speck){{0.9F * (float)(k % SIDE), 0.9F * (float)row}, 0.45F, RGB_GOOD};
    }
    canvas_begin(&canvas, USUAL_DISPLAY);
    heaps_draw(&canvas, specks, COUNT_OF(specks));
    ck_assert_uint_eq(canvas_pixel_at(&canvas, 4, 4), canvas_ink(&canvas, RGB_GOOD));
    ck_assert_uint_eq(canvas_row(&canvas, 15)[40].glyph, GLYPH_BRAILLE + 1);
}

/* Dots are left out only where the heap's pixels cover them. */
TEST(no_speck_at_the_edge_of_a_heap_goes_undrawn)
{
    static Speck specks[600];
    Random random = {1};
    for (int32_t k = 0; k < COUNT_OF(specks); k++) {
        const Vec2 offset = random_direction(&random, 14 * square(random_float(&random, 0, 1)));
        specks[k] = (Speck){vec_add(vec(40, 24), offset), 0.45F, RGB_GOOD};
    }
    canvas_begin(&canvas, USUAL_DISPLAY);
    heaps_draw(&canvas, specks, COUNT_OF(specks));
    canvas_finish(&canvas);
    const Ink ink = canvas_ink(&canvas, RGB_GOOD);
    for (int32_t k = 0; k < COUNT_OF(specks); k++) {
        const Cell cell =
            canvas_row(&canvas, floor_int(specks[k].centre.y / 2))[floor_int(specks[k].centre.x)];
        require(cell.fg == ink || cell.bg == ink);
    }
}

TEST(a_disc_has_its_area_and_only_its_own_colour)
{
    canvas_begin(&canvas, USUAL_DISPLAY);
    solid_disc(&canvas, vec(30.3F, 20.6F), 12, RGB_GOOD);
    canvas_finish(&canvas);
    double area = 0;
    for (const Cell *cell = canvas.cells.items; cell < canvas.cells.items + canvas.cells.count;
         cell++) {
        area += 2.0 * coverage_count(filled_part(*cell)) / (SAMPLES * SAMPLES);
        const Ink ink = (cell->fg | cell->bg) & ~INK_REVERSED;
        require(ink == INK_DEFAULT || ink == canvas_ink(&canvas, RGB_GOOD));
    }
    assert_within_1_percent(area, M_PI * 12 * 12);
}

TEST(a_coarse_font_gets_half_blocks_only)
{
    canvas_begin(&canvas, (Display){80, 24, DEPTH_8, false, true, false});
    solid_bar(&canvas, vec(3, 4), vec(70, 31), 2.3F, RGB_GOOD);
    canvas_finish(&canvas);
    int32_t halves = 0;
    for (const Cell *cell = canvas.cells.items; cell < canvas.cells.items + canvas.cells.count;
         cell++) {
        halves += cell->glyph != ' ';
        require(cell->glyph == ' ' || cell->glyph == GLYPH_TOP_HALF ||
                cell->glyph == GLYPH_BOTTOM_HALF);
    }
    ck_assert_int_gt(halves, 40);
}

static void draw_world(Canvas *target, const World *world)
{
    const Camera camera = camera_fit(world_size(world), (Area){0, 0, 80, 20});
    canvas_begin(target, USUAL_DISPLAY);
    picture_draw_world(&(View){target, &camera, world, 1, NULL});
    canvas_finish(target);
}

static const char *const unlike[][2] = {
    {"[ball] radius=1", "[ball] radius=1 angle=90"},
    {"[box] width=8 height=2 color=red",
     "[box] x=18 width=4 height=2 color=red [box] x=22 width=4 height=2 color=red"},
    {"[ball a] [rod] a=a y2=18", "[ball a] [spring] a=a y2=18"},
    {"[ball a] [rope] a=a x2=30", "[ball a] [rope] a=a x2=30 length=12"},
    {"[box a] width=6", "[box a] width=6 [hinge] a=a"},
};

TEST_EACH(spin_seams_springs_slack_and_pins_can_be_seen, COUNT_OF(unlike))
{
    static Canvas other;
    draw_world(&canvas, test_scene("%s", unlike[i][0]));
    draw_world(&other, test_scene("%s", unlike[i][1]));
    ck_assert_mem_ne(canvas.cells.items, other.cells.items,
                     sizeof(Cell) * (size_t)canvas.cells.count);
}

TEST(a_coarse_font_gets_stand_ins_for_braille_and_for_fine_blocks_in_text)
{
    canvas_begin(&canvas, (Display){.columns = 300, .rows = 1, .depth = DEPTH_8, .coarse = true});
    canvas_dot(&canvas, 0, 0, INK_TEXT);
    Pen pen = {&canvas, 1, 0};
    pen_write(&pen, RGB_TEXT, "▂▝▇╭é");
    for (uint32_t glyph = U'▀'; glyph <= U'▟'; glyph++) {
        canvas_glyph(&canvas, pen.column++, 0, glyph, INK_TEXT);
    }
    for (uint32_t dots = 0; dots <= UINT8_MAX; dots++) {
        canvas_glyph(&canvas, pen.column++, 0, GLYPH_BRAILLE + dots, INK_TEXT);
    }
    canvas_finish(&canvas);
    static const uint32_t expected[] = U"'▄▀█┌é";
    for (int32_t k = 0; k < canvas.cells.count; k++) {
        const uint32_t glyph = canvas.cells.items[k].glyph;
        if (k < COUNT_OF(expected) - 1) {
            ck_assert_uint_eq(glyph, expected[k]);
        } else {
            ck_assert(glyph <= '~' || wcschr(L"▀▄█░▒▓", (wchar_t)glyph) != NULL);
        }
    }
}
