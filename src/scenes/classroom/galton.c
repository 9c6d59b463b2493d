/* Galton's board: balls bounce left or right at each peg, and pile up in a bell curve. */
#include "draw/figures.h"
#include "scenes/stage/stage.h"

/* Lengths in peg spacings. */
#define ROW_PITCH 0.72F
#define PEG_RADIUS 0.28F
#define JITTER 0.2F /* of where a ball is dropped; nothing else is random */
#define BALL_RADIUS 0.135F
#define BIN_HEIGHT 0.42F /* of the world */
#define PACKING 0.78F    /* the share of a pile that is ball */
/* Times in the unit sqrt(spacing / gravity), so that any size behaves alike. */
#define DROP_INTERVAL 2.6F
/* Off a duller peg a ball keeps rolling the way that it was going, and the heaps part in two. */
#define PEG_BOUNCE 0.5F
#define PEG_COLOR 0x8787afU
enum { MOST_ROWS = 12, PRIOR_BALLS = 20 /* the weight of the first guess at the bell, in balls */ };
enum { TAG_COUNTED = -1 };

typedef struct Galton {
    int32_t rows, total, dropped, landed;
    int32_t bins[MOST_ROWS + 1];
    float spacing, wait;
} Galton;

/* The bell that fits the bins. It starts as that of a coin tossed at each row, with a variance of
 * rows / 4; real bounces remember a little of the last one, and so spread a little wider. */
static float bell_share(const Galton *galton, float bin)
{
    const float middle = (float)galton->rows / 2;
    float squares = PRIOR_BALLS * middle / 2;
    for (int32_t i = 0; i <= galton->rows; i++) {
        squares += (float)galton->bins[i] * square((float)i - middle);
    }
    const float variance = squares / (float)(galton->landed + PRIOR_BALLS);
    return expf(-square(bin - middle) / (2 * variance)) / sqrtf(2 * PI * variance);
}

static float time_unit(const Stage *stage)
{
    return sqrtf(((const Galton *)stage->state)->spacing /
                 max_float(stage->world.def.gravity, 0.1F));
}

/* `column` counts peg spacings from the middle. */
static Vec2 place(const Stage *stage, float column, float height)
{
    return vec(stage->world.def.width / 2 + column * ((const Galton *)stage->state)->spacing,
               height);
}

static float row_height(const Stage *stage, float row)
{
    const Galton *galton = stage->state;
    return BIN_HEIGHT * stage->world.def.height +
           ((float)galton->rows - row) * ROW_PITCH * galton->spacing;
}

static void configure(Stage *stage, WorldDef *def)
{
    def->gravity = 170;
    def->rate = 120;
    def->rolling = 20;
}

static void start(Stage *stage)
{
    Galton *galton = stage->state;
    World *world = &stage->world;
    galton->rows = stage->camera.area.rows < 36 ? 8 : MOST_ROWS;
    const float rows = (float)galton->rows;
    galton->spacing = min_float((1 - BIN_HEIGHT) * world->def.height / (ROW_PITCH * (rows + 1.5F)),
                                world->def.width / (rows + 3));
    const float bin_room =
        PACKING * BIN_HEIGHT * world->def.height / galton->spacing / (PI * square(BALL_RADIUS));
    galton->total = stage_count(stage, (int32_t)(0.85F * bin_room / bell_share(galton, rows / 2)));
    for (int32_t row = 0; row < galton->rows; row++) {
        for (int32_t k = -1; k <= row + 1; k++) {
            Body peg =
                body_ball(place(stage, (float)k - (float)row / 2, row_height(stage, (float)row)),
                          PEG_RADIUS * galton->spacing);
            peg.fixed = true;
            peg.bounce = PEG_BOUNCE;
            peg.friction = 0;
            peg.color = PEG_COLOR;
            peg.glyph = U'●';
            world_add(world, &peg);
        }
    }
    for (int32_t k = 0; k <= galton->rows + 1; k++) {
        const float column = (float)k - (rows + 1) / 2;
        const Body divider =
            body_wall(place(stage, column, 0), place(stage, column, row_height(stage, rows - 1)));
        world_add(world, &divider);
    }
}

