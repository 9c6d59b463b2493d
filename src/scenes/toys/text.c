/* Standard input is shown in place, falls letter by letter, piles up and burns. */
#include "core/matter/table.h"
#include "scenes/toys/ansi_reader.h"
#include "scenes/toys/weather.h"

#define FIRST_HOLD 2.0F   /* s that the first page stays in place */
#define LATER_HOLD 0.6F   /* s, for lines that come later */
#define CRUMBLE_TIME 1.5F /* s from the lowest letter's fall to the highest's */
enum { TAB_WIDTH = 8 };

static const char welcome[] =
    "\n\n    \033[38;5;208mkinetty text\033[m lets whatever you pipe into it fall. Try:\n\n"
    "        \033[32mls --color=always\033[m | kinetty text\n"
    "        \033[32mgit log --oneline --color\033[m | kinetty text\n"
    "        \033[32mtail -f some.log\033[m | kinetty text\n\n"
    "    Then press \033[38;5;208mSpace\033[m to burn it.\n";

typedef struct Letter {
    Cell cell;
    float hold; /* s left in place */
    int64_t serial;
} Letter;

typedef struct Text {
    AnsiReader reader;
    ARRAY(Letter) letters; /* by body number */
    int32_t column, row, held;
    BodyId last;
    int64_t serial;
    bool first_page_fell;
} Text;

static void configure(Stage *stage, WorldDef *def)
{
    def->gravity = 18;
    def->drag = 0.6F;
    def->rolling = 8;
}

static void stop(Stage *stage)
{
    ARRAY_FREE(((Text *)stage->state)->letters);
}

static void add_letter(Stage *stage, uint32_t character, int32_t width)
{
    Text *text = stage->state;
    const Area area = stage->camera.area;
    const Vec2 pixel = {(float)(area.column + text->column) + (float)width / 2,
                        2 * (float)(area.row + text->row) + 1};
    Body ball =
        body_ball(camera_point(&stage->camera, pixel), 0.495F * (float)width * stage_pixel(stage));
    world_make_of(&stage->world, &ball, MATERIAL_PAPER);
    ball.fixed = true;
    ball.bounce = 0.2F;
    ball.friction = 0.6F;
    ball.glyph = GLYPH_HIDDEN;
    text->last = world_add(&stage->world, &ball);
    if (text->last == NO_BODY) {
        return;
    }
    const float height = 1 - (float)text->row / (float)area.rows;
    const float hold = text->first_page_fell ? LATER_HOLD : FIRST_HOLD + CRUMBLE_TIME * height;
    const int32_t places = max_int(text->letters.count, body_number(text->last) + 1);
    ARRAY_RESIZE(text->letters, places);
    text->letters.items[body_number(text->last)] = (Letter){
        .cell = {.glyph = character, .fg = ansi_foreground(&text->reader), .bg = text->reader.bg},
        .hold = hold + stage_random(stage, 0, 0.5F),
        .serial = text->serial++};
    text->held++;
}

static void add_mark(Text *text, uint32_t character)
{
    if (text->last != NO_BODY) {
        cell_add_mark(&text->letters.items[body_number(text->last)].cell, character);
    }
}

static void new_line(Text *text)
{
    text->column = 0;
    text->row++;
    text->last = NO_BODY;
}

/* Manual pages strike a character over the one before, for bold and underline. */
static void back_space(Stage *stage)
{
    Text *text = stage->state;
    if (text->last != NO_BODY && world_has(&stage->world, text->last)) {
        text->held -= world_body(&stage->world, text->last)->fixed;
        world_remove(&stage->world, text->last);
    }
    text->column = max_int(text->column - 1, 0);
    text->last = NO_BODY;
}

static void type(Stage *stage, uint32_t character)
{
    Text *text = stage->state;
    const int32_t columns = stage->camera.area.columns;
    const int32_t width = text_character_width(character);
    if (character == '\n') {
        new_line(text);
    } else if (character == '\t') {
        text->column = min_int(text->column + TAB_WIDTH - text->column % TAB_WIDTH, columns);
    } else if (character == '\b') {
        back_space(stage);
    } else if (width == 0) {
        add_mark(text, character);
    } else {
        if (text->column + width > columns) {
            new_line(text);
        }
        text->last = NO_BODY;
        if (character != ' ') {
            add_letter(stage, character, width);
        }
        text->column += width;
    }
}

/* A full page takes no more until it has fallen, and the pipe then holds the writer back. */
static size_t take_text(Stage *stage, const char *bytes, size_t count)
{
    Text *text = stage->state;
    const Area area = stage->camera.area;
    const int32_t rows = text->first_page_fell ? area.rows / 3 + 1 : area.rows;
    if (text->held == 0 && (text->first_page_fell || text->row >= rows - 1)) {
        text->row = 0;
    }
    size_t taken = 0;
    while (taken < count &&
           text->row + (text->column >= area.columns - 1 && text->held > 0) < rows) {
        const uint32_t character = ansi_read(&text->reader, bytes[taken++]);
        if (character != 0) {
            type(stage, character);
        }
    }
    stage->busy = true;
    return taken;
}

