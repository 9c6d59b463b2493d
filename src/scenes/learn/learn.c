/* The engine taken apart, one rule at a time. */
#include "kinds/picture.h"
#include "scenes/learn/page.h"

enum { HEADER_ROWS = 6, TEXT_ROWS = 3, WIDEST_TEXT = 110 };

static const Page *const pages[] = {
    &velocity_page,     &acceleration_page, &bounds_page,   &overlap_page, &circle_page,
    &swap_page,         &shot_page,         &lifetime_page, &candle_page,  &mean_page,
    &classic_fire_page, &momentum_page,     &friction_page, &turning_page, &joints_page,
    &gears_page,        &signals_page,      &floating_page, &burning_page};

static void set_up(Stage *stage, int32_t choice)
{
    Lesson *lesson = stage->state;
    World *world = &stage->world;
    world_clear(world);
    fire_put_out(&world->fire);
    world->def.gravity = world->def.wind = 0;
    world->def.walls = WALLS_BOX;
    world->def.rules = RULES_EXACT;
    world_free(&lesson->classic);
    world_init(&lesson->classic, &world->def, 1);
    lesson->classic.def.rules = RULES_SWAP;
    lesson->age = 0;
    pages[lesson->page]->start(stage, lesson);
}

static void open_page(Stage *stage, int32_t page)
{
    Lesson *lesson = stage->state;
    lesson->page = wrap_int(page, COUNT_OF(pages));
    lesson->value = pages[lesson->page]->dial.first;
    set_up(stage, 0);
}

static Area under_header(Area screen)
{
    return (Area){screen.column, screen.row + HEADER_ROWS, screen.columns,
                  screen.rows - HEADER_ROWS};
}

static void configure(Stage *stage, WorldDef *def)
{
    def->sleep = false;
    def->friction = 0;
}

static void start(Stage *stage)
{
    open_page(stage, 0);
}

static void stop(Stage *stage)
{
    world_free(&((Lesson *)stage->state)->classic);
}

static void step(Stage *stage)
{
    Lesson *lesson = stage->state;
    const Page *page = pages[lesson->page];
    stage->busy = true;
    if (page->replay_time > 0 && (float)lesson->age * world_dt(&stage->world) > page->replay_time) {
        set_up(stage, 0);
    }
    if (page->step != NULL) {
        page->step(stage, lesson);
    }
    world_step(&lesson->classic);
    lesson->age++;
}

static void turn_page(Stage *stage, int32_t choice)
{
    const int32_t page = ((const Lesson *)stage->state)->page + (int32_t)choice_sign(choice);
    if (page < COUNT_OF(pages)) {
        open_page(stage, page);
    } else {
        stage_edit(stage, 0);
    }
}

static void turn_dial(Stage *stage, int32_t choice)
{
    Lesson *lesson = stage->state;
    const Dial *dial = &pages[lesson->page]->dial;
    lesson->value =
        clamp_float(lesson->value + choice_sign(choice) * dial->step, dial->low, dial->high);
    set_up(stage, 0);
}

static void refit(Stage *stage)
{
    set_up(stage, 0);
}

static void draw(const Stage *stage, const View *view)
{
    const Lesson *lesson = stage->state;
    const Page *page = pages[lesson->page];
    Canvas *canvas = view->canvas;
    picture_draw_world(&(View){canvas, view->camera, &lesson->classic, view->blend, NULL});
    if (page->draw != NULL) {
        page->draw(lesson, view);
    }
    lettering_clear(canvas, (Area){0, 0, canvas->display.columns, HEADER_ROWS});
    Pen pen = {canvas, 1, 0};
    pen_print(&pen, RGB_ACCENT, "%d/%d  %s", lesson->page + 1, COUNT_OF(pages), page->title);
    pen_print(&pen, RGB_INFO, "   ↓↑ %s = %g", page->dial.name, (double)lesson->value);
    lettering_paragraph(canvas,
                        (Area){1, 1, min_int(canvas->display.columns - 2, WIDEST_TEXT), TEXT_ROWS},
                        RGB_TEXT, page->text);
    Message formula;
    page->formula(lesson, view->world, &formula);
    pen_write(&(Pen){canvas, 1, 1 + TEXT_ROWS}, RGB_GOOD, formula.text);
    for (pen = (Pen){canvas, 0, HEADER_ROWS - 1}; pen.column < canvas->display.columns;) {
        pen_write(&pen, RGB_FAINT, "─");
    }
}

static const KeyBinding keys[] = {
    {KEYS_LEFT_RIGHT, "page", turn_page},
    {KEYS_DOWN_UP, "turn the value", turn_dial},
    {" ", "again", set_up},
    {"\n", "open it in the workshop", stage_edit},
    {0},
};

const Scene learn_scene = {
    .name = "learn",
    .summary = "The engine taken apart, one rule at a time",
    .keys = keys,
    .state_size = sizeof(Lesson),
    .min_columns = 80,
    .min_rows = 18,
    .area = under_header,
    .configure = configure,
    .start = start,
    .stop = stop,
    .step = step,
    .on_resize = refit,
    .draw = draw,
};