static void drop(Stage *stage)
{
    Galton *galton = stage->state;
    Body ball =
        body_ball(place(stage, stage_random(stage, -JITTER, JITTER), row_height(stage, -1.2F)),
                  BALL_RADIUS * galton->spacing);
    ball.bounce = 0;
    ball.glyph = galton->rows < MOST_ROWS ? U'•' : 0; /* as a dot, it would get lost */
    ball.color = rgb_rainbow((float)galton->dropped++ / (float)max_int(galton->total, 1));
    world_add(&stage->world, &ball);
    galton->wait = DROP_INTERVAL * time_unit(stage);
}

static void count_landings(Stage *stage)
{
    Galton *galton = stage->state;
    World *world = &stage->world;
    FOR_EACH_BODY (id, &world->bodies) {
        const Body *ball = world_body(world, id);
        if (!ball->fixed && ball->tag != TAG_COUNTED &&
            ball->position.y < row_height(stage, (float)galton->rows)) {
            const float column = (ball->position.x - world->def.width / 2) / galton->spacing;
            galton->bins[clamp_int(round_int(column + (float)galton->rows / 2), 0, galton->rows)]++;
            galton->landed++;
            world_edit(world, id)->tag = TAG_COUNTED;
        }
    }
}

static void step(Stage *stage)
{
    Galton *galton = stage->state;
    galton->wait -= world_dt(&stage->world);
    if (galton->wait <= 0 && galton->dropped < galton->total) {
        drop(stage);
    }
    count_landings(stage);
    stage->busy = galton->dropped < galton->total;
}

/* Draws the parts of it that are above a row of the canvas. */
static void draw_curve(const Stage *stage, const View *view, int32_t row)
{
    const Galton *galton = stage->state;
    const float height_of_all =
        (float)galton->landed * PI * square(BALL_RADIUS) * galton->spacing / PACKING;
    Vec2 last = {0, 0};
    for (int32_t i = 0; i <= 4 * (galton->rows + 1); i++) {
        const float bin = (float)i / 4 - 0.5F;
        const float height = height_of_all * bell_share(galton, bin);
        const Vec2 at = view_pixel(view, place(stage, bin - (float)galton->rows / 2, height));
        if (i > 0 && max_float(last.y, at.y) < 2 * (float)row) {
            figure_line(view->canvas, last, at, RGB_TEXT);
        }
        last = at;
    }
}

/* Along the floor the curve runs behind the balls, or a bin with a few would look empty. */
static void draw_under(const Stage *stage, const View *view)
{
    draw_curve(stage, view, view->canvas->display.rows);
}

static void draw(const Stage *stage, const View *view)
{
    const Galton *galton = stage->state;
    draw_curve(stage, view, view->camera->area.row + view->camera->area.rows - 1);
    if (view_pixel(view, place(stage, -(float)galton->rows / 2 - 1, 0)).x < 20) {
        return;
    }
    const int32_t top = view->camera->area.row + 1;
    pen_write(&(Pen){view->canvas, 1, top}, RGB_FAINT, "bin balls     bell");
    for (int32_t bin = 0; bin <= galton->rows; bin++) {
        pen_print(&(Pen){view->canvas, 1, top + 1 + bin}, RGB_TEXT, "%3d %5d %8.1f", bin,
                  galton->bins[bin],
                  (double)((float)galton->landed * bell_share(galton, (float)bin)));
    }
}

static void drop_more(Stage *stage, int32_t choice)
{
    Galton *galton = stage->state;
    galton->total = min_int(galton->total + 20, MAX_COUNT);
    stage->busy = true;
}

static const KeyBinding keys[] = {
    {" ", "twenty more", drop_more},
    {0},
};

const Scene galton_scene = {
    .name = "galton",
    .summary = "Pegs and bins, under a bell curve",
    .keys = keys,
    .state_size = sizeof(Galton),
    .keeps_shape = true,
    .configure = configure,
    .start = start,
    .step = step,
    .draw_under = draw_under,
    .draw = draw,
};