static void start(Stage *stage)
{
    ((Text *)stage->state)->last = NO_BODY;
    stage->world.fire.def.ceiling = 0.45F;
    stage->world.fire.def.lift = 24;
    if (!stage->options.text_piped) {
        take_text(stage, welcome, sizeof welcome - 1);
    }
}

static void release(Stage *stage, BodyId id)
{
    Text *text = stage->state;
    world_set_fixed(&stage->world, id, false);
    world_edit(&stage->world, id)->velocity = random_in_disc(&stage->world.random, 0.6F);
    text->first_page_fell |= --text->held == 0;
}

/* The oldest letters make way, so that endless input needs no more room than one screen. */
static void step(Stage *stage)
{
    Text *text = stage->state;
    World *world = &stage->world;
    const int64_t oldest = text->serial - stage->camera.area.columns * stage->camera.area.rows;
    FOR_EACH_BODY (id, &world->bodies) {
        const Body *ball = world_body(world, id);
        Letter *letter = &text->letters.items[body_number(id)];
        if (ball->fixed) {
            letter->hold -= world_dt(world);
            if (letter->hold <= 0) {
                release(stage, id);
            }
        } else if (letter->serial < oldest) {
            world_remove(world, id);
        }
    }
    if (world->bodies.alive_count == 0) {
        world->fire.def.fuel = 0;
    }
    stage->busy = text->held > 0;
}

static void burn(Stage *stage, int32_t choice)
{
    stage->world.fire.def.fuel = stage->world.fire.def.fuel > 0 ? 0 : 1;
    fire_kindle(&stage->world.fire);
}

static Ink shown_as(const Canvas *canvas, Ink ink)
{
    static const Ink colors[] = {
        [DEPTH_8] = 8, [DEPTH_16] = 16, [DEPTH_256] = 256, [DEPTH_TRUE] = 256};
    const bool available = (ink & INK_INDEXED) && (ink & 0xff) < colors[canvas->display.depth];
    return ink == INK_DEFAULT || available ? ink : canvas_ink(canvas, ink_to_rgb(ink));
}

/* A letter is half as high in the world as on the screen. So one whose cell is taken shows in the
 * next free one above, and none hides another. `taken` is by cell. */
static int32_t free_row(const Canvas *canvas, bool *taken, int32_t column, int32_t row,
                        int32_t width)
{
    for (; canvas_has(canvas, column, row) && canvas_has(canvas, column + width - 1, row); row--) {
        bool *first = &taken[row * canvas->display.columns + column];
        if (!first[0] && !first[width - 1]) {
            first[0] = first[width - 1] = true;
            break;
        }
    }
    return row;
}

static void draw_letters(const Stage *stage, const View *view)
{
    const Text *text = stage->state;
    bool *taken = memory_zeroed((size_t)view->canvas->cells.count, sizeof *taken);
    FOR_EACH_BODY (id, &view->world->bodies) {
        const Body *ball = world_body(view->world, id);
        const Cell *own = &text->letters.items[body_number(id)].cell;
        const Vec2 at = view_body_pixel(view, ball);
        const int32_t width = text_character_width(own->glyph) == 2 ? 2 : 1;
        const int32_t column = floor_int(at.x - (width == 2 ? 0.5F : 0));
        const int32_t row = free_row(view->canvas, taken, column, floor_int(at.y / 2), width);
        const Ink ink =
            ball->progress > 0
                ? canvas_ink(view->canvas, view_glowing(RGB_TEXT, 0.9F - ball->progress / 2))
                : shown_as(view->canvas, own->fg);
        Cell *cell = canvas_character(view->canvas, column, row, own->glyph, ink);
        if (cell != NULL) {
            memcpy(cell->marks, own->marks, sizeof cell->marks);
            if (own->bg != INK_DEFAULT) {
                cell->bg = shown_as(view->canvas, own->bg);
            }
        }
    }
    free(taken);
}

static const KeyBinding keys[] = {
    {" ", "burn", burn},
    {KEYS_LEFT_RIGHT, "wind", weather_blow},
    {0},
};

const Scene text_scene = {
    .name = "text",
    .summary = "Standard input falls, piles up and burns",
    .keys = keys,
    .mouse = "paint flame",
    .state_size = sizeof(Text),
    .configure = configure,
    .start = start,
    .stop = stop,
    .step = step,
    .on_mouse = weather_paint_flame,
    .on_text = take_text,
    .draw = draw_letters,
};
